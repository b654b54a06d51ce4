package howdah.format.row;

import howdah.engine.value.AsciiSet;
import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BigNumbers;
import howdah.engine.vector.Longs;
import howdah.engine.vector.PackedBits;
import howdah.engine.vector.Positions;
import howdah.engine.vector.Texts;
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

  /** The longest spelling of a long at any scale, or of a timestamp. */
  private static final int LONGEST_SPELLING = 29;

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
      appendCell(out, batch.column(column).get(row, scratch));
    }
    return endRow(out);
  }

  /**
   * No row of the batch is longer than this as text. It is exact if it is over {@code exactOver}.
   */
  public static long longestRow(Batch batch, long exactOver) {
    long bound = 0;
    for (int index = 0; index < batch.width(); index++) {
      Vector column = batch.column(index);
      bound +=
          column instanceof BigNumbers
              ? ((BigNumbers) column).spelledLengths().max().orElse(2) + 1
              : column instanceof Texts ? 2L * column.mostBytesOfACell() : LONGEST_SPELLING + 1;
    }
    if (bound <= exactOver) {
      return bound;
    }
    Value cell = new Value();
    long longest = 0;
    for (int row = 0; row < batch.size; row++) {
      long length = 0;
      for (int index = 0; index < batch.width(); index++) {
        length += lengthOf(batch.column(index).get(row, cell)) + 1;
      }
      longest = Math.max(longest, length);
    }
    return longest;
  }

  /** About how many bytes the batch's rows have as text, which is the size that limits go by. */
  public static long sizeOf(Batch batch) {
    long bytes = 0;
    for (int index = 0; index < batch.width(); index++) {
      Vector column = batch.column(index);
      // Each cell has a tab after it, and a null is two bytes.
      int values =
          column.nulls == null
              ? column.size
              : column.type == Type.NULL ? 0 : Positions.withValues(column).length;
      bytes +=
          column.size
              + 2L * (column.size - values)
              + (values == 0 ? 0 : spelledBytes(column, values));
    }
    return bytes;
  }

  private static long spelledBytes(Vector column, int values) {
    if (column instanceof Texts) {
      return column.bytes() - (long) Vector.BYTES_PER_CELL * column.size;
    } else if (!column.type.isNumber()) {
      return (long) values * column.type.example().length();
    } else if (column instanceof BigNumbers) {
      return ((BigNumbers) column).spelledLengths().sum();
    }
    Longs numbers = (Longs) column;
    long bits = 0;
    for (int row = 0; row < numbers.size; row++) {
      bits += PackedBits.widthOf(Math.abs(numbers.values[row]));
    }
    return Math.max(values, (long) (bits * Math.log10(2)) + values / 2)
        + (numbers.scale > 0 ? values : 0);
  }

  private static long lengthOf(Value cell) {
    if (cell.isNull()) {
      return 2;
    }
    byte[] text = cell.bytes();
    long length = 0;
    for (int at = cell.start(), end = cell.end(); at < end; at++) {
      length += escapeOf(text[at]) == 0 ? 1 : 2;
    }
    return length;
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
