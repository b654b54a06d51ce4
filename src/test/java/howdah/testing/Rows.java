package howdah.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.format.row.Row;
import howdah.storage.RowCursor;

/** Rows in memory, for the code that reads a stored table through a cursor. */
public final class Rows {
  private Rows() {}

  /** Each line is a row in the row format, without its line feed. */
  public static RowCursor cursor(String... lines) {
    return new RowCursor() {
      private int given;

      @Override
      public Row next() {
        return given == lines.length
            ? null
            : new Row().parse((lines[given++] + "\n").getBytes(UTF_8), 0);
      }

      @Override
      public long position() {
        return given;
      }
    };
  }
}
