package howdah.engine.select;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Projection;
import howdah.engine.pass.Step;
import howdah.engine.pass.Task;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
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
  public BatchSink before(BatchSink next, Task task) {
    Projection projection = new Projection(cells, task.rowLimit());
    return new Running(next) {
      @Override
      public void accept(Batch batch) throws IOException {
        projection.apply(batch, next);
      }
    };
  }
}
