package howdah.work;

import howdah.admission.FairShare;
import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.Failures;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import org.jboss.logging.MDC;

/** Works through each {@link WorkQueue}, whenever PostgreSQL announces work or a timer does. */
@Singleton
public class Dispatcher {
  private static final Logger LOG = Logger.getLogger(Dispatcher.class);
  private static final Duration RETRY_PAUSE = Duration.ofSeconds(2);

  private final Leases leases;
  private final Changes changes;
  private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("work"));
  private final Set<Lease> working = ConcurrentHashMap.newKeySet();

  Dispatcher(Leases leases, Changes changes) {
    this.leases = leases;
    this.changes = changes;
  }

  public OpenQueue open(WorkQueue queue) {
    OpenQueue open = new OpenQueue(queue);
    changes.watch(queue.table(), open.wakeUps::release);
    threads.execute(open::dispatch);
    return open;
  }

  /** Runs a chore that needs no lease, again and again, with a pause after each run. */
  void repeat(String name, Duration pause, Runnable chore) {
    threads.execute(
        () -> {
          while (!threads.isShutdown()) {
            try {
              chore.run();
            } catch (RuntimeException | Error e) {
              if (!threads.isShutdown()) {
                Failure failure = Failures.explain(e);
                // An outage is reported elsewhere, and would fill the log.
                LOG.logf(
                    failure.code() == ErrorCode.BACKEND_UNAVAILABLE
                        ? Logger.Level.DEBUG
                        : Logger.Level.WARN,
                    "%s will try again: %s",
                    name,
                    failure.detail());
              }
            }
            LockSupport.parkNanos(pause.toNanos());
          }
        });
  }

  /** Hands the work in progress to the other replicas at once. */
  void stop(@Observes @Priority(1) ShutdownEvent stop) throws InterruptedException {
    working.forEach(Lease::handOver);
    threads.shutdownNow();
    threads.awaitTermination(5, TimeUnit.SECONDS);
    working.forEach(lease -> leases.release(lease, Duration.ZERO));
  }

  /** A queue that this replica works through. */
  public final class OpenQueue {
    private final WorkQueue queue;
    private final Semaphore wakeUps = new Semaphore(1);
    private final AtomicInteger taken = new AtomicInteger();
    private final FairShare owners = new FairShare();

    /** Whether rows may be waiting for a place. New rows must not pass them. */
    private volatile boolean hasBacklog;

    OpenQueue(WorkQueue queue) {
      this.queue = queue;
    }

    /**
     * Whether a new row could be started at once, and so is better leased from the start and
     * {@linkplain #adopt adopted}.
     */
    public boolean hasRoomFor(String owner) {
      return !hasBacklog
          && owners.heldBy(owner) < queue.capacityPerOwner()
          && taken.get() < queue.capacity()
          && !threads.isShutdown();
    }

    /** Works on a row that was inserted under {@link Leases#leaseNew}, once that is committed. */
    public void adopt(Lease lease, Consumer<Lease> work) {
      leases.keep(lease);
      try {
        start(lease, work);
      } catch (RejectedExecutionException stopping) {
        leases.release(lease, Duration.ZERO);
      }
    }

    private void start(Lease lease, Consumer<Lease> work) {
      taken.incrementAndGet();
      owners.take(lease.owner(), 1);
      working.add(lease);
      threads.execute(() -> work(lease, work));
    }

    private void dispatch() {
      try {
        while (!threads.isShutdown()) {
          wakeUps.tryAcquire(queue.period().toMillis(), TimeUnit.MILLISECONDS);
          wakeUps.drainPermits();
          boolean isFull = taken.get() >= queue.capacity();
          boolean started = !isFull && startOne();
          hasBacklog = isFull || started;
          if (started) {
            wakeUps.release();
          }
        }
      } catch (InterruptedException stopping) {
        Thread.currentThread().interrupt();
      }
    }

    private boolean startOne() {
      try {
        Optional<Lease> claimed = claim();
        claimed.ifPresent(lease -> start(lease, queue.work()));
        return claimed.isPresent();
      } catch (RuntimeException | Error e) {
        LOG.debugf(
            "%s claims nothing: %s",
            queue.name(), threads.isShutdown() ? "stopping" : Failures.explain(e).detail());
        return false;
      }
    }

    private Optional<Lease> claim() {
      if (queue.order() != null) {
        return leases.claim(queue.table(), queue.condition(), queue.order());
      }
      List<String> ranking = owners.ranking();
      return leases.claim(
          queue.table(),
          "owner <> all (?) and (" + queue.condition() + ")",
          "array_position(?::text[], owner) nulls first, serial",
          ranking.stream()
              .filter(owner -> owners.heldBy(owner) >= queue.capacityPerOwner())
              .toArray(String[]::new),
          ranking.toArray(String[]::new));
    }

    private void work(Lease lease, Consumer<Lease> work) {
      Duration pause = RETRY_PAUSE;
      try {
        work.accept(lease);
        pause = Duration.ZERO;
      } catch (Lease.LostException e) {
        MDC.put(queue.table(), lease.id());
        LOG.infof("Gave up %s", lease.id());
      } catch (RuntimeException | Error e) {
        if (!threads.isShutdown()) {
          MDC.put(queue.table(), lease.id());
          LOG.warnf(
              "%s will try %s again: %s", queue.name(), lease.id(), Failures.explain(e).detail());
        }
      } finally {
        MDC.remove(queue.table());
        finish(lease, threads.isShutdown() ? Duration.ZERO : pause);
      }
    }

    private void finish(Lease lease, Duration pause) {
      // A stopping replica interrupts its threads, and an interrupted thread gets no connection
      // with which to release its lease.
      Thread.interrupted();
      leases.release(lease, pause);
      working.remove(lease);
      // The row counts against the queue's capacity during its pause. Otherwise an outage, which
      // fails each row at once, would have the queue start every row that waits.
      Executor afterPause =
          pause.isZero()
              ? Runnable::run
              : CompletableFuture.delayedExecutor(
                  pause.toMillis(), TimeUnit.MILLISECONDS, Runnable::run);
      afterPause.execute(() -> giveBackPlace(lease));
    }

    private void giveBackPlace(Lease lease) {
      boolean wasFull =
          taken.getAndDecrement() >= queue.capacity()
              || owners.heldBy(lease.owner()) >= queue.capacityPerOwner();
      owners.giveBack(lease.owner(), 1);
      if (!lease.isSpent()) {
        // The row may now be due in another queue.
        changes.announceHere(queue.table());
      } else if (wasFull || hasBacklog) {
        wakeUps.release();
      }
    }
  }
}
