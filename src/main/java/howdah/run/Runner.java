package howdah.run;

import howdah.hadoop.Hdfs;
import howdah.storage.StoredParts;
import howdah.storage.StoredRows;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/**
 * Starts, polls and stops attempts at a {@link Workload} on either engine, and checks what they
 * wrote. Each method throws if HDFS or YARN is away.
 */
@Singleton
public class Runner {

  private final LocalEngine local;
  private final YarnEngine yarn;
  private final Staging staging;
  private final ResourceManager resourceManager;
  private final Outputs outputs;
  private final Hdfs hdfs;
  private final StoredParts parts;

  Runner(
      LocalEngine local,
      YarnEngine yarn,
      Staging staging,
      ResourceManager resourceManager,
      Outputs outputs,
      Hdfs hdfs,
      StoredParts parts) {
    this.local = local;
    this.yarn = yarn;
    this.staging = staging;
    this.resourceManager = resourceManager;
    this.outputs = outputs;
    this.hdfs = hdfs;
    this.parts = parts;
  }

  /** Call it before any attempt, so that an outage uses up neither attempts nor storage. */
  public void checkAvailable(EngineName engine) {
    hdfs.checkWritable();
    if (engine == EngineName.YARN) {
      resourceManager.checkAvailable();
    }
  }

  /**
   * Starts a worker if {@code record} says that it has saved the attempt. Call {@link #endWorker}
   * afterwards, come what may.
   */
  public void startLocally(Workload workload, Predicate<Attempt> record) {
    local.start(workload, record);
  }

  /** Prepares an application. Nothing runs until the attempt is polled, so record it first. */
  public Attempt.OnYarn stage(Workload workload) {
    return staging.stage(workload);
  }

  /**
   * Polls an attempt, and may wait a moment, so it can be called in a loop. Pass any outcome to
   * {@link #verify}. Throws if the attempt has written too much; the caller must then stop it.
   */
  public Observation poll(Attempt.OfStages attempt, Instant now) {
    if (attempt instanceof Attempt.OnYarn onYarn) {
      outputs.checkSize(onYarn);
      return yarn.poll(onYarn, now);
    }
    return local.poll(attempt);
  }

  /**
   * Turns an engine's report of success into a verified output, or into a loss. It throws if an
   * input is damaged, whatever was reported.
   *
   * @param planTables the workload's {@link Workload#tables}
   */
  public Outcome verify(Attempt.OfStages attempt, List<StoredRows> planTables, Outcome reported) {
    Outcome outcome =
        reported instanceof Outcome.Finished finished
            ? outputs.verify(attempt, planTables, finished)
            : reported;
    if (!(outcome instanceof Outcome.Verified)) {
      String failure = outcome instanceof Outcome.Failed failed ? failed.failure().detail() : "";
      attempt.expected().reads().stream()
          .flatMap(table -> planTables.get(table).segments().stream())
          .distinct()
          .forEach(table -> parts.lookForDamage(table, failure));
    }
    return outcome;
  }

  /** Returns once nothing of the attempt runs or can start, with its applications as they ended. */
  public List<Application> stop(Attempt.OfStages attempt) {
    endWorker(attempt.storage());
    return attempt instanceof Attempt.OnYarn onYarn ? yarn.stop(onYarn) : List.of();
  }

  /** Ends this replica's worker for {@code storage}, if any. A YARN application keeps running. */
  public void endWorker(String storage) {
    local.abandon(storage);
  }
}
