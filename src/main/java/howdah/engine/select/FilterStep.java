package howdah.engine.select;

import howdah.engine.expression.Evaluator;
import howdah.engine.expression.Expression;
import howdah.engine.pass.Count;
import howdah.engine.pass.MapStep;
import howdah.engine.pass.Step;
import howdah.engine.pass.Task;
import howdah.engine.row.Row;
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
