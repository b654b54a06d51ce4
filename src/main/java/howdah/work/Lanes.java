package howdah.work;

import howdah.error.Failures;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jboss.logging.MDC;

/** Runs each {@link Lane}: claims its rows when PostgreSQL announces work, or a timer does. */
@Singleton
public class Lanes {
  private static final Logger LOG = Logger.getLogger(Lanes.class);
  private static final Duration RETRY_PAUSE = Duration.ofSeconds(2);

  private final Leases leases;
  private final Changes changes;
  private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("work"));
  private final Set<Lease> working = ConcurrentHashMap.newKeySet();

  Lanes(Leases leases, Changes changes) {
    this.leases = leases;
    this.changes = changes;
  }

  /** The lane looks for work at least once in every period. */
  public void open(Lane lane, Duration period) {
    Semaphore signal = new Semaphore(1);
    Semaphore room = new Semaphore(lane.capacity());
    changes.watch(lane.table(), signal::release);
    threads.execute(
        () -> {
          try {
            while (!threads.isShutdown()) {
              signal.tryAcquire(period.toMillis(), TimeUnit.MILLISECONDS);
              room.acquire();
              signal.drainPermits();
              if (startOne(lane, room)) {
                signal.release();
              } else {
                room.release();
              }
            }
          } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
          }
        });
  }

  private boolean startOne(Lane lane, Semaphore room) {
    try {
      Optional<Lease> claimed = leases.claim(lane.table(), lane.condition(), lane.order());
      claimed.ifPresent(
          lease -> {
            working.add(lease);
            threads.execute(() -> work(lane, lease, room));
          });
      return claimed.isPresent();
    } catch (RuntimeException | OutOfMemoryError e) {
      LOG.debugf(
          "%s claims nothing: %s",
          lane.name(), threads.isShutdown() ? "stopping" : Failures.explain(e).detail());
      return false;
    }
  }

  private void work(Lane lane, Lease lease, Semaphore room) {
    Duration pause = RETRY_PAUSE;
    try {
      lane.work().accept(lease);
      pause = Duration.ZERO;
    } catch (Lease.LostException e) {
      MDC.put(lane.table(), lease.id());
      LOG.infof("Gave up %s", lease.id());
    } catch (RuntimeException | OutOfMemoryError e) {
      if (!threads.isShutdown()) {
        MDC.put(lane.table(), lease.id());
        LOG.warnf(
            "%s will try %s again: %s", lane.name(), lease.id(), Failures.explain(e).detail());
      }
    } finally {
      MDC.remove(lane.table());
      Thread.interrupted(); // Or the release would fail just when another replica needs it.
      pause = threads.isShutdown() ? Duration.ZERO : pause;
      leases.release(lease, pause);
      working.remove(lease);
      // The room pauses too, or an outage would have the lane start every waiting row.
      CompletableFuture.delayedExecutor(pause.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
          .execute(
              () -> {
                room.release();
                changes.announceHere(lane.table());
              });
    }
  }

  /** Hands the work in progress to the other replicas at once. */
  void stop(@Observes @Priority(1) ShutdownEvent stop) throws InterruptedException {
    working.forEach(Lease::lose);
    threads.shutdownNow();
    threads.awaitTermination(5, TimeUnit.SECONDS);
    working.forEach(lease -> leases.release(lease, Duration.ZERO));
  }
}
