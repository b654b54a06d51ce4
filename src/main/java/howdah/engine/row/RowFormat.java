package howdah.engine.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.engine.value.Bytes;
import howdah.engine.value.Value;

/**
 * Writes the one format of every table: UTF-8, a row a line, a tab between cells, {@code \N} for
 * null, and a backslash before {@code t}, {@code n}, {@code r} or another backslash for those
 * characters in a cell. No cell holds NUL. Every value has one spelling: see {@link Type}.
 *
 * <p>A row is built by appending its cells, then {@link #endRow}. {@link Row} reads it back.
 */
public final class RowFormat {
  /** A row of more bytes is long, and whoever reads its table must allow more memory. */
  public static final int LONG_ROW = 1 << 20;

  /** Text is encoded so many characters at a time, so that a long cell is never copied whole. */
  private static final int PIECE = 1024;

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
    for (int i = copied; i < end; i++) {
      int escape = escapeOf(text[i]);
      if (escape != 0) {
        row.append(text, copied, i).append('\\').append(escape);
        copied = i + 1;
      }
    }
    return row.append(text, copied, end);
  }

  /** Appends text as a cell, encoding and escaping in one pass. */
  public static void appendCell(Bytes row, char[] text, int start, int end) {
    byte[] out = row.reserve(end - start + 1);
    int at = row.length();
    int i = start;
    for (; i < end && text[i] >= ' ' && text[i] < 0x80 && text[i] != '\\'; i++) {
      out[at++] = (byte) text[i];
    }
    row.setLength(at);
    while (i < end) {
      int next = Math.min(end, i + PIECE);
      next += next < end && Character.isLowSurrogate(text[next]) ? 1 : 0;
      byte[] piece = new String(text, i, next - i).getBytes(UTF_8);
      appendEscaped(row, piece, 0, piece.length);
      i = next;
    }
    row.append('\t');
  }

  public static void appendNull(Bytes row) {
    row.append('\\').append('N').append('\t');
  }

  /** Ends a row that has at least one cell. */
  public static Bytes endRow(Bytes row) {
    row.array()[row.length() - 1] = '\n';
    return row;
  }

  private static int escapeOf(byte character) {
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
