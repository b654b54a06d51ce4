package howdah.engine.expression;

import howdah.engine.vector.Batch;
import howdah.engine.vector.Positions;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Finds the rows that meet all of some conditions. For one thread. */
public final class RowFilter {
  private final TextBudget budget;
  private final Evaluator[] conditions;

  /** A condition sees no row that an earlier one drops. */
  public RowFilter(List<Expression> conditions, int rowLimit) {
    budget = new TextBudget(conditions, rowLimit);
    this.conditions = new Compiler(budget).allOf(conditions);
  }

  /** Writes the numbers of the rows that pass into {@code rows}, and returns how many they are. */
  public int select(Batch batch, int[] rows) throws IOException {
    int[] count = {0};
    budget.run(
        batch,
        this::passing,
        (from, passing) -> {
          for (int i = 0; i < passing.length; i++) {
            rows[count[0] + i] = from + passing[i];
          }
          count[0] += passing.length;
        });
    return count[0];
  }

  private int[] passing(Batch batch) {
    int[] rows = Positions.between(0, batch.size);
    int count = batch.size;
    for (int i = 0; i < conditions.length && count > 0; i++) {
      long[] holds = Logic.holds(conditions[i].evaluate(batch.keep(rows, count)));
      int[] kept = new int[count];
      count = keep(rows, holds, kept);
      rows = kept;
    }
    return Arrays.copyOf(rows, count);
  }

  /** It has no branch, since no processor can foresee which rows pass. */
  private static int keep(int[] rows, long[] holds, int[] kept) {
    int count = 0;
    for (int i = 0; i < kept.length; i++) {
      kept[count] = rows[i];
      count += (int) holds[i];
    }
    return count;
  }
}
