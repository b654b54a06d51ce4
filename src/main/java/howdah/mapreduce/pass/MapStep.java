package howdah.mapreduce.pass;

import howdah.mapreduce.expression.Evaluator;
import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.row.Row;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A mapper's work on the rows of one split. */
public interface MapStep {
  void accept(Row row) throws IOException;

  /** Whether no further row of the split could change what the step sends. */
  default boolean hasEnough() {
    return false;
  }

  /** Sends what is still held. */
  default void finish() throws IOException {}

  /** This step, given only the rows for which the condition holds. */
  default MapStep where(@Nullable Expression condition, Task task) {
    if (condition == null) {
      return this;
    }
    Evaluator test = Evaluator.of(condition);
    MapStep next = this;
    return new MapStep() {
      @Override
      public void accept(Row row) throws IOException {
        if (test.holds(row)) {
          next.accept(row);
        } else {
          task.count(Count.FILTERED);
        }
      }

      @Override
      public boolean hasEnough() {
        return next.hasEnough();
      }

      @Override
      public void finish() throws IOException {
        next.finish();
      }
    };
  }
}
