package howdah.hadoop;

import static java.util.stream.Collectors.joining;

import howdah.error.HowdahException;
import howdah.error.Messages;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.security.AccessControlException;

/**
 * Refuses paths in a table whose log says which of its files count: a table of Delta Lake, Hudi,
 * Iceberg, transactional Hive or Spark's streaming sink. Such a table's folders also hold files
 * that are no longer, or not yet, part of it.
 */
public final class TableFormats {
  /** The logs that lie in a table's top folder under a fixed name. */
  private static final List<String> LOGS = List.of("_delta_log", ".hoodie", "_spark_metadata");

  private static final String ICEBERG_LOG = "metadata";

  /** Matches the name of one of Iceberg's metadata files. */
  public static final String ICEBERG_VERSION =
      "(v\\d+|\\d+-[\\w-]+)(\\.gz)?\\.metadata\\.json(\\.gz)?";

  /** The number of a change to a Hive table, which is not a date such as 20240131. */
  private static final String WRITE_ID = "(?!(19|20)\\d\\d[01]\\d[0-3]\\d)\\d{7,}";

  /** Matches any file or folder name that only a table with a log has. */
  private static final Pattern MARK =
      Pattern.compile(
          LOGS.stream().map(Pattern::quote).collect(joining("|"))
              + "|\\.hoodie_partition_metadata.*|(delete_)?delta_%1$s_%1$s.*|base_%1$s(_v\\d+)?|"
                  .formatted(WRITE_ID)
              + ICEBERG_VERSION);

  /** Iceberg's manifests may come before its versions in a listing, by the thousand. */
  private static final Pattern ICEBERG_FILE =
      Pattern.compile(ICEBERG_VERSION + "|snap-\\d+-.*\\.avro|[\\p{XDigit}-]{36}-m\\d+\\.avro");

  /** A file from before its table became transactional, whose changes lie beside it. */
  private static final Pattern HIVE_FILE = Pattern.compile("\\d{6}_\\d+(_copy_\\d+)?");

  private static final int MOST_NAMES_LOOKED_AT = 10_000;

  private final Set<Path> checkedFolders = ConcurrentHashMap.newKeySet();
  private final Set<Path> listedFolders = ConcurrentHashMap.newKeySet();

  private final Function<String, HowdahException> refusal;

  /** {@code refusal} is given the sentence that says which path belongs to such a table. */
  public TableFormats(Function<String, HowdahException> refusal) {
    this.refusal = refusal;
  }

  /** Checks the path at which a search starts, and every folder above that path. */
  public void checkAbove(FileSystem files, Path start) throws IOException {
    refuseIf(MARK.matcher(start.getName()).matches(), start);
    if (HIVE_FILE.matcher(start.getName()).matches() && listedFolders.add(start.getParent())) {
      refuseIf(holds(files, start.getParent(), MARK), start);
    }
    for (Path folder = start.getParent();
        folder != null && checkedFolders.add(folder);
        folder = folder.getParent()) {
      refuseIf(
          MARK.matcher(folder.getName()).matches()
              || holds(files, new Path(folder, ICEBERG_LOG), ICEBERG_FILE),
          start);
      for (String log : LOGS) {
        refuseIf(files.exists(new Path(folder, log)), start);
      }
    }
  }

  /** Call it for each entry of a listed folder, whether or not the search wants the entry. */
  public void checkEntry(FileSystem files, FileStatus entry) throws IOException {
    Path path = entry.getPath();
    refuseIf(
        MARK.matcher(path.getName()).matches()
            || (entry.isDirectory()
                && path.getName().equals(ICEBERG_LOG)
                && holds(files, path, ICEBERG_FILE)),
        path.getParent());
  }

  private static boolean holds(FileSystem files, Path folder, Pattern names) throws IOException {
    try {
      RemoteIterator<FileStatus> all = files.listStatusIterator(folder);
      for (int seen = 0; seen < MOST_NAMES_LOOKED_AT && all.hasNext(); seen++) {
        if (names.matcher(all.next().getPath().getName()).matches()) {
          return true;
        }
      }
      return false;
    } catch (FileNotFoundException | AccessControlException absentOrAnothers) {
      return false;
    }
  }

  private void refuseIf(boolean inTable, Path path) {
    if (inTable) {
      throw refusal.apply(
          "%s belongs to a Delta Lake, Hudi, Iceberg or transactional Hive table, or to a Spark streaming sink, whose files are not simply its rows. "
              .formatted(Messages.fileName(path.toUri().getPath())));
    }
  }
}
