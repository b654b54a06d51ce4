package howdah.engine.expression;

import static howdah.engine.expression.ScalarFunction.Parameter.NUMBER;

import ch.obermuhlner.math.big.BigDecimalMath;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Powers and logarithms. What cannot be exact has at least twenty significant digits and twenty
 * places.
 */
final class PowerFunctions {
  private static final int DIGITS = 20;

  /** Computed beyond those that are kept, so that the last of those is right. */
  private static final int GUARD_DIGITS = 8;

  /**
   * The time for a power grows much faster than its digits. One that is smaller than so many places
   * is zero.
   */
  private static final int MOST_WHOLE_DIGITS = 1000;

  private static final MathContext ROUGH = new MathContext(17);

  static final List<ScalarFunction> ALL =
      Arrays.asList(
          inexact(
              "ln(x)",
              call -> rounded(call, digits -> BigDecimalMath.log(positive(call, 0), digits), 3),
              NUMBER),
          inexact("log(x)", call -> logarithm(call, BigDecimal.TEN, positive(call, 0)), NUMBER)
              .alsoCalled("log10"),
          inexact(
              "log(base, x)",
              call -> logarithm(call, positive(call, 0), positive(call, 1)),
              NUMBER,
              NUMBER),
          inexact("exp(x)", PowerFunctions::exponential, NUMBER),
          inexact("power(x, y)", PowerFunctions::power, NUMBER, NUMBER).alsoCalled("pow"));

  private PowerFunctions() {}

  private static ScalarFunction inexact(
      String usage, ScalarFunction.Body body, ScalarFunction.Parameter... parameters) {
    return new ScalarFunction(usage, parameters)
        .mayFail()
        .rounding()
        .gives(Type.DECIMAL)
        .computes(body);
  }

  private static BigDecimal positive(Call call, int argument) {
    if (call.value(argument).number().signum() <= 0) {
      throw new InvalidValueException(
          call.text(argument),
          "is not above zero, so it has no logarithm. To get null for zero, write nullif(x, 0).");
    }
    return call.number(argument).stripTrailingZeros();
  }

  private static Value logarithm(Call call, BigDecimal base, BigDecimal number) {
    if (base.compareTo(BigDecimal.ONE) == 0) {
      throw new InvalidValueException("1", "cannot be the base of a logarithm.");
    }
    return rounded(
        call,
        digits ->
            base.compareTo(BigDecimal.TEN) == 0
                ? BigDecimalMath.log10(number, digits)
                : BigDecimalMath.log(number, digits)
                    .divide(BigDecimalMath.log(base, digits), digits),
        3);
  }

  private static Value exponential(Call call) {
    BigDecimal exponent = call.number(0).stripTrailingZeros();
    return ofMagnitude(
        call,
        exponent.doubleValue() / Math.log(10),
        digits -> BigDecimalMath.exp(exponent, digits));
  }

  private static Value power(Call call) {
    BigDecimal base = call.number(0).stripTrailingZeros();
    BigDecimal exponent = call.number(1).stripTrailingZeros();
    boolean isWhole = exponent.scale() <= 0;
    if ((base.signum() == 0 && exponent.signum() < 0) || (base.signum() < 0 && !isWhole)) {
      throw new InvalidValueException(call.text(0), "has no power of " + call.text(1) + ".");
    } else if (base.signum() == 0) {
      return call.result.setNumber(exponent.signum() == 0 ? 1 : 0);
    } else if (isWhole
        && exponent.signum() >= 0
        && exponent.doubleValue() * (base.precision() + Math.abs(base.scale()))
            <= MOST_WHOLE_DIGITS) {
      return call.give(base.pow(exponent.intValue()));
    }
    boolean isNegative = base.signum() < 0 && exponent.toBigInteger().testBit(0);
    double magnitude = BigDecimalMath.log10(base.abs(), ROUGH).multiply(exponent).doubleValue();
    return ofMagnitude(
        call,
        magnitude,
        digits -> {
          // The exponent multiplies the error of the logarithm.
          MathContext finer = new MathContext(digits.getPrecision() + GUARD_DIGITS);
          BigDecimal power =
              BigDecimalMath.exp(
                  BigDecimalMath.log(base.abs(), finer).multiply(exponent, finer), digits);
          return isNegative ? power.negate() : power;
        });
  }

  /** {@code magnitude} is roughly the result's logarithm to the base ten. */
  private static Value ofMagnitude(
      Call call, double magnitude, Function<MathContext, BigDecimal> computing) {
    if (magnitude > MOST_WHOLE_DIGITS) {
      throw new InvalidValueException(
          call.text(call.size() - 1),
          "is an exponent that takes the result over the limit of "
              + MOST_WHOLE_DIGITS
              + " digits.");
    }
    return magnitude < -MOST_WHOLE_DIGITS
        ? call.result.setNumber(0)
        : rounded(call, computing, (int) Math.max(0, magnitude + 1));
  }

  private static Value rounded(
      Call call, Function<MathContext, BigDecimal> computing, int likelyWholeDigits) {
    BigDecimal result = computing.apply(new MathContext(likelyWholeDigits + DIGITS + GUARD_DIGITS));
    int wholeDigits = result.signum() == 0 ? 0 : result.precision() - result.scale();
    return wholeDigits > likelyWholeDigits + GUARD_DIGITS / 2
        ? rounded(call, computing, wholeDigits)
        : call.give(result.setScale(DIGITS + Math.max(0, -wholeDigits), RoundingMode.HALF_UP));
  }
}
