package howdah.run;

import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One run of one or more stages, with its own folder and, on YARN, its own application. It is
 * recorded before it starts, and holds all that any replica of any release needs to follow it.
 *
 * @param draft the folder of the user's in which it writes, if it publishes a result
 * @param stage the name of the stage whose output it writes
 * @param last whether it runs the plan to its end
 * @param reads the positions of the job's tables that it reads, in the order of its counters
 * @param parts how many part files it writes
 * @param outputLimit the most bytes that those may have together
 * @param share roughly how much of the work that is left it does
 * @param progressBefore the progress of its job when it was recorded
 * @param tag set for a program, all of whose applications have it
 * @param submission what to send to YARN, until YARN is seen to know the application
 */
public record Attempt(
    EngineName engine,
    String storage,
    @Nullable String draft,
    String stage,
    boolean last,
    List<Integer> reads,
    int parts,
    long outputLimit,
    double share,
    double progressBefore,
    @Nullable String tag,
    @Nullable String applicationId,
    @Nullable String submission,
    long recordedAtMillis) {
  public static final String OUTPUT = "rows";
  static final String SPLITS = "splits-";

  public static final String STARTING_PROGRAM = "Starting the program";

  /** The name of a program's one stage. */
  public static final String PROGRAM = "program";

  public static Attempt ofProgram(Workload workload) {
    List<Integer> reads = IntStream.range(0, workload.inputs().size()).boxed().toList();
    return new Attempt(
        EngineName.YARN,
        workload.storage(),
        null,
        PROGRAM,
        true,
        reads,
        1,
        Long.MAX_VALUE,
        1,
        0,
        workload.label(),
        null,
        null,
        0);
  }

  public boolean runsProgram() {
    return tag != null;
  }

  /** What its job is said to be doing until its engine has more to tell. */
  public String firstPhase() {
    if (runsProgram()) {
      return STARTING_PROGRAM;
    }
    return engine == EngineName.LOCAL ? "Running on the local engine" : "Submitting to YARN";
  }

  /** Whether it ends with the replica that started it. */
  public boolean needsItsReplica() {
    return engine == EngineName.LOCAL || runsProgram();
  }

  public Attempt recordedAt(Instant now, double progress) {
    return with(progress, applicationId, submission, now.toEpochMilli());
  }

  /**
   * An id that YARN has known is never sent again: had it forgotten, it would run a second master.
   */
  public Attempt sent() {
    return with(applicationId, null, recordedAtMillis);
  }

  Attempt with(@Nullable String application, @Nullable String unsent, long millis) {
    return with(progressBefore, application, unsent, millis);
  }

  private Attempt with(
      double progress, @Nullable String application, @Nullable String unsent, long millis) {
    return new Attempt(
        engine,
        storage,
        draft,
        stage,
        last,
        reads,
        parts,
        outputLimit,
        share,
        progress,
        tag,
        application,
        unsent,
        millis);
  }
}
