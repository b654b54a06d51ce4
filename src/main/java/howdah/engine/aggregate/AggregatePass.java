package howdah.engine.aggregate;

import howdah.engine.expression.Expression;
import howdah.engine.pass.MapStep;
import howdah.engine.pass.Pass;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.SplitOrigin;
import howdah.engine.pass.Task;
import howdah.engine.row.RowSink;
import howdah.engine.shuffle.Shuffle;
import java.util.ArrayList;
import java.util.List;

/**
 * Groups rows and computes measures, with no group held in memory.
 *
 * <p>A key is the group's fields and a tag. Under tag 0 a mapper sends a row of partial totals.
 * Under tag i + 1, followed by a value, it sends how often aggregate i met that value. So the
 * shuffle's sort brings a reducer a group's totals first, then each aggregate's values in order.
 */
public final class AggregatePass implements Pass {
  private static final long serialVersionUID = 1;
  static final int TAG_BYTES = 2;

  final List<Expression> groupBy;
  final List<Aggregate> aggregates;

  /** Its rows are the group's fields followed by its aggregates. */
  public AggregatePass(List<Expression> groupBy, List<Aggregate> aggregates) {
    this.groupBy = new ArrayList<>(groupBy);
    this.aggregates = new ArrayList<>(aggregates);
  }

  @Override
  public int groupFields() {
    return groupBy.size();
  }

  @Override
  public MapStep map(SplitOrigin source, Task task, Shuffle shuffle) {
    return new PartialTotals(this, task.memory(), shuffle);
  }

  @Override
  public ReduceStep reduce(Task task, RowSink out) {
    return new FinalTotals(this, out);
  }
}
