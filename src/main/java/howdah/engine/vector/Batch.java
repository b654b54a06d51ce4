package howdah.engine.vector;

import howdah.engine.value.RowTooLongException;
import java.io.IOException;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some rows, as a vector for each column. A column may be made only when it is first asked for. So
 * one that a filter or a join passes on is neither decoded nor copied for the rows that are
 * dropped.
 */
public final class Batch {
  /**
   * Enough rows to make the calls between loops cost nothing, and few enough to stay in a cache.
   */
  public static final int MOST_ROWS = 4096;

  /** Roughly the most that a batch of several rows may take where it is copied or computed. */
  public static final int MOST_BYTES = 4 << 20;

  /** What expressions that read no column are evaluated on. */
  public static final Batch ONE_ROW = of(1);

  public final int size;
  private final @Nullable Vector[] columns;
  private final IntFunction<Vector> source;

  /** {@code source} makes each column, at most once. */
  public Batch(int size, int width, IntFunction<Vector> source) {
    this.size = size;
    this.source = source;
    columns = new Vector[width];
  }

  /** A batch whose columns are all made. Threads may share it. */
  public static Batch of(int size, Vector... columns) {
    Batch batch = new Batch(size, columns.length, column -> columns[column]);
    System.arraycopy(columns, 0, batch.columns, 0, columns.length);
    return batch;
  }

  /** How many rows of numbers a batch of so many columns may have. */
  public static int mostRowsOf(long width) {
    return (int)
        Math.max(16, Math.min(MOST_ROWS, MOST_BYTES / Vector.BYTES_PER_CELL / Math.max(1, width)));
  }

  public int width() {
    return columns.length;
  }

  public Vector column(int index) {
    Vector column = columns[index];
    if (column == null) {
      column = source.apply(index);
      columns[index] = column;
    }
    return column;
  }

  /** The same batch with all columns made, which may be kept, and given to other threads. */
  public Batch whole() {
    return of(size, IntStream.range(0, width()).mapToObj(this::column).toArray(Vector[]::new));
  }

  /** The first {@code count} of {@code rows}, in that order. The array must not change later. */
  public Batch select(int[] rows, int count) {
    return new Batch(count, width(), index -> column(index).select(rows, count));
  }

  /** As {@link #select}, for rows that are in ascending order and each there once. */
  public Batch keep(int[] rows, int count) {
    return count == size ? this : select(rows, count);
  }

  public Batch slice(int from, int to) {
    return to - from == size ? this : select(Positions.between(from, to), to - from);
  }

  /** The first row, so many times. */
  public Batch repeat(int count) {
    return new Batch(count, width(), index -> column(index).repeat(count));
  }

  public Batch columns(int... indexes) {
    return new Batch(size, indexes.length, index -> column(indexes[index]));
  }

  public Batch columnsBetween(int from, int to) {
    return new Batch(size, to - from, index -> column(from + index));
  }

  /** This batch's columns, followed by those of another with as many rows. */
  public Batch beside(Batch other) {
    int own = width();
    return new Batch(
        size,
        own + other.width(),
        index -> index < own ? column(index) : other.column(index - own));
  }

  public Batch beside(Vector column) {
    return beside(of(size, column));
  }

  /** What a copy of one row takes. */
  public long bytesAt(int row) {
    long bytes = 0;
    for (int index = 0; index < width(); index++) {
      bytes += column(index).bytesAt(row);
    }
    return bytes;
  }

  /** What a copy of all rows takes. */
  public long bytes() {
    long bytes = 0;
    for (int index = 0; index < width(); index++) {
      bytes += column(index).bytes();
    }
    return bytes;
  }

  /**
   * Gives the sink all rows, in batches that have one row or at most {@code mostBytes}. Whatever
   * copies rows must take them so, since a few long strings may stand in many rows.
   */
  public void cut(long mostBytes, BatchSink sink) throws IOException {
    for (int from = 0; from < size && !sink.hasEnough(); from += MOST_ROWS) {
      slice(from, Math.min(size, from + MOST_ROWS)).cutByBytes(mostBytes, sink);
    }
  }

  /**
   * Throws if this is one row, and too long to hold. Each long row is alone once batches are cut.
   */
  public void checkLoneRow(int rowLimit) {
    if (size == 1) {
      RowTooLongException.checkOnTheWay(bytes(), rowLimit);
    }
  }

  private void cutByBytes(long mostBytes, BatchSink sink) throws IOException {
    long longestRow = 0;
    for (int index = 0; index < width(); index++) {
      longestRow += column(index).mostBytesOfACell();
    }
    long bytes = longestRow * size <= mostBytes ? 0 : bytes();
    if (size == 1 || bytes <= mostBytes) {
      sink.accept(this);
      return;
    }
    int rows = (int) Math.max(1, size / (bytes / Math.max(1, mostBytes) + 1));
    for (int from = 0; from < size; from += rows) {
      slice(from, Math.min(size, from + rows)).cutByBytes(mostBytes, sink);
    }
  }
}
