package howdah.work;

import howdah.error.HowdahException;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;

/**
 * Deletes the jobs and the datasets whose time is up: their own, or the administrator's retention.
 */
@Singleton
public class Expiry {
  /** Ten years. */
  public static final int LONGEST_SECONDS = 315_360_000;

  private static final int BATCH = 200;

  private final Database database;
  private final Dispatcher dispatcher;

  Expiry(Database database, Dispatcher dispatcher) {
    this.database = database;
    this.dispatcher = dispatcher;
  }

  public static long checked(long seconds) {
    if (seconds > LONGEST_SECONDS) {
      throw HowdahException.overLimit(
          "expiresAfterSeconds", "it is over the limit of " + LONGEST_SECONDS + ".");
    }
    return seconds;
  }

  /**
   * Starts to delete a table's rows as they fall due.
   *
   * @param since the column from which retention counts
   * @param deletable SQL that a row must also meet. It calls the row {@code it}.
   */
  public void start(String table, Optional<Duration> retention, String since, String deletable) {
    dispatcher.repeat(
        "Expiry",
        Duration.ofSeconds(2),
        () -> deleteOlder(table, "expires_at", Duration.ZERO, deletable));
    retention.ifPresent(
        age ->
            dispatcher.repeat(
                "Retention",
                Duration.ofSeconds(10),
                () -> deleteOlder(table, since, age, deletable)));
  }

  private void deleteOlder(String table, String column, Duration age, String deletable) {
    String lock =
        "select id from %s it where %s <= %s and %s order by %2$s limit %d for update of it skip locked"
            .formatted(table, column, Database.ago(age), deletable, BATCH);
    int deleted;
    do {
      deleted =
          database.inTransaction(
              () -> {
                String[] ids = database.query(lock, row -> row.getString(1)).toArray(String[]::new);
                // A job that reads one of the rows may have been submitted just before the lock was
                // taken.
                return ids.length == 0
                    ? 0
                    : database.update(
                        "delete from " + table + " it where id = any (?) and " + deletable,
                        (Object) ids);
              });
    } while (deleted == BATCH);
  }
}
