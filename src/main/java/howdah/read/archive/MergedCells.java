package howdah.read.archive;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Passes a sheet's cells on with merged ranges applied. A range that spans rows repeats its text or
 * date in each of those rows that has another cell, but a number appears only once. A value that a
 * range hides is dropped.
 */
final class MergedCells implements Sheet.Cells {
  /** Rows and columns count from 1, and both ends are inclusive. */
  record Range(int firstRow, int firstColumn, int lastRow, int lastColumn) {}

  private final Sheet.Cells out;
  private final Deque<Range> notBegun;

  /** The ranges that have begun and not ended, by their first columns. */
  private final NavigableMap<Integer, Range> begun = new TreeMap<>();

  /** The value that each range in {@link #begun} repeats in later rows, by its first column. */
  private final NavigableMap<Integer, String> labels = new TreeMap<>();

  private int row;
  private int column;

  MergedCells(List<Range> ranges, Sheet.Cells out) {
    this.out = out;
    notBegun =
        ranges.stream()
            .sorted(Comparator.comparingInt(Range::firstRow))
            .collect(Collectors.toCollection(ArrayDeque::new));
  }

  @Override
  public boolean accept(int nextRow, int nextColumn, String spelled) throws IOException {
    if (nextRow > row) {
      finishRow();
      enter(nextRow);
    }
    Map.Entry<Integer, Range> nearest = begun.floorEntry(nextColumn);
    Range range =
        nearest != null && nearest.getValue().lastColumn() >= nextColumn
            ? nearest.getValue()
            : null;
    if (range != null && (range.firstRow() != row || range.firstColumn() != nextColumn)) {
      return true;
    }
    giveLabelsBefore(nextColumn);
    column = nextColumn;
    if (range != null && !NumberUtils.isParsable(spelled)) {
      labels.put(column, spelled);
    }
    return out.accept(row, column, spelled);
  }

  private void enter(int nextRow) {
    row = nextRow;
    column = 0;
    begun.values().removeIf(range -> range.lastRow() < row);
    labels.keySet().retainAll(begun.keySet());
    while (!notBegun.isEmpty() && notBegun.peek().firstRow() <= row) {
      Range range = notBegun.remove();
      if (range.lastRow() >= row) {
        begun.putIfAbsent(range.firstColumn(), range);
      }
    }
  }

  /** Writes the row's remaining labels. The caller must call it after the sheet's last cell. */
  void finishRow() throws IOException {
    if (column > 0) {
      giveLabelsBefore(Integer.MAX_VALUE);
    }
  }

  private void giveLabelsBefore(int end) throws IOException {
    for (Map.Entry<Integer, String> label : labels.subMap(column, false, end, false).entrySet()) {
      out.accept(row, label.getKey(), label.getValue());
    }
  }
}
