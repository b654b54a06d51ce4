package howdah.mapreduce.select;

import howdah.mapreduce.expression.Evaluator;
import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.pass.Count;
import howdah.mapreduce.pass.MapStep;
import howdah.mapreduce.pass.Step;
import howdah.mapreduce.pass.Task;
import howdah.mapreduce.row.Row;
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
  public MapStep before(MapStep next, Task task) {
    Evaluator[] tests = Evaluator.allOf(conditions);
    return new Running(next) {
      @Override
      public void accept(Row row) throws IOException {
        if (Evaluator.allHold(tests, row)) {
          next.accept(row);
        } else if (counted) {
          task.count(Count.FILTERED);
        }
      }
    };
  }
}
