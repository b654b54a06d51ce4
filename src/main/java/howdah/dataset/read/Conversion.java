package howdah.dataset.read;

import howdah.mapreduce.row.Type;
import howdah.table.Column;
import java.util.List;

/**
 * What reading a dataset's files found. There is a null count for each column and a reading for
 * each file.
 */
public record Conversion(
    List<Column> columns,
    List<Long> nullCounts,
    List<Reading> readings,
    long rowCount,
    long rejectedRows) {
  /** The columns of the rows that were skipped. */
  public static final List<Column> REJECT_COLUMNS =
      List.of(
          Column.of("file", Type.STRING),
          Column.of("line", Type.INTEGER),
          Column.of("reason", Type.STRING));
}
