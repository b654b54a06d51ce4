package howdah.engine.select;

import howdah.engine.expression.Evaluator;
import howdah.engine.expression.Expression;
import howdah.engine.pass.MapStep;
import howdah.engine.pass.Step;
import howdah.engine.pass.Task;
import howdah.engine.row.Row;
import howdah.engine.value.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Makes a new row of each row. */
public final class ProjectStep implements Step {
  private static final long serialVersionUID = 1;

  private final List<Expression> cells;

  public ProjectStep(List<Expression> cells) {
    this.cells = new ArrayList<>(cells);
  }

  @Override
  public MapStep before(MapStep next, Task task) {
    Evaluator[] evaluators = Evaluator.allOf(cells);
    Bytes bytes = new Bytes();
    Row made = new Row();
    return new Running(next) {
      @Override
      public void accept(Row row) throws IOException {
        next.accept(made.parse(task.checkLength(Evaluator.project(evaluators, row, bytes))));
      }
    };
  }
}
