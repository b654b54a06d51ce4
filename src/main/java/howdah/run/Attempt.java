package howdah.run;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of one or more stages, with its own folder and, on YARN, its own application. It is
 * recorded before it starts, and holds all that any replica of any release needs to follow it.
 *
 * @param draft the folder of the user's in which it writes, if it publishes a result
 * @param stage the name of its first stage
 * @param last whether it runs the plan to its end
 * @param reads the numbers of the plan's tables that it reads, in the order of its counters
 * @param parts how many part files it writes
 * @param outputLimit the most bytes that those may have together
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
    @Nullable String applicationId,
    @Nullable String submission,
    long recordedAtMillis) {
  public static final String OUTPUT = "rows";
  static final String PORTIONS = "portions-";

  public Attempt recordedAt(Instant now) {
    return with(applicationId, submission, now.toEpochMilli());
  }

  /**
   * An id that YARN has known is never sent again: had it forgotten, it would run a second master.
   */
  public Attempt sent() {
    return with(applicationId, null, recordedAtMillis);
  }

  Attempt with(@Nullable String application, @Nullable String unsent, long millis) {
    return new Attempt(
        engine,
        storage,
        draft,
        stage,
        last,
        reads,
        parts,
        outputLimit,
        application,
        unsent,
        millis);
  }
}
