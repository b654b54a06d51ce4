package howdah.engine.join;

import howdah.engine.expression.Projection;
import howdah.engine.pass.Step;
import howdah.engine.pass.Task;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Joins rows with a second side that is in memory. */
final class LookupStep implements Step {
  private static final long serialVersionUID = 1;

  private final JoinRule rule;
  private final @Nullable PairOrder order;
  private final String table;

  LookupStep(JoinRule rule, @Nullable PairOrder order, String table) {
    this.rule = rule;
    this.order = order;
    this.table = table;
  }

  @Override
  public BatchSink before(BatchSink next, Task task) {
    Partners partners =
        task.held(table).indexed(Partners.class, rows -> Partners.of(rows, rule, order));
    Projection side = new Projection(rule.first.columns, task.rowLimit());
    Matching matching = new Matching(rule, order, task, next);
    return new Running(next) {
      @Override
      public void accept(Batch batch) throws IOException {
        side.apply(batch, rows -> matching.join(rows, partners));
      }

      @Override
      public void finish() throws IOException {
        matching.finish();
        super.finish();
      }
    };
  }
}
