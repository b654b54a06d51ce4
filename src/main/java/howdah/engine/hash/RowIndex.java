package howdah.engine.hash;

import howdah.engine.vector.Batch;
import java.util.BitSet;
import java.util.function.Function;

/** Finds the rows that have a key, in their order. Any number of threads may read it. */
public final class RowIndex {
  public static final int NONE = KeyTable.ABSENT;

  private final Function<Batch, int[]> numbering;
  private final BitSet nullsMatch;

  /** For each key's number, its first row plus one. */
  private final int[] first;

  private final int[] next;
  private boolean hasRepeats;

  /**
   * {@code nullsMatch} has the columns in which a null equals a null. In others it equals nothing.
   */
  public RowIndex(Batch keys, BitSet nullsMatch) {
    boolean mayBeDense =
        keys.size > 0
            && keys.width() == 1
            && (nullsMatch.isEmpty() || keys.column(0).nulls == null);
    DenseKeys dense = mayBeDense ? DenseKeys.of(keys.column(0)) : null;
    KeyTable table = new KeyTable();
    this.nullsMatch = dense == null ? nullsMatch : new BitSet();
    numbering = dense == null ? table::find : batch -> dense.find(batch.column(0));
    first = new int[dense == null ? keys.size : dense.size];
    next = new int[keys.size];
    for (int end = keys.size; end > 0; end -= Batch.MOST_ROWS) {
      int start = Math.max(0, end - Batch.MOST_ROWS);
      Batch some = keys.slice(start, end);
      int[] numbers =
          withoutNulls(some, dense == null ? table.add(some) : dense.find(some.column(0)));
      for (int row = end - 1; row >= start; row--) {
        int number = numbers[row - start];
        if (number != NONE) {
          hasRepeats |= first[number] != 0;
          next[row] = first[number] - 1;
          first[number] = row + 1;
        }
      }
    }
  }

  /** For each of the batch's keys, the first row that has it, or {@link #NONE}. */
  public int[] first(Batch keys) {
    int[] rows = withoutNulls(keys, numbering.apply(keys));
    for (int i = 0; i < rows.length; i++) {
      rows[i] = rows[i] == NONE ? NONE : first[rows[i]] - 1;
    }
    return rows;
  }

  /** The next row with the same key, or {@link #NONE}. */
  public int next(int row) {
    return hasRepeats ? next[row] : NONE;
  }

  public boolean hasRepeats() {
    return hasRepeats;
  }

  private int[] withoutNulls(Batch keys, int[] numbers) {
    for (int index = 0; index < keys.width(); index++) {
      boolean[] nulls = nullsMatch.get(index) ? null : keys.column(index).nulls;
      for (int row = 0; nulls != null && row < numbers.length; row++) {
        numbers[row] = nulls[row] ? NONE : numbers[row];
      }
    }
    return numbers;
  }
}
