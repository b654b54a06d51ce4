package howdah.work;

import howdah.error.HowdahException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Deletes the jobs and the datasets whose time is up: their own, or the administrator's retention.
 */
public final class Expiry {
  /** Ten years. */
  public static final int LONGEST_SECONDS = 315_360_000;

  private Expiry() {}

  public static long checked(long seconds) {
    if (seconds > LONGEST_SECONDS) {
      throw HowdahException.overLimit(
          "expiresAfterSeconds", "it is over the limit of " + LONGEST_SECONDS + ".");
    }
    return seconds;
  }

  /**
   * The queues that delete a table's rows.
   *
   * @param since the column from which retention counts
   * @param deletable SQL that a row must also meet
   */
  public static List<WorkQueue> queues(
      String table,
      Optional<Duration> retention,
      String since,
      String deletable,
      Consumer<Lease> delete) {
    List<WorkQueue> queues = new ArrayList<>();
    queues.add(
        WorkQueue.chore(
            "Expiry",
            table,
            "expires_at <= now() and " + deletable,
            "expires_at",
            Duration.ofSeconds(2),
            delete));
    retention.ifPresent(
        age ->
            queues.add(
                WorkQueue.chore(
                    "Retention",
                    table,
                    since + " < " + Database.ago(age) + " and " + deletable,
                    since,
                    Duration.ofSeconds(10),
                    delete)));
    return queues;
  }
}
