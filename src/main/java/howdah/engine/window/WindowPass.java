package howdah.engine.window;

import howdah.engine.pass.Distribution;
import howdah.engine.pass.Pass;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.Shuffle;
import howdah.engine.pass.SplitOrigin;
import howdah.engine.pass.Task;
import howdah.engine.sort.Ordering;
import howdah.engine.sort.Ranks;
import howdah.engine.sort.Sorter;
import howdah.engine.vector.BatchSink;
import java.util.ArrayList;
import java.util.List;

/**
 * Adds the values of window functions to rows. It writes a partition's rows together and in the
 * window's order, in which peers go by their place in the input or else by their cells.
 */
public final class WindowPass implements Pass {
  private static final long serialVersionUID = 1;

  final Ordering ordering;
  final int cells;
  final List<WindowFunction> functions;
  private final long rowsPerPartition;
  private final boolean inOrder;

  /**
   * A row that it writes is the ordering's cells, followed by the functions' values.
   *
   * @param ordering its groups are the partitions
   * @param functions over the cells
   * @param rowsPerPartition how many rows of each are wanted, if no function looks beyond those
   * @param inOrder whether the partitions must come in the order of their keys
   */
  public WindowPass(
      Ordering ordering, List<WindowFunction> functions, long rowsPerPartition, boolean inOrder) {
    this.ordering = ordering;
    cells = ordering.cells();
    this.functions = new ArrayList<>(functions);
    this.rowsPerPartition = rowsPerPartition;
    this.inOrder = inOrder;
  }

  @Override
  public Distribution distribution() {
    return Distribution.ascending(ordering.groupKeys(), inOrder);
  }

  @Override
  public BatchSink map(SplitOrigin source, Task task, Shuffle shuffle) {
    return ordering.before(shuffle.stream(0), rowsPerPartition, source.split(), task);
  }

  @Override
  public ReduceStep reduce(Task task, BatchSink out) {
    Sorter sorter = new Sorter(ordering.descending(), task, task.memory() * 3 / 4);
    Sweep sweep = new Sweep(this, task, task.memory() / 4, out);
    return ReduceStep.of(
        sorter,
        () -> {
          sorter.drainTo(
              rowsPerPartition == NO_LIMIT
                  ? sweep
                  : Ranks.firstOfEach(ordering.groupKeys(), rowsPerPartition, sweep));
          sweep.finish();
        });
  }
}
