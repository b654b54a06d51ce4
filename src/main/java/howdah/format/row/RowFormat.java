package howdah.format.row;

import howdah.engine.value.AsciiSet;
import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Vector;

/**
 * Rows as text, which is how PostgreSQL keeps a result, and how storage formats 1 and 2 have their
 * tables: UTF-8, a row a line, a tab between cells, {@code \N} for null, and a backslash before
 * {@code t}, {@code n}, {@code r} or another backslash for those characters in a cell. No cell
 * holds NUL. Every value has one spelling: see {@link Type}.
 *
 * <p>A row is built by appending its cells, then {@link #endRow}. {@link Row} reads it back.
 */
public final class RowFormat {
  /** A row of more bytes is long, and whoever reads its table must allow more memory. */
  public static final int LONG_ROW = 1 << 20;

  private static final AsciiSet ESCAPED = new AsciiSet("\t\n\r\\");

  private RowFormat() {}

  public static void appendCell(Bytes row, Value value) {
    if (value.isNull()) {
      appendNull(row);
      return;
    }
    appendEscaped(row, value.bytes(), value.start(), value.end()).append('\t');
  }

  private static Bytes appendEscaped(Bytes row, byte[] text, int start, int end) {
    int copied = start;
    for (int at; (at = ESCAPED.indexIn(text, copied, end)) < end; copied = at + 1) {
      row.append(text, copied, at).append('\\').append(escapeOf(text[at]));
    }
    return row.append(text, copied, end);
  }

  public static void appendNull(Bytes row) {
    row.append('\\').append('N').append('\t');
  }

  /** Ends a row that has at least one cell. */
  public static Bytes endRow(Bytes row) {
    row.array()[row.length() - 1] = '\n';
    return row;
  }

  /** Appends one of a batch's rows, whole. */
  public static Bytes appendRow(Bytes out, Batch batch, int row, Value scratch) {
    for (int column = 0; column < batch.width(); column++) {
      Vector cells = batch.column(column);
      if (cells.type.isNumber() && !cells.isNull(row)) {
        cells.get(row, scratch).number().write(out);
        out.append('\t');
      } else {
        appendCell(out, cells.get(row, scratch));
      }
    }
    return endRow(out);
  }

  static int escapeOf(byte character) {
    switch (character) {
      case '\t':
        return 't';
      case '\n':
        return 'n';
      case '\r':
        return 'r';
      case '\\':
        return '\\';
      default:
        return 0;
    }
  }

  static int unescape(byte escape) {
    return escape == 't' ? '\t' : escape == 'n' ? '\n' : escape == 'r' ? '\r' : escape;
  }
}
