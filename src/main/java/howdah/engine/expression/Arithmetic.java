package howdah.engine.expression;

import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Longs;
import howdah.engine.vector.Vector;
import howdah.engine.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/** Exact arithmetic. Any null, or a division by zero, gives null. */
final class Arithmetic implements Evaluator {
  /** Each product can double a number's length, so a short statement could compute for days. */
  static final int MOST_DIGITS = 10_000;

  private final Operator operator;
  private final Type type;
  private final Evaluator[] arguments;
  private final boolean canFail;
  private final @Nullable Place place;

  Arithmetic(Expression expression, Evaluator[] arguments) {
    operator = expression.operator();
    type = expression.type();
    canFail = expression.canFail();
    place = expression.place();
    this.arguments = arguments;
  }

  @Override
  public Vector evaluate(Batch batch) {
    Vector result = arguments[0].evaluate(batch);
    if (operator == Operator.NEGATE) {
      return apply(result, result);
    }
    for (int i = 1; i < arguments.length; i++) {
      result =
          apply(
              result,
              canFail ? arguments[i].evaluateBeside(result, batch) : arguments[i].evaluate(batch));
    }
    return result;
  }

  private Vector apply(Vector a, Vector b) {
    Vector quick = a instanceof Longs && b instanceof Longs ? onLongs((Longs) a, (Longs) b) : null;
    return quick != null ? quick : byValue(a, b);
  }

  /** Null if a result might not fit a long, or the operator has no loop of its own. */
  private @Nullable Longs onLongs(Longs a, Longs b) {
    if (operator == Operator.ADD) {
      int scale = Math.max(a.scale, b.scale);
      Longs left = a.atScale(scale);
      Longs right = b.atScale(scale);
      return left == null || right == null ? null : add(left, right);
    } else if (operator == Operator.MULTIPLY) {
      return a.scale + b.scale <= Decimal.LONG_DIGITS && a.bits() + b.bits() < Long.SIZE - 1
          ? multiply(a, b)
          : null;
    }
    return operator == Operator.NEGATE ? negate(a) : null;
  }

  private @Nullable Longs add(Longs a, Longs b) {
    long[] sums = new long[a.size];
    long overflows = 0;
    for (int row = 0; row < sums.length; row++) {
      long sum = a.values[row] + b.values[row];
      overflows |= (a.values[row] ^ sum) & (b.values[row] ^ sum);
      sums[row] = sum;
    }
    return overflows < 0
        ? null
        : new Longs(type, sums, a.scale, a.size, Vector.nullsOfEither(a, b));
  }

  private Longs multiply(Longs a, Longs b) {
    long[] products = new long[a.size];
    for (int row = 0; row < products.length; row++) {
      products[row] = a.values[row] * b.values[row];
    }
    return new Longs(type, products, a.scale + b.scale, a.size, Vector.nullsOfEither(a, b));
  }

  private @Nullable Longs negate(Longs a) {
    long[] negated = new long[a.size];
    long overflows = 0;
    for (int row = 0; row < negated.length; row++) {
      negated[row] = -a.values[row];
      overflows |= negated[row] & a.values[row];
    }
    return overflows < 0 ? null : new Longs(type, negated, a.scale, a.size, a.nulls);
  }

  private Vector byValue(Vector a, Vector b) {
    boolean divides = operator == Operator.DIVIDE || operator == Operator.REMAINDER;
    VectorBuilder results = new VectorBuilder(a.size);
    Value result = new Value();
    Value operand = new Value();
    for (int row = 0; row < a.size; row++) {
      if (a.isNull(row)
          || b.get(row, operand).isNull()
          || (divides && operand.number().signum() == 0)) {
        results.appendNulls(1);
        continue;
      }
      apply(a.get(row, result).number(), operand.number());
      if (result.number().isLongerThan(MOST_DIGITS)) {
        throw new InvalidValueException(
                result.text(), "is a number over the limit of " + MOST_DIGITS + " digits.")
            .at(place);
      }
      results.append(type, result);
    }
    return results.build();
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
        number.negate();
    }
  }
}
