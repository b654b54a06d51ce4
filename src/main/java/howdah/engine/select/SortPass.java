package howdah.engine.select;

import howdah.engine.aggregate.Groups;
import howdah.engine.expression.Expression;
import howdah.engine.pass.Distribution;
import howdah.engine.pass.Pass;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.Shuffle;
import howdah.engine.pass.SplitOrigin;
import howdah.engine.pass.Step;
import howdah.engine.pass.Task;
import howdah.engine.sort.Ordering;
import howdah.engine.sort.Ranks;
import howdah.engine.sort.SortKey;
import howdah.engine.sort.Sorter;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import java.io.IOException;
import java.util.Collections;
import java.util.List;

/**
 * Sorts rows, and may drop repeats. With no key and no dropping, it keeps the input's order. Under
 * a limit, its mappers send only rows that could be among the first, and a {@link LimitStep} must
 * follow it.
 */
public final class SortPass implements Pass {
  private static final long serialVersionUID = 1;

  private final Ordering ordering;
  private final boolean distinct;
  private final boolean keepsInputOrder;
  private final long limit;

  public SortPass(List<Expression> columns, boolean distinct, List<SortKey> orderBy, long limit) {
    keepsInputOrder = !distinct && orderBy.isEmpty();
    ordering = new Ordering(Collections.emptyList(), orderBy, keepsInputOrder, columns);
    this.distinct = distinct;
    this.limit = limit;
  }

  @Override
  public Distribution distribution() {
    return Distribution.byRange(ordering.descending());
  }

  @Override
  public BatchSink map(SplitOrigin source, Task task, Shuffle shuffle) {
    BatchSink out = shuffle.stream(0);
    if (keepsInputOrder) {
      return new LimitStep(0, limit)
          .before(ordering.before(out, NO_LIMIT, source.split(), task), task);
    } else if (distinct) {

      return ordering.before(
          Groups.droppingRepeats(ordering.descending().length, task, out),
          NO_LIMIT,
          source.split(),
          task);
    }
    return ordering.before(out, limit, source.split(), task);
  }

  @Override
  public ReduceStep reduce(Task task, BatchSink out) {
    Sorter sorter = new Sorter(ordering.descending(), task, task.memory());
    BatchSink cells =
        new Step.Running(out) {
          @Override
          public void accept(Batch batch) throws IOException {
            out.accept(ordering.cellsOf(batch));
          }
        };
    return ReduceStep.of(
        sorter,
        () ->
            sorter.drainTo(
                distinct ? Ranks.firstOfEach(ordering.descending().length, 1, cells) : cells));
  }
}
