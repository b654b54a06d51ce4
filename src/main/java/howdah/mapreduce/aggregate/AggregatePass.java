package howdah.mapreduce.aggregate;

import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.pass.MapStep;
import howdah.mapreduce.pass.Pass;
import howdah.mapreduce.pass.ReduceStep;
import howdah.mapreduce.pass.Scan;
import howdah.mapreduce.pass.SplitOrigin;
import howdah.mapreduce.pass.Task;
import howdah.mapreduce.row.RowSink;
import howdah.mapreduce.shuffle.Shuffle;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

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

  /** Expressions over a row of the group's fields followed by its aggregates. */
  final List<Expression> columns;

  private final @Nullable Expression where;
  private final long limit;

  public AggregatePass(
      @Nullable Expression where,
      List<Expression> groupBy,
      List<Aggregate> aggregates,
      List<Expression> columns,
      long limit) {
    this.where = where;
    this.groupBy = new ArrayList<>(groupBy);
    this.aggregates = new ArrayList<>(aggregates);
    this.columns = new ArrayList<>(columns);
    this.limit = limit;
  }

  @Override
  public int groupFields() {
    return groupBy.size();
  }

  @Override
  public long limit() {
    return limit;
  }

  @Override
  public Scan scan(int input) {
    return Scan.where(where)
        .reading(groupBy)
        .reading(aggregates.stream().map(Aggregate::argument).collect(Collectors.toList()));
  }

  @Override
  public MapStep map(SplitOrigin source, Task task, Shuffle shuffle) {
    return new PartialTotals(this, task.memory(), shuffle).where(where, task);
  }

  @Override
  public ReduceStep reduce(Task task, RowSink out) {
    return new FinalTotals(this, out);
  }
}
