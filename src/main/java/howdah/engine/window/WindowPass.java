package howdah.engine.window;

import howdah.engine.expression.Expression;
import howdah.engine.pass.BestRows;
import howdah.engine.pass.MapStep;
import howdah.engine.pass.Pass;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.SplitOrigin;
import howdah.engine.pass.Task;
import howdah.engine.row.RowSink;
import howdah.engine.shuffle.KeyWriter;
import howdah.engine.shuffle.Shuffle;
import howdah.engine.shuffle.SortKey;
import howdah.engine.value.Bytes;
import java.util.ArrayList;
import java.util.List;

/**
 * Adds the values of window functions to rows, and writes them by partition and then in the
 * window's order. A key is the partition's fields, the order's, perhaps the row's place in the
 * input, and then its cells, so that peers come in the same order on every run.
 */
public final class WindowPass implements Pass {
  private static final long serialVersionUID = 1;

  final List<Expression> partitionBy;
  final List<SortKey> orderBy;
  final List<WindowFunction> functions;
  final long rowsPerPartition;
  private final boolean peersInInputOrder;
  private final List<Expression> cells;

  /**
   * A row that it writes is the cells, followed by the functions' values.
   *
   * @param functions over the cells
   * @param rowsPerPartition how many rows of each are wanted, if no function looks beyond those
   */
  public WindowPass(
      List<Expression> partitionBy,
      List<SortKey> orderBy,
      boolean peersInInputOrder,
      List<Expression> cells,
      List<WindowFunction> functions,
      long rowsPerPartition) {
    this.partitionBy = new ArrayList<>(partitionBy);
    this.orderBy = new ArrayList<>(orderBy);
    this.peersInInputOrder = peersInInputOrder;
    this.cells = new ArrayList<>(cells);
    this.functions = new ArrayList<>(functions);
    this.rowsPerPartition = rowsPerPartition;
  }

  @Override
  public int groupFields() {
    return partitionBy.size();
  }

  /** How many fields lie between the order's and the cells. */
  int positionFields() {
    return peersInInputOrder ? KeyWriter.POSITION_FIELDS : 0;
  }

  @Override
  public MapStep map(SplitOrigin source, Task task, Shuffle shuffle) {
    KeyWriter order =
        peersInInputOrder
            ? KeyWriter.thenPosition(orderBy, source.split())
            : new KeyWriter(orderBy);
    if (rowsPerPartition != NO_LIMIT) {
      return new BestRows(partitionBy, order, cells, Math.max(1, rowsPerPartition), task, shuffle);
    }
    KeyWriter partition = KeyWriter.ascending(partitionBy);
    KeyWriter rest = KeyWriter.ascending(cells);
    Bytes key = new Bytes();
    return row ->
        shuffle.send(
            rest.append(row, order.append(row, partition.append(row, key.clear()))),
            Shuffle.NO_VALUE);
  }

  @Override
  public ReduceStep reduce(Task task, RowSink out) {
    return new Sweep(this, task, out);
  }
}
