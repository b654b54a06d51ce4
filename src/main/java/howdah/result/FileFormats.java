package howdah.result;

import howdah.engine.row.Row;
import howdah.engine.value.Type;
import howdah.format.csv.CsvFormat;
import howdah.format.file.PartFormat;
import howdah.format.parquet.Extremes;
import howdah.storage.Column;
import howdah.storage.RowCursor;
import java.util.List;
import java.util.function.Supplier;

/** The file formats in which results are downloaded and published. */
public final class FileFormats {
  private FileFormats() {}

  public static List<Type> typesOf(List<Column> columns) {
    return columns.stream().map(Column::type).toList();
  }

  public static PartFormat csv(List<Column> columns, boolean header, boolean guardsFormulas) {
    return new CsvFormat(Column.names(columns), typesOf(columns), header, guardsFormulas);
  }

  /** For a download. The rows are read only if the columns' types depend on them. */
  static PartFormat parquet(List<Column> columns, Supplier<RowCursor> rows) {
    boolean needed = typesOf(columns).stream().anyMatch(Extremes::mayNotFit);
    return new ParquetSchema(
            columns, needed ? extremesOf(columns, rows) : new Extremes(typesOf(columns)))
        .forDownload();
  }

  /** {@code rows} gives either all rows that will be written, or a table of their extremes. */
  public static Extremes extremesOf(List<Column> columns, Supplier<RowCursor> rows) {
    Extremes extremes = new Extremes(typesOf(columns));
    try (RowCursor cursor = rows.get()) {
      for (Row row = cursor.next(); row != null; row = cursor.next()) {
        extremes.add(row);
      }
    }
    return extremes;
  }
}
