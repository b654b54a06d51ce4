package howdah.engine.expression;

import static howdah.engine.expression.ScalarFunction.Parameter.INTERVAL;
import static howdah.engine.expression.ScalarFunction.Parameter.NUMBER;
import static howdah.engine.expression.ScalarFunction.Parameter.TEMPORAL;

import howdah.engine.value.IntervalFormat;
import howdah.engine.value.TimeFormat;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;

/**
 * Functions between seconds, intervals and times. The names that are symbols are what operators
 * become.
 */
final class IntervalFunctions {
  /** PostgreSQL's, to which a product or a quotient is rounded. */
  private static final int PLACES = 6;

  private static final BigDecimal DAY = BigDecimal.valueOf(TimeFormat.SECONDS_PER_DAY);
  private static final BigDecimal FIRST_SECOND =
      BigDecimal.valueOf(TimeFormat.FIRST_DAY).multiply(DAY);
  private static final BigDecimal END_SECOND =
      BigDecimal.valueOf(TimeFormat.LAST_DAY + 1).multiply(DAY);
  private static final List<String> FIELDS = Arrays.asList("day", "hour", "minute", "second");

  static final List<ScalarFunction> ALL =
      Arrays.asList(
          new ScalarFunction("#seconds(n)", NUMBER)
              .gives(Type.INTERVAL)
              .computes(call -> call.give(call.number(0).setScale(PLACES, RoundingMode.HALF_EVEN))),
          new ScalarFunction("+(t, interval)", TEMPORAL, INTERVAL)
              .mayFail()
              .gives(arguments -> arguments.get(0).type())
              .prepares(IntervalFunctions::move),
          new ScalarFunction("to_timestamp(seconds)", NUMBER)
              .mayFail()
              .gives(Type.TIMESTAMPTZ)
              .computes(
                  call -> moment(call, call.number(0).setScale(PLACES, RoundingMode.HALF_UP))),
          new ScalarFunction("unix_timestamp(t)", ScalarFunction.Parameter.DATE)
              .gives(Type.INTEGER)
              .computes(
                  call ->
                      call.result.setNumber(
                          TimeFormat.moment(call.value(0)).toEpochSecond(ZoneOffset.UTC))));

  private IntervalFunctions() {}

  static ScalarFunction.Body extract(String field) {
    int part = FIELDS.indexOf(field);
    if (part < 0 && !field.equals("epoch")) {
      throw new IllegalArgumentException(
          "an interval's field must be day, hour, minute, second or epoch.");
    }
    return call ->
        call.give(part < 0 ? call.number(1) : IntervalFormat.partsOf(call.number(1))[part]);
  }

  /** The time is no date. A time of day goes round the clock. */
  private static ScalarFunction.Body move(List<Expression> arguments) {
    boolean isClock = arguments.get(0).type() == Type.TIME;
    return call -> {
      BigDecimal moved = call.number(0).add(call.number(1));
      return isClock
          ? seconds(call, moved.subtract(moved.divide(DAY, 0, RoundingMode.FLOOR).multiply(DAY)))
          : moment(call, moved);
    };
  }

  /**
   * Makes the result the timestamp that lies so many seconds after 1970. An error quotes the first
   * argument.
   */
  static Value moment(Call call, BigDecimal seconds) {
    if (seconds.compareTo(FIRST_SECOND) < 0 || seconds.compareTo(END_SECOND) >= 0) {
      throw TimeFunctions.outOfRange(call, 0);
    }
    return seconds(call, seconds);
  }

  private static Value seconds(Call call, BigDecimal seconds) {
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    TimeFormat.setSeconds(
        call.result.setNumber(Type.TIMESTAMP),
        whole.longValue(),
        seconds.subtract(whole).movePointRight(9).longValue());
    return call.result;
  }
}
