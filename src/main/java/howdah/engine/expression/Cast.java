package howdah.engine.expression;

import howdah.engine.spelling.BooleanText;
import howdah.engine.spelling.DateOrder;
import howdah.engine.spelling.IntervalText;
import howdah.engine.spelling.TimeText;
import howdah.engine.value.Decimal;
import howdah.engine.value.TimeFormat;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives a value another type, as PostgreSQL does with its time zone set to UTC. */
public final class Cast implements ScalarFunction.Body {
  private static final int MOST_DIGITS = 200;

  private final Type from;
  private final Type to;
  private final boolean orNull;
  private final Value result = new Value();
  private final TimeText time = TimeText.ofMoments();

  private Cast(Expression cast) {
    from = cast.arguments().get(0).type();
    to = cast.type();
    orNull = cast.operator() == Operator.TRY_CAST;
  }

  static Evaluator compile(Expression cast, Compiler compiler) {
    Expression argument = cast.arguments().get(0);
    Type from = argument.type();
    Type to = cast.type();
    if (from == to || from == Type.NULL || (from.isHeldAs(to) && to != Type.INTEGER)) {
      return compiler.compile(argument);
    } else if (from == Type.DATE && to.hasDate()) {
      // A date is cast wherever it is compared with a date plus an interval, so this must be quick.
      return compiler.compile(
          Expression.of(
              Operator.MULTIPLY,
              to,
              Arrays.asList(argument, Expression.integer(TimeFormat.SECONDS_PER_DAY))));
    }
    return new Call(cast, new Cast(cast), compiler, false);
  }

  /** Whether at least some values of type {@code from} can be cast to type {@code to}. */
  public static boolean exists(Type from, Type to) {
    return from == to
        || from == Type.NULL
        || from == Type.STRING
        || to == Type.STRING
        || (from.isNumber() && to.isNumber())
        || (from == Type.TIME && to == Type.INTERVAL)
        || (from == Type.BOOLEAN && to == Type.INTEGER)
        || (from == Type.INTEGER && to == Type.BOOLEAN)
        || (from.hasDate() && to.isTemporal() && !(from == Type.DATE && to == Type.TIME));
  }

  /**
   * Respells a user's {@code text} as Howdah spells values, or returns null if it is no value of
   * {@code type}, which must not be string. Unlike a cast, this never cuts a timestamp to a date or
   * time.
   */
  public static @Nullable String literal(String text, Type type) {
    if (type == Type.BOOLEAN) {
      return BooleanText.read(text.trim());
    } else if (type == Type.INTERVAL) {
      return IntervalText.spelling(text);
    } else if (type.isNumber()) {
      BigDecimal number = numberIn(text.trim(), type);
      return number == null ? null : number.toPlainString();
    }
    TimeText time = TimeText.ofMoments();
    if (!readsOneWay(text.trim(), time) || !time.fits(type)) {
      return null;
    }
    return time.as(type, DateOrder.DMY, new Value()).text();
  }

  /** An integer may have neither a point nor an exponent. */
  private static @Nullable BigDecimal numberIn(String text, Type type) {
    boolean mayFit =
        type != Type.INTEGER || text.chars().noneMatch(c -> c == '.' || c == 'e' || c == 'E');
    return mayFit ? Decimal.read(text, MOST_DIGITS) : null;
  }

  /** The type of the date or time that a user typed. Any other text is taken for a bad date. */
  public static Type typeOfTime(String text) {
    TimeText time = TimeText.ofMoments();
    return readsOneWay(text.trim(), time) ? time.type() : Type.DATE;
  }

  /** Reads an unambiguous time. A lone value has no column to show its century, order or zone. */
  private static boolean readsOneWay(String text, TimeText time) {
    return time.read(text.toCharArray(), 0, text.length())
        && !time.orderIsOpen()
        && !time.hasShortYear()
        && time.zone() != TimeText.Zone.NAME;
  }

  @Override
  public Value apply(Call call) {
    Value value = call.value(0);
    if (from != Type.STRING) {
      return convert(value);
    }
    Value parsed = parse(value.text().trim());
    if (parsed == null && !orNull) {
      throw new InvalidValueException(
          value.text(),
          "cannot be cast to "
              + to.spelling()
              + (to == Type.INTERVAL ? ", which has no months" : "")
              + ". To get null for such values, use try_cast"
              + (to.isTemporal() ? "; to give their spelling, parse_timestamp." : "."));
    }
    return parsed == null ? result.setNull() : parsed;
  }

  private Value convert(Value value) {
    switch (to) {
      case STRING:
        return from.shown(value, result);
      case BOOLEAN:
        return result.setTruth(value.number().signum() != 0);

      case INTERVAL:
        result.setNumber(to).set(value.number());
        return result;
      case INTEGER:
        Decimal number = result.setNumber();
        number.set(value.number());
        number.round(0);
        return result;
      default:
        return TimeFormat.set(result, TimeFormat.moment(value), to);
    }
  }

  private @Nullable Value parse(String text) {
    if (to == Type.BOOLEAN) {
      String truth = BooleanText.read(text);
      return truth == null ? null : result.setTruth(truth.equals("true"));
    }
    if (to == Type.INTERVAL) {
      String spelling = IntervalText.spelling(text);
      return spelling == null ? null : result.setText(spelling);
    }
    if (to.isNumber()) {
      BigDecimal number = numberIn(text, to);
      if (number == null) {
        return null;
      }
      result.setNumber().set(number);
      return result;
    }
    if (!readsOneWay(text, time) || !exists(time.type(), to)) {
      return null;
    }
    return time.as(to, DateOrder.DMY, result);
  }
}
