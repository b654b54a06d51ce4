package howdah.engine.vector;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Lists of rows' numbers, by which vectors and batches are selected from. */
public final class Positions {
  private static final int[] FIRST = IntStream.range(0, Batch.MOST_ROWS).toArray();

  private Positions() {}

  /** The numbers from {@code from} on, at least as far as {@code to}. The array may be shared. */
  public static int[] between(int from, int to) {
    if (from == 0 && to <= FIRST.length) {
      return FIRST;
    }
    int[] rows = new int[to - from];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = from + i;
    }
    return rows;
  }

  /** The rows in which the vector is not null. */
  public static int[] withValues(Vector vector) {
    return where(vector.size, row -> !vector.isNull(row));
  }

  /** The numbers below {@code size} that pass the test. */
  public static int[] where(int size, IntPredicate test) {
    int[] rows = new int[size];
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      rows[count] = row;
      count += test.test(row) ? 1 : 0;
    }
    return count == rows.length ? rows : Arrays.copyOf(rows, count);
  }
}
