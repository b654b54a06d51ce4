package howdah.result;

import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.format.row.Row;
import howdah.storage.Column;
import howdah.storage.RowCursor;
import howdah.work.Threads;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Rows as Hadoop's own part files have them: a line each, with tabs between the cells. */
final class TextLayout {
  private static final int BUFFER = 64 << 10;

  private TextLayout() {}

  /**
   * Writes the row format with three changes: a null is an empty cell, a backslash is not doubled,
   * and a timestamptz ends in Z.
   */
  static void write(List<Column> columns, RowCursor rows, OutputStream out) throws IOException {
    Bytes text = new Bytes();
    for (Row row = rows.next(); row != null; row = rows.next()) {
      byte[] bytes = row.bytes();
      int column = 0;
      for (int i = row.start(); i < row.end(); i++) {
        if (bytes[i] == '\t' || bytes[i] == '\n') {
          if (columns.get(column++).type() == Type.TIMESTAMPTZ && bytes[i - 1] != 'N') {
            text.append('Z');
          }
          text.append(bytes[i]);
        } else if (bytes[i] == '\\' && bytes[i + 1] == 'N') {
          i++;
        } else {
          text.append(bytes[i] == '\\' && bytes[i + 1] == '\\' ? bytes[i++] : bytes[i]);
        }
      }
      if (text.length() >= BUFFER) {
        out.write(text.array(), 0, text.length());
        text.clear();
        Threads.stopIfInterrupted();
      }
    }
    out.write(text.array(), 0, text.length());
  }
}
