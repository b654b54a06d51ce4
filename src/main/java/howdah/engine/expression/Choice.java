package howdah.engine.expression;

import howdah.engine.vector.Batch;
import howdah.engine.vector.Positions;
import howdah.engine.vector.Vector;
import howdah.engine.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Gives each row the value of the first branch that takes it. No later branch sees the row. */
final class Choice implements Evaluator {
  /**
   * One for each branch but the last. Without any, a branch takes the rows where it has a value.
   */
  private final List<Evaluator> conditions;

  private final List<Evaluator> values;
  private final TextBudget budget;

  private Choice(List<Evaluator> conditions, List<Evaluator> values, TextBudget budget) {
    this.conditions = conditions;
    this.values = values;
    this.budget = budget;
  }

  static Evaluator coalesce(Expression call, Compiler compiler) {
    return new Choice(
        Collections.emptyList(), Arrays.asList(compiler.allOf(call.arguments())), compiler.budget);
  }

  static Evaluator ofCase(Expression expression, Compiler compiler) {
    Evaluator[] arguments = compiler.allOf(expression.arguments());
    boolean hasSubject = expression.operator() == Operator.CASE_OF;
    List<Evaluator> conditions = new ArrayList<>();
    List<Evaluator> values = new ArrayList<>();
    for (int i = hasSubject ? 1 : 0; i < arguments.length - 1; i += 2) {
      conditions.add(hasSubject ? Logic.equalsLastColumn(arguments[i]) : arguments[i]);
      values.add(arguments[i + 1]);
    }
    values.add(arguments[arguments.length - 1]);
    Choice choice = new Choice(conditions, values, compiler.budget);
    return hasSubject
        ? batch -> choice.evaluate(batch.beside(arguments[0].evaluate(batch)))
        : choice;
  }

  @Override
  public Vector evaluate(Batch batch) {
    VectorBuilder chosen = new VectorBuilder(batch.size);
    int[] places = new int[batch.size];
    int[] open = Positions.between(0, batch.size);
    int count = batch.size;
    for (int branch = 0; count > 0; branch++) {
      long spentBefore = budget.spent();
      Batch rest = batch.keep(open, count);
      boolean isLast = branch == values.size() - 1;
      Vector early = isLast || conditions.isEmpty() ? values.get(branch).evaluate(rest) : null;
      long[] takes =
          isLast
              ? null
              : Logic.holds(
                  early == null
                      ? conditions.get(branch).evaluate(rest)
                      : Logic.not(Logic.isNull(early)));
      int[] taken = new int[count];
      int[] left = new int[count];
      int took = 0;
      for (int i = 0; i < count; i++) {
        places[open[i]] = chosen.size() + took;
        taken[took] = i;
        left[i - took] = open[i];
        took += takes == null ? 1 : (int) takes[i];
      }
      if (took > 0) {
        Vector value =
            early == null
                ? values.get(branch).evaluate(rest.keep(taken, took))
                : took == count ? early : early.select(taken, took);
        if (took == batch.size) {
          return value;
        }
        budget.refund(budget.spent() - spentBefore);
        budget.spend(value.bytes());
        chosen.append(value);
      }
      open = left;
      count -= took;
    }
    return chosen.build().select(places, batch.size);
  }
}
