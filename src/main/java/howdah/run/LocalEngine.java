package howdah.run;

import howdah.hadoop.Cluster;
import howdah.settings.Settings;
import howdah.work.Threads;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.apache.hadoop.mapreduce.Job;

/** Runs attempts in warm child JVMs, which are started when first needed. */
@Singleton
public class LocalEngine {
  /** Each needs a task's heap, so a worker's stays within reason on a large machine. */
  private static final int MAPPERS = Math.min(2, Runtime.getRuntime().availableProcessors());

  private final Cluster cluster;
  private final Sizing sizing;
  private final JobJar jar;
  private final Settings settings;
  private final Semaphore free;

  /** The one used last comes first: it is the warmest. */
  private final Deque<WorkerProcess> idle = new ConcurrentLinkedDeque<>();

  /** Follows an attempt that is about to run. */
  public interface Watcher {
    /** Records the attempt. Nothing runs if this throws. */
    void starting(Attempt attempt);

    /** Called a few times a second. Says whether to go on. */
    boolean running(float progress);
  }

  LocalEngine(Cluster cluster, Sizing sizing, JobJar jar, Settings settings) {
    this.cluster = cluster;
    this.sizing = sizing;
    this.jar = jar;
    this.settings = settings;
    free = new Semaphore(settings.local().workers(), true);
  }

  /** Sets a worker aside for the work. Empty if all stay busy, as they may for hours. */
  public <T> Optional<T> withWorker(Supplier<T> work) {
    if (!Threads.tryAcquire(free, Duration.ofSeconds(2))) {
      return Optional.empty();
    }
    try {
      return Optional.of(work.get());
    } finally {
      free.release();
    }
  }

  /**
   * Call it within {@link #withWorker}. Whether it returns or throws, nothing of the attempt still
   * runs. Empty if it was stopped.
   */
  public Optional<Outcome> run(Step step, Watcher watcher) {
    WorkerProcess worker = null;
    try {
      Job job = Job.getInstance(cluster.forWorker());
      watcher.starting(sizing.configure(job, step, EngineName.LOCAL, MAPPERS));
      worker = takeWorker();
      Optional<Outcome> outcome = worker.run(job.getConfiguration(), watcher);
      // Hadoop's local runner leaks a little with every job, and a thread with every failure.
      if (outcome.orElse(null) instanceof Outcome.Succeeded
          && worker.jobsRun() < settings.local().jobsPerWorker()) {
        idle.addFirst(worker);
        worker = null;
      }
      return outcome;
    } catch (IOException e) {
      return Optional.of(
          new Outcome.Lost("the local worker could not be used: " + e.getMessage(), ""));
    } finally {
      if (worker != null) {
        worker.destroy();
      }
    }
  }

  private WorkerProcess takeWorker() throws IOException {
    for (WorkerProcess worker = idle.poll(); worker != null; worker = idle.poll()) {
      if (worker.isAlive()) {
        return worker;
      }
      worker.destroy();
    }
    return new WorkerProcess(jar, settings, MAPPERS);
  }

  void stop(@Observes ShutdownEvent stop) {
    idle.forEach(WorkerProcess::destroy);
  }
}
