package howdah.engine.expression;

import howdah.engine.row.Row;
import howdah.engine.value.Value;
import java.util.function.IntPredicate;

/** Comparisons and choices in SQL's logic of true, false and unknown. */
@SuppressWarnings("ReferenceEquality") // A comparison gives one of three constants.
final class Logic {
  private static final Value TRUE = new Value().setText("true");
  private static final Value FALSE = new Value().setText("false");
  private static final Value UNKNOWN = new Value();

  private Logic() {}

  static Value of(boolean truth) {
    return truth ? TRUE : FALSE;
  }

  static boolean isTrue(Value truth) {
    return !truth.isNull() && truth.bytes()[truth.start()] == 't';
  }

  static Evaluator compile(Expression expression, Evaluator[] arguments) {
    boolean numeric = expression.hasNumbers();
    Evaluator first = arguments[0];
    switch (expression.operator()) {
      case EQUAL:
        return comparison(arguments, numeric, order -> order == 0);
      case NOT_EQUAL:
        return comparison(arguments, numeric, order -> order != 0);
      case NOT_DISTINCT:
        return row -> of(same(first.evaluate(row), arguments[1].evaluate(row), numeric));
      case LESS:
        return comparison(arguments, numeric, order -> order < 0);
      case LESS_OR_EQUAL:
        return comparison(arguments, numeric, order -> order <= 0);
      case GREATER:
        return comparison(arguments, numeric, order -> order > 0);
      case GREATER_OR_EQUAL:
        return comparison(arguments, numeric, order -> order >= 0);
      case BETWEEN:
        return row -> between(arguments, numeric, row);
      case IN:
        return row -> in(arguments, numeric, row);
      case AND:
        return row -> connect(arguments, false, row);
      case OR:
        return row -> connect(arguments, true, row);
      case NOT:
        return row -> not(first.evaluate(row));
      case IS_NULL:
        return row -> of(first.evaluate(row).isNull());
      case IS_TRUE:
        return row -> of(first.holds(row));
      case CASE:
        return row -> choose(arguments, row);
      case CASE_OF:
        boolean numericSubject = expression.arguments().get(0).type().isNumber();
        return row -> chooseByValue(arguments, numericSubject, row);
      case ONLY:
        return row -> only(first.evaluate(row), arguments[1].evaluate(row));
      default:
        throw new IllegalArgumentException("Unknown operator " + expression.operator());
    }
  }

  private static Evaluator comparison(Evaluator[] sides, boolean numeric, IntPredicate test) {
    Evaluator left = sides[0];
    Evaluator right = sides[1];
    return row -> compare(left.evaluate(row), right.evaluate(row), numeric, test);
  }

  private static Value compare(Value left, Value right, boolean numeric, IntPredicate test) {
    return left.isNull() || right.isNull() ? UNKNOWN : of(test.test(left.compare(right, numeric)));
  }

  private static boolean same(Value left, Value right, boolean numeric) {
    return (left.isNull() || right.isNull())
        ? left.isNull() == right.isNull()
        : left.compare(right, numeric) == 0;
  }

  private static Value only(Value value, Value rows) {
    if (rows.number().toSaturatedInt() > 1) {
      throw new InvalidValueException(
          value.isNull() ? "null" : value.text(),
          "is in one of "
              + rows.text()
              + " rows that a subquery gave where a single value is needed. Give it an aggregate, or limit 1.");
    }
    return value;
  }

  private static Value between(Evaluator[] arguments, boolean numeric, Row row) {
    Value subject = arguments[0].evaluate(row);
    Value above = compare(subject, arguments[1].evaluate(row), numeric, order -> order >= 0);
    Value below = compare(subject, arguments[2].evaluate(row), numeric, order -> order <= 0);
    return above == TRUE || below == FALSE ? below : above;
  }

  private static Value in(Evaluator[] arguments, boolean numeric, Row row) {
    Value subject = arguments[0].evaluate(row);
    Value otherwise = FALSE;
    for (int i = 1; i < arguments.length; i++) {
      Value equal = compare(subject, arguments[i].evaluate(row), numeric, order -> order == 0);
      if (equal == TRUE) {
        return TRUE;
      }
      otherwise = equal == UNKNOWN ? UNKNOWN : otherwise;
    }
    return otherwise;
  }

  /** {@code and} is decided by one false, {@code or} by one true. */
  private static Value connect(Evaluator[] conditions, boolean decisive, Row row) {
    Value otherwise = of(!decisive);
    for (Evaluator condition : conditions) {
      Value truth = condition.evaluate(row);
      if (truth.isNull()) {
        otherwise = UNKNOWN;
      } else if (isTrue(truth) == decisive) {
        return of(decisive);
      }
    }
    return otherwise;
  }

  private static Value not(Value truth) {
    return truth.isNull() ? UNKNOWN : of(!isTrue(truth));
  }

  private static Value choose(Evaluator[] arguments, Row row) {
    int last = arguments.length - 1;
    for (int i = 0; i < last; i += 2) {
      if (arguments[i].holds(row)) {
        return arguments[i + 1].evaluate(row);
      }
    }
    return arguments[last].evaluate(row);
  }

  private static Value chooseByValue(Evaluator[] arguments, boolean numeric, Row row) {
    Value subject = arguments[0].evaluate(row);
    int last = arguments.length - 1;
    for (int i = 1; i < last; i += 2) {
      if (compare(subject, arguments[i].evaluate(row), numeric, order -> order == 0) == TRUE) {
        return arguments[i + 1].evaluate(row);
      }
    }
    return arguments[last].evaluate(row);
  }
}
