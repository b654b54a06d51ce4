package howdah.format.scan;

import howdah.engine.vector.Batch;
import java.util.Collections;
import java.util.List;

/** The columns that have one value in all of a file's rows, which its partition gives. */
public final class Constants {
  static final Constants NONE = new Constants(Collections.emptyList(), Batch.ONE_ROW);

  private final List<Integer> columns;
  final Batch cells;

  /** {@code cells} is one row, with a cell for each of the table's {@code columns}. */
  public Constants(List<Integer> columns, Batch cells) {
    this.columns = columns;
    this.cells = cells;
  }

  /** The place of one of the table's columns among the {@link #cells}, or -1. */
  int positionOf(int column) {
    return columns.indexOf(column);
  }
}
