package howdah.read;

import howdah.engine.value.Type;
import howdah.read.column.Convention;
import howdah.storage.Column;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What reading a dataset's files found.
 *
 * @param nullCounts one for each column, or null where it is not known
 * @param readings one for each of the first {@link #FILES_SHOWN} files
 * @param rowCounts one for each file
 * @param shown the decimal marks and the orders of dates that some column allows alone
 */
public record Conversion(
    List<Column> columns,
    List<@Nullable Long> nullCounts,
    List<Reading> readings,
    List<Long> rowCounts,
    long rejectedRows,
    Set<Convention> shown) {
  public Conversion(
      List<Column> columns,
      List<@Nullable Long> nullCounts,
      List<Reading> readings,
      List<Long> rowCounts,
      long rejectedRows) {
    this(columns, nullCounts, readings, rowCounts, rejectedRows, Set.of());
  }

  /** How many of its files a dataset shows. */
  public static final int FILES_SHOWN = 1000;

  /** The columns of the rows that were skipped. */
  public static final List<Column> REJECT_COLUMNS =
      List.of(
          Column.of("file", Type.STRING),
          Column.of("line", Type.INTEGER),
          Column.of("reason", Type.STRING));

  public long rowCount() {
    return rowCounts.stream().mapToLong(Long::longValue).sum();
  }
}
