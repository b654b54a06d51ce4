package howdah.engine.expression;

import static java.util.Objects.requireNonNull;

import howdah.engine.row.Row;
import howdah.engine.row.RowFormat;
import howdah.engine.value.Bytes;
import howdah.engine.value.Value;
import java.util.List;

/**
 * An expression made ready to run, for one thread. Each node owns the value that it returns and
 * reuses it for the next row, so a caller reads a result but neither keeps nor changes it.
 */
public interface Evaluator {
  Value evaluate(Row row);

  /** Compiles an expression. A constant part is computed once, when a row first needs it. */
  static Evaluator of(Expression expression) {
    Evaluator each = forEachRow(expression);
    if (!expression.isConstant() || expression.arguments().isEmpty()) {
      return each;
    }
    Value[] once = new Value[1];
    return row -> {
      if (once[0] == null) {
        once[0] = each.evaluate(row);
      }
      return once[0];
    };
  }

  static Evaluator forEachRow(Expression expression) {
    Evaluator[] arguments = allOf(expression.arguments());
    Value result = new Value();
    switch (expression.operator()) {
      case COLUMN:
        int index = expression.index();
        return row -> row.read(index, result);
      case LITERAL:
        String text = expression.text();
        Value constant = text == null ? result : result.setText(text);
        return row -> constant;
      case ADD:
      case MULTIPLY:
      case DIVIDE:
      case REMAINDER:
      case NEGATE:
        return new Arithmetic(expression.operator(), arguments);
      case CAST:
      case TRY_CAST:
        return expression.type() == expression.arguments().get(0).type()
            ? arguments[0]
            : new Cast(expression, arguments[0]);
      case CALL:
        return requireNonNull(ScalarFunctions.named(requireNonNull(expression.text())))
            .compile(expression, arguments);
      default:
        return Logic.compile(expression, arguments);
    }
  }

  static Evaluator[] allOf(List<Expression> expressions) {
    Evaluator[] evaluators = new Evaluator[expressions.size()];
    for (int i = 0; i < evaluators.length; i++) {
      evaluators[i] = of(expressions.get(i));
    }
    return evaluators;
  }

  /** Whether a condition holds; as in SQL, an unknown one does not. */
  default boolean holds(Row row) {
    return Logic.isTrue(evaluate(row));
  }

  /** Tests conditions in turn, as far as the first that does not hold. */
  static boolean allHold(Evaluator[] conditions, Row row) {
    for (Evaluator condition : conditions) {
      if (!condition.holds(row)) {
        return false;
      }
    }
    return true;
  }

  /** Writes the results of several expressions as a whole row. */
  static Bytes project(Evaluator[] columns, Row row, Bytes into) {
    into.clear();
    for (Evaluator column : columns) {
      RowFormat.appendCell(into, column.evaluate(row));
    }
    return RowFormat.endRow(into);
  }
}
