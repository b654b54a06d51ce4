package howdah.engine.select;

import howdah.engine.expression.Expression;
import howdah.engine.expression.RowFilter;
import howdah.engine.pass.Count;
import howdah.engine.pass.Step;
import howdah.engine.pass.Task;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Passes on the rows that meet all conditions. A condition sees no row that an earlier one drops.
 */
public final class FilterStep implements Step {
  private static final long serialVersionUID = 1;

  private final List<Expression> conditions;
  private final boolean counted;

  /** If it is counted, the rows that it drops are those that the job shows as filtered. */
  public FilterStep(List<Expression> conditions, boolean counted) {
    this.conditions = new ArrayList<>(conditions);
    this.counted = counted;
  }

  @Override
  public BatchSink before(BatchSink next, Task task) {
    RowFilter filter = new RowFilter(conditions, task.rowLimit());
    return new Running(next) {
      @Override
      public void accept(Batch batch) throws IOException {
        int[] rows = new int[batch.size];
        int count = filter.select(batch, rows);
        task.count(Count.FILTERED, counted ? batch.size - count : 0);
        if (count > 0) {
          next.accept(batch.keep(rows, count));
        }
      }
    };
  }
}
