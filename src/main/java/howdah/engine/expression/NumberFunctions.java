package howdah.engine.expression;

import static howdah.engine.expression.ScalarFunction.Parameter.NUMBER;
import static howdah.engine.expression.ScalarFunction.Parameter.POSITION;

import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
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
          toWhole("ceil(x)", RoundingMode.CEILING),
          toWhole("ceiling(x)", RoundingMode.CEILING),
          new ScalarFunction("sqrt(x)", NUMBER)
              .mayFail()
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
