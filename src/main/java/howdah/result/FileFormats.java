package howdah.result;

import howdah.format.csv.CsvFormat;
import howdah.format.file.PartFormat;
import howdah.format.parquet.Extremes;
import howdah.storage.Column;
import howdah.storage.RowCursor;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;

/** The file formats in which results are downloaded and published. */
public final class FileFormats {
  private FileFormats() {}

  public static PartFormat csv(List<Column> columns, boolean header, boolean guardsFormulas) {
    return new CsvFormat(Column.names(columns), Column.types(columns), header, guardsFormulas);
  }

  /** For a download. The rows are read only if the columns' types depend on them. */
  static PartFormat parquet(List<Column> columns, Supplier<RowCursor> rows) {
    boolean needed = Column.types(columns).stream().anyMatch(Extremes::mayNotFit);
    return new ParquetSchema(
            columns, needed ? extremesOf(columns, rows) : new Extremes(Column.types(columns)))
        .forDownload();
  }

  /** {@code rows} gives either all rows that will be written, or a table of their extremes. */
  public static Extremes extremesOf(List<Column> columns, Supplier<RowCursor> rows) {
    Extremes extremes = new Extremes(Column.types(columns));
    try (RowCursor cursor = rows.get()) {
      Uncheck.run(() -> cursor.copyTo(Column.types(columns), extremes::add));
    }
    return extremes;
  }
}
