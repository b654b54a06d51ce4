package howdah.mapreduce.select;

import howdah.mapreduce.expression.Evaluator;
import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.pass.MapStep;
import howdah.mapreduce.pass.Pass;
import howdah.mapreduce.pass.ReduceStep;
import howdah.mapreduce.pass.SplitOrigin;
import howdah.mapreduce.pass.Task;
import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.row.Row;
import howdah.mapreduce.row.RowSink;
import howdah.mapreduce.shuffle.Shuffle;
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
