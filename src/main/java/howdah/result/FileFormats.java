package howdah.result;

import howdah.mapreduce.export.CsvFormat;
import howdah.mapreduce.export.Extremes;
import howdah.mapreduce.export.ParquetFormat;
import howdah.mapreduce.row.Row;
import howdah.mapreduce.row.Type;
import howdah.mapreduce.task.PartFormat;
import howdah.table.Column;
import howdah.table.RowCursor;
import java.util.List;
import java.util.function.Supplier;

/** The formats in which a result's rows are written for others. */
final class FileFormats {
  private FileFormats() {}

  static List<Type> typesOf(List<Column> columns) {
    return columns.stream().map(Column::type).toList();
  }

  static boolean needExtremes(List<Column> columns) {
    return typesOf(columns).stream().anyMatch(Extremes::matter);
  }

  static PartFormat csv(List<Column> columns, boolean header, boolean guardsFormulas) {
    return new CsvFormat(Column.names(columns), typesOf(columns), header, guardsFormulas);
  }

  /**
   * The rows are all that will be written, or else their extremes. They are read only if need be.
   */
  static PartFormat parquet(List<Column> columns, Supplier<RowCursor> rows) {
    Extremes extremes = new Extremes(typesOf(columns));
    if (needExtremes(columns)) {
      try (RowCursor cursor = rows.get()) {
        for (Row row = cursor.next(); row != null; row = cursor.next()) {
          extremes.add(row);
        }
      }
    }
    return new ParquetFormat(Column.names(columns), typesOf(columns), extremes);
  }
}
