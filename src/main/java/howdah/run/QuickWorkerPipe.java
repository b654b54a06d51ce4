package howdah.run;

import howdah.hadoop.Cluster;
import howdah.settings.Settings;
import howdah.task.Assignment;
import howdah.task.worker.QuickWorker;
import howdah.work.Threads;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Sends assignments to the replica's one {@link QuickWorker}, which it starts when there is none.
 */
@Singleton
class QuickWorkerPipe {
  private static final Logger LOG = Logger.getLogger(QuickWorkerPipe.class);

  /**
   * The worker ends a long run itself. With no answer by now, it is stuck where it does not look at
   * the time.
   */
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  /** A worker and the answers that it owes. */
  private record Started(
      WorkerProcess process,
      Map<Long, CompletableFuture<Optional<QuickWorker.Answer>>> owed,
      AtomicBoolean hasEnded) {
    void end() {
      hasEnded.set(true);
      process.destroy();
    }
  }

  private final Cluster cluster;
  private final Settings settings;
  private final AtomicLong requests = new AtomicLong();
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, Threads.named("watchdog"));
  private @Nullable Started current;

  QuickWorkerPipe(Cluster cluster, Settings settings) {
    this.cluster = cluster;
    this.settings = settings;
    timer.setRemoveOnCancelPolicy(true);
  }

  /** Empty if the worker has died or is stuck. */
  Optional<QuickWorker.Answer> ask(Assignment assignment) {
    Started worker;
    try {
      worker = worker();
    } catch (IOException e) {
      LOG.error("Could not start the quick worker", e);
      return Optional.empty();
    }
    long number = requests.incrementAndGet();
    CompletableFuture<Optional<QuickWorker.Answer>> answer = new CompletableFuture<>();
    worker.owed().put(number, answer);
    // The time runs while the request is sent, since a worker that is stuck does not read it
    // either.
    Future<?> watchdog = timer.schedule(worker::end, PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    try {
      worker.process().send(new QuickWorker.Request(number, assignment));
      return !worker.hasEnded().get() && Threads.await(answer, PATIENCE)
          ? answer.join()
          : Optional.empty();
    } finally {
      watchdog.cancel(false);
      worker.owed().remove(number);
    }
  }

  private synchronized Started worker() throws IOException {
    if (current == null || current.hasEnded().get()) {
      end();
      Map<Long, CompletableFuture<Optional<QuickWorker.Answer>>> owed = new ConcurrentHashMap<>();
      AtomicBoolean hasEnded = new AtomicBoolean();
      Consumer<Optional<Object>> answers =
          sent -> {
            if (sent.orElse(null) instanceof QuickWorker.Answer answer) {
              Optional.ofNullable(owed.get(answer.number))
                  .ifPresent(each -> each.complete(Optional.of(answer)));
            } else {
              hasEnded.set(true);
              owed.values().forEach(each -> each.complete(Optional.empty()));
            }
          };
      current =
          new Started(
              new WorkerProcess(
                  QuickWorker.class,
                  settings.tasks().heap().asLongValue(),
                  settings,
                  cluster.forWorker(),
                  answers),
              owed,
              hasEnded);
    }
    return current;
  }

  private synchronized void end() {
    if (current != null) {
      current.end();
    }
  }

  void stop(@Observes ShutdownEvent stop) {
    end();
  }
}
