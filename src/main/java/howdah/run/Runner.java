package howdah.run;

import howdah.engine.row.RowFormat;
import howdah.hadoop.Hdfs;
import howdah.program.ProgramEngine;
import howdah.program.ProgramInput;
import howdah.storage.RowCursor;
import howdah.storage.StoredParts;
import howdah.storage.StoredTable;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** Starts, polls and stops attempts on any engine, and checks what they wrote. */
@Singleton
public class Runner {
  private static final long SMALL_TABLE = 128 << 20;
  private static final long MEMORY_PER_SPLIT = 3 << 10;

  private final LocalEngine local;
  private final YarnEngine yarn;
  private final ResourceManager resourceManager;
  private final Outputs outputs;
  private final Hdfs hdfs;
  private final StoredParts tables;
  private final Sizing sizing;
  private final ProgramEngine programs;

  Runner(
      LocalEngine local,
      YarnEngine yarn,
      ResourceManager resourceManager,
      Outputs outputs,
      Hdfs hdfs,
      StoredParts tables,
      Sizing sizing,
      ProgramEngine programs) {
    this.local = local;
    this.yarn = yarn;
    this.resourceManager = resourceManager;
    this.outputs = outputs;
    this.hdfs = hdfs;
    this.tables = tables;
    this.sizing = sizing;
    this.programs = programs;
  }

  /** Throws during an outage. Call it first, so that one uses up neither attempts nor storage. */
  public void checkAvailable(EngineName engine) {
    hdfs.checkWritable();
    if (engine == EngineName.YARN) {
      resourceManager.checkAvailable();
    }
  }

  /** The bytes by which to choose the next attempt's engine, less what the plan can rule out. */
  public long bytesAhead(Workload workload) {
    return sizing.bytesAhead(workload);
  }

  /**
   * Throws as the work would for a user's file that has changed or gone, or is no longer granted.
   */
  public void checkUsersFiles(Workload workload) {
    if (workload.invocation() == null) {
      sizing.checkUnchanged(workload);
    } else {
      workload.invocation().inputs().forEach(ProgramInput::checkFiles);
    }
  }

  /** Roughly the most heap that listing an application's splits takes. */
  public long memoryToStage(Workload workload) {
    return MEMORY_PER_SPLIT * sizing.splitsBeyondOneRound(workload);
  }

  /** Nothing runs unless the attempt is recorded. Call {@link #letGo} afterwards, come what may. */
  public void start(EngineName engine, Workload workload, Predicate<Attempt> record) {
    (workload.invocation() == null ? named(engine) : programs).start(workload, record);
  }

  /**
   * Looks at an attempt, which may take a moment. Give an outcome to {@link #verify}. It throws if
   * the attempt has written too much, and must be stopped.
   */
  public Observation poll(Attempt attempt, Instant now) {
    Duration age = Duration.between(Instant.ofEpochMilli(attempt.recordedAtMillis()), now);
    outputs.checkSize(attempt);
    return engineOf(attempt).poll(attempt, age);
  }

  /**
   * What an engine's outcome really is. It throws if an input is damaged, whatever the outcome.
   *
   * @param planTables all that the plan has so far
   */
  public Outcome verify(Attempt attempt, List<StoredTable> planTables, Outcome reported) {
    Outcome outcome =
        reported instanceof Outcome.Finished finished
            ? outputs.verify(attempt, planTables, finished)
            : reported;
    if (!(outcome instanceof Outcome.Verified)) {
      attempt.reads().stream().map(planTables::get).distinct().forEach(this::lookForDamage);
    }
    return outcome;
  }

  /** A changed byte can make a task fail in any way at all, so a small table is read through. */
  private void lookForDamage(StoredTable table) {
    try (RowCursor rows = tables.read(table, 0)) {
      boolean small = table.bytes() <= SMALL_TABLE && table.longestRow() <= RowFormat.LONG_ROW;
      while (small && rows.next() != null) {
        // The cursor checks the rows once it has given the last.
      }
    }
  }

  /** Returns once nothing of the attempt runs or can start, with its applications as they ended. */
  public List<Application> stop(Attempt attempt) {
    return engineOf(attempt).stop(attempt);
  }

  /** Whether the attempt is a program's, whose driver this replica has. */
  public boolean drives(Attempt attempt) {
    return programs.has(attempt.storage());
  }

  /** Returns once none of the applications with this tag runs, whichever attempt started it. */
  public List<Application> stopTagged(String tag) {
    return resourceManager.killTagged(tag);
  }

  /** Ends the work for this storage that no other replica could follow. An application runs on. */
  public void letGo(String storage) {
    local.abandon(storage);
    programs.abandon(storage);
  }

  private Engine engineOf(Attempt attempt) {
    return attempt.runsProgram() ? programs : named(attempt.engine());
  }

  private Engine named(EngineName name) {
    return name == EngineName.LOCAL ? local : yarn;
  }
}
