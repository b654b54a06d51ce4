package howdah.engine.expression;

import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Nulls;
import howdah.engine.vector.Vector;
import java.util.List;

/** Makes the {@link Evaluator}s of expressions that share a budget. */
final class Compiler {
  final TextBudget budget;

  /** Whether the expression in hand is part of one that runs {@link OncePerEntry}. */
  private boolean isPerEntry;

  private int perEntry;

  Compiler(TextBudget budget) {
    this.budget = budget;
  }

  Evaluator[] allOf(List<Expression> expressions) {
    return expressions.stream().map(this::compile).toArray(Evaluator[]::new);
  }

  Evaluator compile(Expression expression) {
    if (expression.isColumn()) {
      int index = expression.index();
      return batch -> batch.column(index);
    } else if (expression.isConstant()) {
      return once(operation(expression));
    }
    int column = isPerEntry ? -1 : onlyStringIn(expression);
    if (column < 0) {
      return operation(expression);
    }
    isPerEntry = true;
    Evaluator operation = operation(expression);
    isPerEntry = false;
    perEntry++;
    return new OncePerEntry(
        column, operation, () -> Math.min(Batch.MOST_BYTES, 2 * Batch.MOST_BYTES / perEntry));
  }

  /** A constant is computed when a row first needs it. */
  private static Evaluator once(Evaluator constant) {
    Vector[] value = new Vector[1];
    return batch -> {
      if (value[0] == null) {
        value[0] = constant.evaluate(Batch.ONE_ROW);
      }
      return value[0].repeat(batch.size);
    };
  }

  /** The column that the expression reads, if that is one column of strings, or else -1. */
  private static int onlyStringIn(Expression expression) {
    int only = expression.isColumn() && expression.type() == Type.STRING ? expression.index() : -1;
    for (Expression argument : expression.arguments()) {
      if (!argument.isConstant()) {
        int column = onlyStringIn(argument);
        if (column < 0 || (only >= 0 && only != column)) {
          return -1;
        }
        only = column;
      }
    }
    return only;
  }

  private Evaluator operation(Expression expression) {
    switch (expression.operator()) {
      case LITERAL:
        String text = expression.text();
        return batch ->
            text == null ? new Nulls(1) : Vector.of(expression.type(), new Value().setText(text));
      case ADD:
      case MULTIPLY:
      case DIVIDE:
      case REMAINDER:
      case NEGATE:
        return new Arithmetic(expression, allOf(expression.arguments()));
      case CAST:
      case TRY_CAST:
        return Cast.compile(expression, this);
      case CALL:
        return expression.function().compile(expression, this);
      case CASE:
      case CASE_OF:
        return Choice.ofCase(expression, this);
      default:
        return Logic.compile(expression, this);
    }
  }
}
