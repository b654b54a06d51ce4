package howdah.read.line;

import howdah.format.csv.CsvParser;
import howdah.format.csv.CsvRecord;
import java.io.IOException;

/** Where {@link Rows} gets a file's records: from its parser, or from tasks that have parsed it. */
public interface Records {
  /** Reads the next record, blank ones included. */
  boolean read(CsvRecord record) throws IOException;

  /** Takes the first line of the record just read as a comment, and gives its other lines back. */
  void rereadAsComment(CsvRecord record) throws IOException;

  /** Hears whether a record that was not skipped outright has the shape and place of a row. */
  default void settle(CsvRecord record, boolean isRow) {}

  static Records of(CsvParser parser) {
    return new Records() {
      @Override
      public boolean read(CsvRecord record) throws IOException {
        return parser.read(record);
      }

      @Override
      public void rereadAsComment(CsvRecord record) throws IOException {
        parser.rereadAsComment(record);
      }
    };
  }
}
