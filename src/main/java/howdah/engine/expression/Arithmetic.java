package howdah.engine.expression;

import howdah.engine.row.Row;
import howdah.engine.value.Decimal;
import howdah.engine.value.Value;

/** Exact arithmetic. Any null, or a division by zero, gives null. */
final class Arithmetic implements Evaluator {
  /** Each product can double a number's length, so a short statement could compute for days. */
  private static final int MOST_DIGITS = 10_000;

  private final Operator operator;
  private final Evaluator[] arguments;
  private final boolean divides;
  private final Value result = new Value();

  Arithmetic(Operator operator, Evaluator[] arguments) {
    this.operator = operator;
    this.arguments = arguments;
    divides = operator == Operator.DIVIDE || operator == Operator.REMAINDER;
  }

  @Override
  public Value evaluate(Row row) {
    Value first = arguments[0].evaluate(row);
    if (first.isNull()) {
      return first;
    }
    Decimal number = result.setNumber();
    number.set(first.number());
    if (operator == Operator.NEGATE) {
      number.negate();
    }
    for (int i = 1; i < arguments.length; i++) {
      Value next = arguments[i].evaluate(row);
      if (next.isNull() || (divides && next.number().signum() == 0)) {
        return result.setNull();
      }
      apply(number, next.number());
      if (number.isLongerThan(MOST_DIGITS)) {
        throw new InvalidValueException(
            result.text(), "is a number over the limit of " + MOST_DIGITS + " digits.");
      }
    }
    return result;
  }

  private void apply(Decimal number, Decimal operand) {
    switch (operator) {
      case ADD:
        number.add(operand);
        break;
      case MULTIPLY:
        number.multiply(operand);
        break;
      case DIVIDE:
        number.divide(operand);
        break;
      case REMAINDER:
        number.remainder(operand);
        break;
      default:
        throw new IllegalArgumentException(operator + " takes one argument");
    }
  }
}
