package howdah.run;

import howdah.hadoop.Cluster;
import howdah.settings.Settings;
import howdah.task.worker.Worker;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Predicate;
import org.jboss.logging.Logger;

/**
 * Runs attempts in warm child JVMs, which are started when first needed. It starts as many as it is
 * asked to, so its caller keeps to the number of workers.
 */
@Singleton
class LocalEngine {
  private static final Logger LOG = Logger.getLogger(LocalEngine.class);

  private final Cluster cluster;
  private final Sizing sizing;
  private final Settings settings;

  /** The one used last comes first, because it is the warmest. */
  private final Deque<LocalWorker> idle = new ConcurrentLinkedDeque<>();

  /** The workers that are running an attempt, keyed by the attempt's storage id. */
  private final Map<String, LocalWorker> busy = new ConcurrentHashMap<>();

  LocalEngine(Cluster cluster, Sizing sizing, Settings settings) {
    this.cluster = cluster;
    this.sizing = sizing;
    this.settings = settings;
  }

  void start(Workload workload, Predicate<Attempt> record) {
    Sizing.Sized sized =
        sizing.fit(workload, EngineName.LOCAL, new Processors(Worker.THREADS, Worker.THREADS));
    if (record.test(new Attempt.Local(workload.storage(), sized.expected()))) {
      try {
        LocalWorker worker = takeWorker();
        busy.put(workload.storage(), worker);
        worker.run(sized.assignment());
      } catch (IOException e) {
        // Polling will find no worker, and call the attempt lost.
        LOG.error("Could not start a local worker", e);
      }
    }
  }

  Observation poll(Attempt attempt) {
    LocalWorker worker = busy.get(attempt.storage());
    Outcome outcome =
        worker == null
            ? new Outcome.Lost(
                "the replica that ran it died, could not start a worker, or lost touch with PostgreSQL or HDFS",
                "")
            : worker.awaitNews().orElse(null);
    if (worker != null
        && outcome instanceof Outcome.Finished
        && worker.attemptsRun() < settings.local().jobsPerWorker()) {
      busy.remove(attempt.storage());
      idle.addFirst(worker);
    } else if (outcome != null) {
      abandon(attempt.storage());
    }
    return new Observation(
        attempt.firstPhase(), worker == null ? 0 : worker.progress(), List.of(), outcome);
  }

  /** Ends the worker that writes to this storage, if this replica has one. */
  void abandon(String storage) {
    Optional.ofNullable(busy.remove(storage)).ifPresent(LocalWorker::destroy);
  }

  private LocalWorker takeWorker() throws IOException {
    for (LocalWorker worker = idle.poll(); worker != null; worker = idle.poll()) {
      if (worker.isAlive()) {
        return worker;
      }
      worker.destroy();
    }
    return new LocalWorker(settings, cluster.forWorker());
  }

  void endIdleWorkers(@Observes ShutdownEvent stop) {
    idle.forEach(LocalWorker::destroy);
  }
}
