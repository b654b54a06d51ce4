package howdah.storage;

import howdah.error.HowdahException;
import howdah.work.Database;
import howdah.work.Threads;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.Strings;

/**
 * Records which of users' folders Howdah is moving published files into. HDFS cannot swap folders
 * in one step, so this record keeps two jobs from changing one folder at once, and keeps a listing
 * from seeing half of a change.
 */
@Singleton
public class FolderChanges {
  /** Long enough for another replica to take over a change, and finish it. */
  private static final Duration PATIENCE = Duration.ofSeconds(25);

  private static final Duration PAUSE = Duration.ofMillis(50);

  private static final String CHANGED_SINCE =
      """
      select from storage, unnest(?::text[]) folder
      where changed_until >= ?::timestamptz and id <> ?
        and (starts_with(changed_folder, folder) or starts_with(folder, changed_folder))""";
  private static final String STILL_GOING = "infinity";

  private final Database database;

  FolderChanges(Database database) {
    this.database = database;
  }

  /**
   * Reserves the folder for the draft of {@code storage}, until {@link #end}. Returns false if
   * another draft has that folder, or one above or below it.
   */
  public boolean begin(String storage, String folder) {
    return database.inTurn(
        "folders",
        "",
        now ->
            !changedSince(STILL_GOING, List.of(folder), storage)
                && database.update(
                        "update storage set changed_folder = ?, changed_until = 'infinity' where id = ?",
                        withSlash(folder),
                        storage)
                    > 0);
  }

  public void end(String storage) {
    database.update(
        "update storage set changed_until = clock_timestamp() where id = ? and changed_until = 'infinity'",
        storage);
  }

  /**
   * Calls {@code work} until it gives a value, and pauses in between for the folder's change to
   * end.
   */
  public <T> T retry(Supplier<Optional<T>> work) {
    long start = System.nanoTime();
    for (Optional<T> result = work.get(); ; result = work.get()) {
      if (result.isPresent()) {
        return result.get();
      } else if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw HowdahException.unavailable("A job is moving its files into the folder.", null);
      }
      Threads.pause(PAUSE);
    }
  }

  /** The result, or the refusal, of a listing during which Howdah changed none of the folders. */
  public <T> T whileStill(List<String> folders, Supplier<T> listing) {
    return retry(
        () -> {
          String start =
              database.query("select clock_timestamp()::text", row -> row.getString(1)).get(0);
          try {
            return changedSince(start, folders, "")
                ? Optional.empty()
                : Optional.of(listing.get()).filter(any -> !changedSince(start, folders, ""));
          } catch (HowdahException refusal) {
            if (!changedSince(start, folders, "")) {
              throw refusal;
            }
            return Optional.empty();
          }
        });
  }

  private boolean changedSince(String time, List<String> folders, String ownStorage) {
    return database.exists(
        CHANGED_SINCE,
        folders.stream().map(FolderChanges::withSlash).toArray(String[]::new),
        time,
        ownStorage);
  }

  private static String withSlash(String folder) {
    return Strings.CS.appendIfMissing(folder, "/");
  }
}
