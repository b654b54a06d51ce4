package howdah.engine.sort;

import howdah.engine.vector.Batch;

/** An order of rows by their leading columns, each in its direction, with nulls last. */
public final class RowOrder {
  private RowOrder() {}

  /**
   * Compares two rows by as many columns as {@code descending} has, from {@code firstColumn} on.
   */
  static int compare(
      Batch a, int row, Batch b, int otherRow, boolean[] descending, int firstColumn) {
    for (int column = firstColumn; column < descending.length; column++) {
      int order = a.column(column).order(row, b.column(column), otherRow, descending[column]);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  /** How many of the sorted rows do not come after {@code row} of {@code other}. */
  public static int countUpTo(Batch sorted, Batch other, int row, boolean[] descending) {
    int low = 0;
    int high = sorted.size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (compare(sorted, middle, other, row, descending, 0) <= 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
