package howdah.engine.select;

import howdah.engine.expression.Expression;
import howdah.engine.pass.MapOnlyPass;
import howdah.engine.pass.Task;
import howdah.engine.vector.BatchSink;
import java.util.List;

/** Writes a new row for each row, in their order. */
public final class ProjectPass extends MapOnlyPass {
  private static final long serialVersionUID = 1;

  private final ProjectStep projection;

  public ProjectPass(List<Expression> cells) {
    projection = new ProjectStep(cells);
  }

  @Override
  protected BatchSink map(Task task, BatchSink out) {
    return projection.before(out, task);
  }
}
