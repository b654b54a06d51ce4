package howdah.program;

import howdah.hadoop.Outages;
import howdah.run.Application;
import howdah.run.Attempt;
import howdah.run.Engine;
import howdah.run.Observation;
import howdah.run.Outcome;
import howdah.run.Workload;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Runs attempts at programs. The driver is a child of the replica that holds the job, so an attempt
 * does not outlive that replica. It starts as many as it is asked to.
 */
@Singleton
public class ProgramEngine implements Engine {
  private final ProgramAttempts attempts;
  private final Outages outages;

  /** By the storage of the attempt that each is. */
  private final Map<String, ProgramRun> runs = new ConcurrentHashMap<>();

  ProgramEngine(ProgramAttempts attempts, Outages outages) {
    this.attempts = attempts;
    this.outages = outages;
  }

  @Override
  public void start(Workload workload, Predicate<Attempt> record) {
    Attempt attempt = Attempt.ofProgram(workload);
    if (record.test(attempt)) {
      ProgramRun run =
          new ProgramRun(
              own -> attempts.carryOut(own, attempt, workload),
              thrown -> outages.failureOf(attempt.storage(), thrown));
      runs.put(attempt.storage(), run);
      run.start();
    }
  }

  @Override
  public Observation poll(Attempt attempt, Duration age) {
    ProgramRun run = runs.get(attempt.storage());
    return run != null
        ? run.observe()
        : new Observation(
            "Stopping the program",
            0,
            stop(attempt),
            new Outcome.Lost("the replica that ran its driver died", ""));
  }

  @Override
  public List<Application> stop(Attempt attempt) {
    abandon(attempt.storage());
    return attempts.shutOut(attempt);
  }

  public boolean has(String storage) {
    return runs.containsKey(storage);
  }

  /**
   * Ends the driver that writes to this storage, if this replica has one. Its applications run on.
   */
  public void abandon(String storage) {
    Optional.ofNullable(runs.remove(storage)).ifPresent(ProgramRun::abandon);
  }
}
