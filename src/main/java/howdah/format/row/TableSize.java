package howdah.format.row;

import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BigNumbers;
import howdah.engine.vector.GatheredSize;
import howdah.engine.vector.Longs;
import howdah.engine.vector.PackedBits;
import howdah.engine.vector.Positions;
import howdah.engine.vector.Texts;
import howdah.engine.vector.Vector;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** What some batches take together, in each of the measures that a stored table records. */
public final class TableSize {
  /** Tasks report sizes in counters, of which Hadoop allows a job too few for one a column. */
  public static final int SLOTS = 8;

  /** The longest spelling of a long at any scale, or of a timestamp. */
  private static final int LONGEST_SPELLING = 29;

  private long rows;
  private long asText;
  private final GatheredSize asBatches = new GatheredSize();
  private long longestRow;

  /**
   * The longest row is known exactly if it is over {@code exactOver}, and otherwise only bounded.
   */
  public void add(Batch batch, long exactOver) {
    rows += batch.size;
    asText += sizeOf(batch);
    asBatches.add(batch);
    longestRow = Math.max(longestRow, longestRow(batch, exactOver));
  }

  public long rows() {
    return rows;
  }

  public long asText() {
    return asText;
  }

  public long asBatches() {
    return asBatches.bytes();
  }

  /**
   * What strings and big numbers take as batches beyond a number's size. Each of the {@link #SLOTS}
   * has the sum of the columns whose position leaves that remainder.
   */
  public List<Long> extraBytes() {
    long[] slots = new long[SLOTS];
    for (int column = 0; column < asBatches.width(); column++) {
      slots[column % SLOTS] += asBatches.bytesOf(column) - Vector.BYTES_PER_CELL * rows;
    }
    return LongStream.of(slots).boxed().collect(Collectors.toList());
  }

  public long longestRow() {
    return longestRow;
  }

  /**
   * No row of the batch is longer than this as text. It is exact if it is over {@code exactOver}.
   */
  private static long longestRow(Batch batch, long exactOver) {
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
  private static long sizeOf(Batch batch) {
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
      length += RowFormat.escapeOf(text[at]) == 0 ? 1 : 2;
    }
    return length;
  }
}
