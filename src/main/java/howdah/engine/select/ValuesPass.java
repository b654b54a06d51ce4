package howdah.engine.select;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Projection;
import howdah.engine.pass.Distribution;
import howdah.engine.pass.Pass;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.Shuffle;
import howdah.engine.pass.SplitOrigin;
import howdah.engine.pass.Task;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads nothing, and writes the rows that a statement spells out. */
public final class ValuesPass implements Pass {
  private static final long serialVersionUID = 1;

  private final List<List<Expression>> rows = new ArrayList<>();

  public ValuesPass(List<List<Expression>> rows) {
    rows.forEach(row -> this.rows.add(new ArrayList<>(row)));
  }

  @Override
  public Distribution distribution() {
    return Distribution.SINGLE;
  }

  @Override
  public BatchSink map(SplitOrigin source, Task task, Shuffle shuffle) {
    throw new UnsupportedOperationException("It has no input");
  }

  @Override
  public ReduceStep reduce(Task task, BatchSink out) {
    return new ReduceStep() {
      @Override
      public void accept(int stream, Batch batch) {}

      @Override
      public void finish() throws IOException {
        for (List<Expression> cells : rows) {
          new Projection(cells, task.rowLimit()).apply(Batch.ONE_ROW, out);
        }
      }
    };
  }
}
