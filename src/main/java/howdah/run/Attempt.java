package howdah.run;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One run of one pass, with its own folder and, on YARN, its own application. It is recorded before
 * it starts, and holds all that any replica of any release needs in order to follow it.
 *
 * @param last whether its output is the job's result
 * @param parts how many part files it writes
 * @param submission what to send to YARN; dropped once YARN is seen to know the application
 */
public record Attempt(
    String storage,
    boolean last,
    int parts,
    @Nullable String applicationId,
    @Nullable String submission,
    long recordedAtMillis) {
  static final String OUTPUT = "rows";

  public Attempt recordedAt(Instant now) {
    return new Attempt(storage, last, parts, applicationId, submission, now.toEpochMilli());
  }

  /**
   * An id that YARN has known is never sent again: had it forgotten, it would run a second master.
   */
  public Attempt known() {
    return new Attempt(storage, last, parts, applicationId, null, recordedAtMillis);
  }
}
