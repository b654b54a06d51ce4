package howdah.work;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.smallrye.mutiny.subscription.BackPressureStrategy;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

/**
 * Hears PostgreSQL announce changes, and wakes whoever waits for them. A subject is a row's id or a
 * table's name. A wake-up only says "read again", so a spurious one is harmless; all watchers get
 * one when the connection comes or goes, and on a timer, in case an announcement was missed.
 */
@Singleton
public class Changes {
  private static final Logger LOG = Logger.getLogger(Changes.class);
  private static final Duration TIMER = Duration.ofSeconds(15);

  private final Database database;
  private final Draining draining;
  private final Map<String, Set<Runnable>> watchers = new ConcurrentHashMap<>();
  private final ExecutorService listener =
      Executors.newSingleThreadExecutor(Threads.named("changes"));

  /** Few, so that hundreds of clients woken together leave connections for everyone else. */
  private final ExecutorService readers = Executors.newFixedThreadPool(4, Threads.named("waiters"));

  Changes(Database database, Draining draining) {
    this.database = database;
    this.draining = draining;
  }

  /** {@code watcher} must not block. Run the returned {@code Runnable} to stop watching. */
  Runnable watch(String subject, Runnable watcher) {
    watchers.compute(
        subject,
        (same, known) -> {
          Set<Runnable> all = known == null ? ConcurrentHashMap.newKeySet() : known;
          all.add(watcher);
          return all;
        });
    return () ->
        watchers.computeIfPresent(
            subject, (same, all) -> all.remove(watcher) && all.isEmpty() ? null : all);
  }

  void announceHere(String subject) {
    watchers.getOrDefault(subject, Set.of()).forEach(Runnable::run);
  }

  /**
   * Reads a row now and after each change, holding no thread in between. It ends after the first
   * settled value, or early when the replica is stopping.
   */
  public <T> Multi<T> follow(String id, Supplier<T> read, Predicate<T> settled) {
    return Multi.createFrom()
        .<T>emitter(
            values -> {
              AtomicInteger wakeUps = new AtomicInteger();
              Runnable reread =
                  () -> {
                    try {
                      for (int seen = wakeUps.get();
                          seen > 0 && !values.isCancelled();
                          seen = wakeUps.addAndGet(-seen)) {
                        T value = read.get();
                        values.emit(value);
                        if (settled.test(value) || draining.hasBegun()) {
                          values.complete();
                          return;
                        }
                      }
                    } catch (RuntimeException | Error e) {
                      values.fail(e);
                    }
                  };
              Runnable wake =
                  () -> {
                    if (wakeUps.getAndIncrement() == 0) {
                      readers.execute(reread);
                    }
                  };
              values.onTermination(watch(id, wake));
              wake.run();
            },
            BackPressureStrategy.LATEST);
  }

  /**
   * Waits until a row has settled, or the time is over, and goes on in a worker thread. It holds
   * nothing of the row, which may be large and have many clients waiting for it.
   */
  public Uni<Void> await(String id, Duration wait, Supplier<Boolean> settled) {
    if (wait.isZero()) {
      return Uni.createFrom().voidItem();
    }
    Uni<Void> later =
        follow(id, settled, yes -> yes)
            .onItem()
            .ignoreAsUni()
            .ifNoItem()
            .after(wait)
            .recoverWithUni(Uni.createFrom().voidItem())
            .emitOn(Infrastructure.getDefaultWorkerPool());
    // The first look does not queue behind other waiters, so that it meets an outage in time.
    return Uni.createFrom()
        .item(settled)
        .runSubscriptionOn(Infrastructure.getDefaultWorkerPool())
        .chain(yes -> yes ? Uni.createFrom().voidItem() : later);
  }

  void start(@Observes StartupEvent start) {
    listener.execute(
        () -> {
          while (!listener.isShutdown()) {
            try {
              database.call(this::listen);
            } catch (RuntimeException | Error e) {
              LOG.debugf(e, "Not listening to PostgreSQL");
              wakeAll();
              LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
            }
          }
        });
  }

  /** Keeps one of the pool's connections for as long as it works. */
  private boolean listen(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      while (!listener.isShutdown()) {
        statement.execute("listen howdah"); // Repeated, to find out if the connection has died.
        wakeAll();
        for (long end = System.nanoTime() + TIMER.toNanos();
            System.nanoTime() - end < 0 && !listener.isShutdown(); ) {
          for (PGNotification change :
              connection.unwrap(PGConnection.class).getNotifications(500)) {
            announceHere(change.getParameter());
          }
        }
      }
      return true;
    }
  }

  private void wakeAll() {
    watchers.keySet().forEach(this::announceHere);
  }

  /** Waiting clients get their answer now, and ask another replica next. */
  void stopWaiting(@Observes Draining.Begun begun) {
    wakeAll();
  }

  void stop(@Observes ShutdownEvent stop) {
    listener.shutdownNow();
  }
}
