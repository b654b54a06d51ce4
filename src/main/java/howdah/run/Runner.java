package howdah.run;

import howdah.error.ErrorCode;
import howdah.table.Storages;
import howdah.table.Table;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Starts, polls and stops attempts on either engine, and checks what they wrote. */
@Singleton
public class Runner {
  private final LocalEngine local;
  private final YarnEngine yarn;
  private final ResourceManager resourceManager;
  private final Outputs outputs;
  private final Storages storages;

  Runner(
      LocalEngine local,
      YarnEngine yarn,
      ResourceManager resourceManager,
      Outputs outputs,
      Storages storages) {
    this.local = local;
    this.yarn = yarn;
    this.resourceManager = resourceManager;
    this.outputs = outputs;
    this.storages = storages;
  }

  /** Throws during an outage. Call it first, so that one uses up neither attempts nor storage. */
  public void checkAvailable(EngineName engine) {
    storages.checkWritable();
    if (engine == EngineName.YARN) {
      resourceManager.processors();
    }
  }

  /** Nothing runs unless the attempt is recorded. Call {@link #letGo} afterwards, come what may. */
  public void start(EngineName engine, Workload workload, Predicate<Attempt> record) {
    named(engine).start(workload, record);
  }

  /** Looks at an attempt, which may take a moment. Give an outcome to {@link #verify}. */
  public Observation poll(Attempt attempt, Instant now) {
    Duration age = Duration.between(Instant.ofEpochMilli(attempt.recordedAtMillis()), now);
    Observation seen = named(attempt.engine()).poll(attempt, age);
    if (seen.outcome() != null
        || attempt.engine() == EngineName.LOCAL
        || !outputs.isOverLimit(attempt)) {
      return seen;
    }
    String detail = "The job's output is over its limit of " + attempt.outputLimit() + " bytes.";
    return new Observation(
        seen.phase(),
        seen.progress(),
        stop(attempt).orElse(null),
        Diagnosis.failed(ErrorCode.LIMIT_EXCEEDED, detail, ""));
  }

  /** What an engine's outcome really is. The tables are all that the plan has so far. */
  public Outcome verify(Attempt attempt, List<Table> tables, Outcome reported) {
    return reported instanceof Outcome.Finished finished
        ? outputs.verify(attempt, tables, finished)
        : reported;
  }

  /** Returns once nothing of the attempt runs or can start, with its application's last status. */
  public Optional<ApplicationStatus> stop(Attempt attempt) {
    return named(attempt.engine()).stop(attempt);
  }

  /** Ends the work for this storage that no other replica could follow. An application runs on. */
  public void letGo(String storage) {
    local.abandon(storage);
  }

  private Engine named(EngineName name) {
    return name == EngineName.LOCAL ? local : yarn;
  }
}
