package howdah.engine.expression;

import howdah.engine.row.Row;
import howdah.engine.spelling.BooleanText;
import howdah.engine.spelling.DateOrder;
import howdah.engine.spelling.TimeText;
import howdah.engine.value.Bytes;
import howdah.engine.value.Decimal;
import howdah.engine.value.TimeFormat;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Gives a value another type, as PostgreSQL does with its time zone set to UTC. */
public final class Cast implements Evaluator {
  private static final int MOST_DIGITS = 200;

  private final Evaluator argument;
  private final Type from;
  private final Type to;
  private final boolean orNull;
  private final Value result = new Value();
  private final TimeText time = TimeText.ofMoments();

  Cast(Expression cast, Evaluator argument) {
    this.argument = argument;
    from = cast.arguments().get(0).type();
    to = cast.type();
    orNull = cast.operator() == Operator.TRY_CAST;
  }

  /** Whether at least some values of type {@code from} can be cast to type {@code to}. */
  public static boolean exists(Type from, Type to) {
    return from == to
        || from == Type.NULL
        || from == Type.STRING
        || to == Type.STRING
        || (from.isNumber() && to.isNumber())
        || (from == Type.BOOLEAN && to == Type.INTEGER)
        || (from == Type.INTEGER && to == Type.BOOLEAN)
        || (from.hasDate() && to.isTemporal() && !(from == Type.DATE && to == Type.TIME));
  }

  /**
   * Respells a user's {@code text} in the row format, or returns null if it is no value of {@code
   * type}, which must not be string. Unlike a cast, this never cuts a timestamp to a date or time.
   */
  public static @Nullable String literal(String text, Type type) {
    if (type == Type.BOOLEAN) {
      return BooleanText.read(text.trim());
    } else if (type.isNumber()) {
      BigDecimal number = numberIn(text.trim(), type);
      return number == null ? null : number.toPlainString();
    }
    TimeText time = TimeText.ofMoments();
    if (!readsOneWay(text.trim(), time) || !time.fits(type)) {
      return null;
    }
    Bytes spelling = new Bytes();
    time.spell(type, DateOrder.DMY, spelling);
    return new Value().setText(spelling).text();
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
  public Value evaluate(Row row) {
    Value value = argument.evaluate(row);
    if (value.isNull()) {
      return value;
    }
    if (from != Type.STRING) {
      return convert(value);
    }
    Value parsed = parse(value.text().trim());
    if (parsed == null && !orNull) {
      throw new InvalidValueException(
          value.text(),
          "cannot be cast to "
              + to.spelling()
              + ". To get null for such values, use try_cast"
              + (to.isTemporal() ? "; to give their spelling, parse_timestamp." : "."));
    }
    return parsed == null ? result.setNull() : parsed;
  }

  private Value convert(Value value) {
    switch (to) {
      case STRING:
        // A computed number has no text until it is asked for, and strings are compared as text.
        return from.isNumber()
            ? result.setText(value.bytes(), value.start(), value.end())
            : from.shown(value, result);
      case BOOLEAN:
        return Logic.of(value.number().signum() != 0);
      case DECIMAL:
        return value;
      case INTEGER:
        if (from == Type.BOOLEAN) {
          return result.setNumber(Logic.isTrue(value) ? 1 : 0);
        }
        Decimal number = result.setNumber();
        number.set(value.number());
        number.round(0);
        return result;
      default:
        return result.setText(TimeFormat.append(result.buffer(), TimeFormat.parse(value), to));
    }
  }

  private @Nullable Value parse(String text) {
    if (to == Type.BOOLEAN) {
      String truth = BooleanText.read(text);
      return truth == null ? null : Logic.of(truth.equals("true"));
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
    Bytes spelling = result.buffer();
    time.spell(to, DateOrder.DMY, spelling);
    return result.setText(spelling);
  }
}
