package howdah.engine.select;

import howdah.engine.expression.Evaluator;
import howdah.engine.expression.Expression;
import howdah.engine.pass.MapStep;
import howdah.engine.pass.Pass;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.SplitOrigin;
import howdah.engine.pass.Task;
import howdah.engine.row.Row;
import howdah.engine.row.RowSink;
import howdah.engine.shuffle.Shuffle;
import howdah.engine.value.Bytes;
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
  public int groupFields() {
    return 0;
  }

  @Override
  public MapStep map(SplitOrigin source, Task task, Shuffle shuffle) {
    throw new UnsupportedOperationException("It has no input");
  }

  @Override
  public ReduceStep reduce(Task task, RowSink out) {
    return new ReduceStep() {
      @Override
      public void accept(byte[] key, int keyLength, byte[] value, int valueLength) {}

      @Override
      public void finish() throws IOException {
        for (List<Expression> cells : rows) {
          out.write(Evaluator.project(Evaluator.allOf(cells), new Row(), new Bytes()));
        }
      }
    };
  }
}
