package howdah.engine.expression;

import static howdah.engine.expression.ScalarFunction.Parameter.DATE;
import static howdah.engine.expression.ScalarFunction.Parameter.INTEGER;
import static howdah.engine.expression.ScalarFunction.Parameter.LITERAL;
import static howdah.engine.expression.ScalarFunction.Parameter.TEMPORAL;
import static howdah.engine.expression.ScalarFunction.Parameter.TEXT;
import static howdah.engine.value.TimeFormat.NANOS_PER_SECOND;

import howdah.engine.spelling.DateOrder;
import howdah.engine.spelling.DatePattern;
import howdah.engine.spelling.TimeText;
import howdah.engine.spelling.Zones;
import howdah.engine.value.TimeFormat;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Functions of dates and times. A {@code timestamptz} is taken in UTC. */
final class TimeFunctions {
  private static final String[] DAY_NAMES = {
    "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"
  };
  private static final String ZONE_ADVICE = "Name a zone such as 'Europe/Berlin', or 'UTC'.";

  static final List<ScalarFunction> ALL =
      Arrays.asList(
          field("year(d)", DATE, dateField(ChronoField.YEAR, 0)),
          field("month(d)", DATE, dateField(ChronoField.MONTH_OF_YEAR, 0)),
          field("day(d)", DATE, dateField(ChronoField.DAY_OF_MONTH, 0)),
          field("hour(t)", TEMPORAL, clockField(3600, 25, 0)),
          field("minute(t)", TEMPORAL, clockField(60, 60, 0)),
          field("second(t)", TEMPORAL, clockField(1, 60, 0)),
          new ScalarFunction("dayname(d)", DATE)
              .gives(Type.STRING)
              .computes(TimeFunctions::dayName),
          new ScalarFunction("make_date(year, month, day)", INTEGER, INTEGER, INTEGER)
              .mayFail()
              .gives(Type.DATE)
              .computes(TimeFunctions::makeDate),
          new ScalarFunction("datediff(to, from)", DATE, DATE)
              .gives(Type.INTEGER)
              .computes(
                  call ->
                      call.result.setNumber(
                          TimeFormat.epochDay(call.value(0)) - TimeFormat.epochDay(call.value(1)))),
          new ScalarFunction(
                  "extract(field from t)", LITERAL, ScalarFunction.Parameter.TIME_OR_INTERVAL)
              .alsoCalled("date_part")
              .gives(TimeFunctions::extractedType)
              .prepares(TimeFunctions::extract),
          new ScalarFunction("date_trunc('unit', t)", LITERAL, TEMPORAL)
              .gives(arguments -> arguments.get(1).type())
              .prepares(TimeFunctions::truncate),
          new ScalarFunction("date_add('unit', n, t)", LITERAL, INTEGER, TEMPORAL)
              .mayFail()
              .gives(TimeFunctions::shiftedType)
              .prepares(TimeFunctions::add),
          byDays("date_add(d, days)", 1),
          byDays("date_sub(d, days)", -1),
          new ScalarFunction("date_diff('unit', from, to)", LITERAL, TEMPORAL, TEMPORAL)
              .gives(Type.INTEGER)
              .prepares(TimeFunctions::difference),
          new ScalarFunction("timezone(zone, t)", TEXT, ScalarFunction.Parameter.MOMENT)
              .mayFail()
              .gives(TimeFunctions::typeInZone)
              .prepares(TimeFunctions::inZone),
          new ScalarFunction("parse_timestamp(s, 'pattern')", TEXT, LITERAL)
              .mayFail()
              .gives(arguments -> parsedType(new DatePattern(arguments.get(1).literal())))
              .prepares(TimeFunctions::parse));

  private TimeFunctions() {}

  private static ScalarFunction field(
      String usage, ScalarFunction.Parameter parameter, ScalarFunction.Body body) {
    return new ScalarFunction(usage, parameter).gives(Type.INTEGER).computes(body);
  }

  private static ScalarFunction.Body dateField(TemporalField field, int argument) {
    return call -> call.result.setNumber(TimeFormat.date(call.value(argument)).get(field));
  }

  /** Gives the seconds since midnight, divided by {@code seconds}, modulo {@code cycle}. */
  private static ScalarFunction.Body clockField(int seconds, int cycle, int argument) {
    return call ->
        call.result.setNumber(
            TimeFormat.nanoOfDay(call.value(argument)) / NANOS_PER_SECOND / seconds % cycle);
  }

  private static ScalarFunction byDays(String usage, int direction) {
    return new ScalarFunction(usage, DATE, INTEGER)
        .mayFail()
        .gives(Type.DATE)
        .computes(
            call ->
                timeResult(
                    call,
                    0,
                    TimeFormat.moment(call.value(0)).plusDays((long) direction * call.position(1)),
                    Type.DATE));
  }

  private static Value makeDate(Call call) {
    try {
      return timeResult(
          call,
          0,
          LocalDate.of(call.position(0), call.position(1), call.position(2)).atStartOfDay(),
          Type.DATE);
    } catch (DateTimeException e) {
      throw new InvalidValueException(
          call.text(0) + "-" + call.text(1) + "-" + call.text(2), "is no date.");
    }
  }

  private static Value dayName(Call call) {
    return call.result.setText(
        DAY_NAMES[TimeFormat.date(call.value(0)).getDayOfWeek().getValue() - 1]);
  }

  private static String fieldName(List<Expression> arguments) {
    return arguments.get(0).literal().toLowerCase(Locale.ROOT);
  }

  private static Type extractedType(List<Expression> arguments) {
    return fieldName(arguments).matches("second|epoch") ? Type.DECIMAL : Type.INTEGER;
  }

  private static ScalarFunction.Body extract(List<Expression> arguments) {
    String name = fieldName(arguments);
    if (arguments.get(1).type() == Type.INTERVAL) {
      return IntervalFunctions.extract(name);
    }
    switch (name) {
      case "hour":
        return clockField(3600, 25, 1);
      case "minute":
        return clockField(60, 60, 1);
      case "second":
        return call -> seconds(call, moment -> (long) moment.getSecond());
      case "epoch":
        return call -> seconds(call, moment -> moment.toEpochSecond(ZoneOffset.UTC));
      default:
        ScalarFunction.Body ofDate = extractFromDate(name);
        if (arguments.get(1).type() == Type.TIME) {
          throw new IllegalArgumentException("a time of day has no " + name + ".");
        }
        return ofDate;
    }
  }

  private static ScalarFunction.Body extractFromDate(String name) {
    switch (name) {
      case "year":
        return dateField(ChronoField.YEAR, 1);
      case "isoyear":
        return dateField(IsoFields.WEEK_BASED_YEAR, 1);
      case "quarter":
        return dateField(IsoFields.QUARTER_OF_YEAR, 1);
      case "month":
        return dateField(ChronoField.MONTH_OF_YEAR, 1);
      case "week":
        return dateField(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 1);
      case "day":
        return dateField(ChronoField.DAY_OF_MONTH, 1);
      case "doy":
        return dateField(ChronoField.DAY_OF_YEAR, 1);
      case "isodow":
        return dateField(ChronoField.DAY_OF_WEEK, 1);
      case "dow":
        return call ->
            call.result.setNumber(TimeFormat.date(call.value(1)).getDayOfWeek().getValue() % 7);
      default:
        throw new IllegalArgumentException(
            "the field must be year, isoyear, quarter, month, week, day, doy, dow, isodow, hour, minute, second or epoch.");
    }
  }

  /** The seconds that {@code whole} takes from argument 1, plus its fraction of a second. */
  private static Value seconds(Call call, Function<LocalDateTime, Long> whole) {
    LocalDateTime moment = TimeFormat.moment(call.value(1));
    call.result
        .setNumber()
        .set(
            BigDecimal.valueOf(whole.apply(moment))
                .add(BigDecimal.valueOf(moment.get(ChronoField.NANO_OF_SECOND), 9)));
    return call.result;
  }

  private static ScalarFunction.Body truncate(List<Expression> arguments) {
    Type type = arguments.get(1).type();
    CalendarUnit unit = CalendarUnit.of(arguments.get(0).literal(), type);
    return call -> timeResult(call, 1, unit.startOf(TimeFormat.moment(call.value(1))), type);
  }

  /** As in PostgreSQL, a date and an interval make a timestamp. */
  private static Type shiftedType(List<Expression> arguments) {
    Type type = arguments.get(2).type();
    return type == Type.DATE ? Type.TIMESTAMP : type;
  }

  private static ScalarFunction.Body add(List<Expression> arguments) {
    Type type = shiftedType(arguments);
    CalendarUnit unit = CalendarUnit.of(arguments.get(0).literal(), type);
    return call -> {
      try {
        long count = call.value(1).number().toBigDecimal().longValueExact();
        return timeResult(call, 2, unit.add(TimeFormat.moment(call.value(2)), count), type);
      } catch (ArithmeticException | DateTimeException e) {
        throw outOfRange(call, 2);
      }
    };
  }

  /** Counts the whole units that have passed, not the boundaries that were crossed. */
  private static ScalarFunction.Body difference(List<Expression> arguments) {
    Type from = arguments.get(1).type();
    Type to = arguments.get(2).type();
    if ((from == Type.TIME && to.hasDate()) || (to == Type.TIME && from.hasDate())) {
      throw new IllegalArgumentException("a time of day and a date do not mix.");
    }
    TemporalUnit unit = CalendarUnit.of(arguments.get(0).literal(), from).length();
    return call ->
        call.result.setNumber(
            TimeFormat.moment(call.value(1)).until(TimeFormat.moment(call.value(2)), unit));
  }

  private static Type typeInZone(List<Expression> arguments) {
    return arguments.get(1).type() == Type.TIMESTAMPTZ ? Type.TIMESTAMP : Type.TIMESTAMPTZ;
  }

  /** Converts an instant to the zone's local time, or a local time in the zone to an instant. */
  private static ScalarFunction.Body inZone(List<Expression> arguments) {
    Expression name = arguments.get(0);
    Type given = arguments.get(1).type();
    if (given == Type.DATE || given == Type.TIME) {
      throw new IllegalArgumentException(
          "only a timestamp has a time zone. For a date's midnight, write cast(d as timestamp).");
    }
    // Offsets are refused, since PostgreSQL counts them westwards here, against all other use.
    if (name.isLiteralText() && Zones.region(name.literal()) == null) {
      throw new IllegalArgumentException("there is no such time zone. " + ZONE_ADVICE);
    }
    return call -> {
      ZoneId zone = Zones.region(call.text(0));
      if (zone == null) {
        throw new InvalidValueException(call.text(0), "is not a time zone. " + ZONE_ADVICE);
      }
      LocalDateTime moment = TimeFormat.moment(call.value(1));
      LocalDateTime moved =
          given == Type.TIMESTAMP
              ? Zones.toUtc(moment, zone)
              : LocalDateTime.ofInstant(moment.toInstant(ZoneOffset.UTC), zone);
      return timeResult(call, 1, moved, typeInZone(arguments));
    };
  }

  private static Type parsedType(DatePattern pattern) {
    return pattern.type() == Type.DATE ? Type.TIMESTAMP : pattern.type();
  }

  private static ScalarFunction.Body parse(List<Expression> arguments) {
    String written = arguments.get(1).literal();
    DatePattern pattern = new DatePattern(written);
    Type type = parsedType(pattern);
    TimeText time = new TimeText();
    return call -> {
      if (!pattern.read(call.text(0), time) || !time.fits(type)) {
        throw new InvalidValueException(
            call.text(0), "does not fit parse_timestamp's pattern '" + written + "'.");
      }
      return time.as(type, DateOrder.DMY, call.result);
    };
  }

  /** Makes {@code moment} the result. An error quotes the argument at index {@code subject}. */
  private static Value timeResult(Call call, int subject, LocalDateTime moment, Type type) {
    if (type.hasDate() && !TimeFormat.canHold(moment)) {
      throw outOfRange(call, subject);
    }
    return TimeFormat.set(call.result, moment, type);
  }

  static InvalidValueException outOfRange(Call call, int subject) {
    return new InvalidValueException(call.text(subject), "is moved out of the years 1 to 9999.");
  }
}
