package howdah.engine.expression;

import howdah.engine.value.Decimal;
import howdah.engine.value.TimeFormat;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A call that gives any number of values for one row, as {@code unnest} does. */
public final class RowFunction implements Serializable {
  private static final long serialVersionUID = 1;

  public enum Kind {
    /** Of a list: its elements, which must be spelled as values of the type. */
    ELEMENTS,
    /**
     * Of a text and a separator that is not empty: the parts, without a list being made of them.
     */
    PARTS,

    /** Of a list: its elements as JSON. */
    JSON_ELEMENTS,
    /**
     * Of a start, an end and a step. Times step by an interval, and by a number of months before
     * that.
     */
    SERIES
  }

  /** The values for one row. */
  public interface Values {
    /** Returns false after the last, and must not be asked again then. */
    boolean next(Value into);
  }

  private final Kind kind;
  private final Type type;
  private final List<Expression> arguments;
  private final Place place;

  public RowFunction(Kind kind, Type type, List<Expression> arguments, Place place) {
    this.kind = kind;
    this.type = type;
    this.arguments = new ArrayList<>(arguments);
    this.place = place;
  }

  /** The type of its values. */
  public Type type() {
    return type;
  }

  public List<Expression> arguments() {
    return Collections.unmodifiableList(arguments);
  }

  public RowFunction map(UnaryOperator<Expression> change) {
    return new RowFunction(
        kind, type, arguments.stream().map(change).collect(Collectors.toList()), place);
  }

  /**
   * The batch has a column for each argument. If any of those is null in the row, there are no
   * values.
   */
  public Values valuesFor(Batch given, int row) {
    Value[] values = new Value[arguments.size()];
    Arrays.setAll(values, i -> given.column(i).get(row, new Value()));
    for (Value value : values) {
      if (value.isNull()) {
        return into -> false;
      }
    }
    if (kind == Kind.PARTS) {
      return parts(values[0], values[1]);
    }
    Values placeless =
        placed(
            () ->
                kind != Kind.SERIES
                    ? elements(values[0])
                    : type.isNumber() ? numbers(values) : times(values));
    return into -> placed(() -> placeless.next(into));
  }

  private <T> T placed(Supplier<T> work) {
    try {
      return work.get();
    } catch (InvalidValueException e) {
      throw e.at(place);
    }
  }

  private Values elements(Value list) {
    ListReader elements = new ListReader(list.text());
    return into -> {
      boolean found = elements.next(kind == Kind.JSON_ELEMENTS, into);
      if (found && type == Type.TIMESTAMPTZ && !into.isNull()) {
        into.setText(StringUtils.removeEnd(into.text(), "Z"));
      }
      return found;
    };
  }

  private static Values parts(Value text, Value separator) {
    int[] start = {text.start() == text.end() ? -1 : text.start()};
    return into -> {
      if (start[0] < 0) {
        return false;
      }
      int end = TextFunctions.find(text, start[0], separator);
      into.setText(text.bytes(), start[0], end < 0 ? text.end() : end);
      start[0] = end < 0 ? -1 : end + separator.end() - separator.start();
      return true;
    };
  }

  private static Values numbers(Value[] values) {
    Decimal next = values[0].number();
    Decimal step = values[2].number();
    int direction = directionOf(step.signum());
    return into -> {
      into.setNumber().set(next);
      next.add(step);
      return direction * into.compare(values[1]) <= 0;
    };
  }

  /**
   * As in PostgreSQL, each time is a step on from the one before, so the 31st becomes the 28th for
   * good.
   */
  private Values times(Value[] values) {
    BigDecimal seconds = values[2].number().toBigDecimal();
    int months = values[3].number().toSaturatedInt();
    int direction =
        directionOf(
            months != 0 && seconds.signum() * months < 0
                ? 0
                : months != 0 ? Integer.signum(months) : seconds.signum());
    // A longer step than the calendar ends the series just the same.
    BigDecimal bounded =
        seconds.abs().min(BigDecimal.valueOf(1e13)).multiply(BigDecimal.valueOf(direction));
    Duration step =
        Duration.ofSeconds(
            bounded.longValue(), bounded.remainder(BigDecimal.ONE).movePointRight(9).longValue());
    LocalDateTime end = TimeFormat.moment(values[1]);
    LocalDateTime[] next = {TimeFormat.moment(values[0])};
    return into -> {
      if (direction * next[0].compareTo(end) > 0) {
        return false;
      }
      TimeFormat.set(into, next[0], type);
      next[0] = next[0].plusMonths(months).plus(step);
      return true;
    };
  }

  private static int directionOf(int sign) {
    if (sign == 0) {
      throw new InvalidValueException(
          "0", "is no step for generate_series, which must go one way.");
    }
    return sign;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RowFunction
        && kind == ((RowFunction) other).kind
        && type == ((RowFunction) other).type
        && arguments.equals(((RowFunction) other).arguments);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, arguments);
  }
}
