package howdah.engine.expression;

import static howdah.engine.expression.ScalarFunction.Parameter.NUMBER;
import static howdah.engine.expression.ScalarFunction.Parameter.POSITION;

import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;

/** Functions of a number. */
final class NumberFunctions {
  static final List<ScalarFunction> ALL =
      Arrays.asList(
          new ScalarFunction("abs(x)", NUMBER)
              .gives(NumberFunctions::sameType)
              .computes(NumberFunctions::abs),
          new ScalarFunction("round(x, places)", NUMBER, POSITION)
              .lastIsOptional()
              .gives(NumberFunctions::sameType)
              .computes(NumberFunctions::round),
          toWhole("floor(x)", RoundingMode.FLOOR),
          toWhole("ceil(x)", RoundingMode.CEILING).alsoCalled("ceiling"),
          new ScalarFunction("trunc(x, places)", NUMBER, POSITION)
              .lastIsOptional()
              .gives(NumberFunctions::sameType)
              .computes(NumberFunctions::truncate),
          new ScalarFunction("sign(x)", NUMBER)
              .gives(Type.INTEGER)
              .computes(call -> call.result.setNumber(call.value(0).number().signum())),
          new ScalarFunction("width_bucket(x, low, high, count)", NUMBER, NUMBER, NUMBER, POSITION)
              .mayFail()
              .gives(Type.INTEGER)
              .computes(NumberFunctions::bucket),
          new ScalarFunction("sqrt(x)", NUMBER)
              .mayFail()
              .rounding()
              .gives(Type.DECIMAL)
              .computes(NumberFunctions::squareRoot));

  private NumberFunctions() {}

  private static Type sameType(List<Expression> arguments) {
    return arguments.get(0).type() == Type.DECIMAL ? Type.DECIMAL : Type.INTEGER;
  }

  private static Value abs(Call call) {
    Decimal number = call.resultFrom(0);
    if (number.signum() < 0) {
      number.negate();
    }
    return call.result;
  }

  private static Value round(Call call) {
    call.resultFrom(0).round(call.size() > 1 ? call.position(1) : 0);
    return call.result;
  }

  private static Value truncate(Call call) {
    BigDecimal number = call.number(0);
    int places =
        Math.max(call.size() > 1 ? call.position(1) : 0, number.scale() - number.precision());
    return call.give(places < number.scale() ? number.setScale(places, RoundingMode.DOWN) : number);
  }

  /**
   * Bucket 0 lies before the first bound, and the one after {@code count} at or past the second.
   */
  private static Value bucket(Call call) {
    BigDecimal width = call.number(2).subtract(call.number(1));
    BigDecimal count = call.number(3);
    if (count.signum() <= 0 || width.signum() == 0) {
      throw new InvalidValueException(
          call.text(0), "has no bucket: the count must be above zero, and the bounds must differ.");
    }
    BigDecimal before =
        call.number(0)
            .subtract(call.number(1))
            .multiply(count)
            .divide(width, 0, RoundingMode.FLOOR);
    return call.give(before.min(count).add(BigDecimal.ONE).max(BigDecimal.ZERO));
  }

  private static ScalarFunction toWhole(String usage, RoundingMode direction) {
    return new ScalarFunction(usage, NUMBER)
        .gives(Type.INTEGER)
        .computes(
            call -> {
              Decimal number = call.resultFrom(0);
              number.set(number.toBigDecimal().setScale(0, direction));
              return call.result;
            });
  }

  private static Value squareRoot(Call call) {
    Decimal number = call.resultFrom(0);
    if (number.signum() < 0) {
      throw new InvalidValueException(call.text(0), "is negative, so it has no square root.");
    }
    number.squareRoot();
    return call.result;
  }
}
