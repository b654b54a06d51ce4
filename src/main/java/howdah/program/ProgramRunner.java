package howdah.program;

import howdah.hadoop.Outages;
import howdah.run.Application;
import howdah.run.Attempt;
import howdah.run.Observation;
import howdah.run.Outcome;
import howdah.run.ResourceManager;
import howdah.storage.StoredParts;
import howdah.storage.StoredRows;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Starts, polls and stops attempts at programs. The driver is a child of the replica that holds the
 * job, so an attempt does not outlive that replica. The caller limits how many run at once.
 */
@Singleton
public class ProgramRunner {
  private final ProgramAttempts attempts;
  private final ResourceManager resourceManager;
  private final StoredParts parts;
  private final Outages outages;

  /** The attempts that this replica runs, keyed by storage id. */
  private final Map<String, ProgramRun> runs = new ConcurrentHashMap<>();

  ProgramRunner(
      ProgramAttempts attempts,
      ResourceManager resourceManager,
      StoredParts parts,
      Outages outages) {
    this.attempts = attempts;
    this.resourceManager = resourceManager;
    this.parts = parts;
    this.outages = outages;
  }

  /**
   * Starts the program if {@code record} says that it has saved the attempt. Call {@link
   * #endDriver} afterwards, come what may.
   */
  public void start(Invocation invocation, Predicate<Attempt> record) {
    Attempt.OfProgram attempt = new Attempt.OfProgram(invocation.storage(), invocation.tag());
    // Listed before the record confirms the lease, so that none can be a later attempt's.
    List<Application> earlier = resourceManager.tagged(attempt.tag());
    if (record.test(attempt)) {
      ProgramRun run =
          new ProgramRun(
              own -> attempts.carryOut(own, attempt, invocation, earlier),
              thrown -> outages.failureOf(attempt.storage(), thrown));
      runs.put(attempt.storage(), run);
      run.start();
    }
  }

  /** Waits a moment for news. An attempt that another replica started is stopped, and lost. */
  public Observation poll(Attempt.OfProgram attempt) {
    ProgramRun run = runs.get(attempt.storage());
    return run != null
        ? run.observe()
        : new Observation(
            "Stopping the program",
            0,
            stop(attempt),
            new Outcome.Lost("the replica that ran its driver died", ""));
  }

  /** Returns {@code reported}, but throws if the attempt went wrong and an input is damaged. */
  public Outcome verify(List<StoredRows> inputs, Outcome reported) {
    if (!(reported instanceof Outcome.Verified)) {
      inputs.stream()
          .flatMap(input -> input.segments().stream())
          .forEach(input -> parts.lookForDamage(input, ""));
    }
    return reported;
  }

  /** Returns once nothing of the attempt runs or can start, with its applications as they ended. */
  public List<Application> stop(Attempt.OfProgram attempt) {
    endDriver(attempt.storage());
    return attempts.killAndFence(attempt);
  }

  /** Whether this replica runs the attempt's driver. */
  public boolean drives(Attempt attempt) {
    return runs.containsKey(attempt.storage());
  }

  /** Ends this replica's driver for {@code storage}, if any. Its applications keep running. */
  public void endDriver(String storage) {
    Optional.ofNullable(runs.remove(storage)).ifPresent(ProgramRun::abandon);
  }
}
