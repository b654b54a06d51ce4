package howdah.engine.value;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a column holds, or an expression gives. Every type but the string is held as an exact
 * number, so that one piece of code compares, hashes and stores them all. {@link TimeFormat} has
 * the numbers and the spellings of dates and times.
 */
public enum Type {
  INTEGER,
  DECIMAL,
  DATE,
  TIME,
  TIMESTAMP,
  /** Held as the {@link #TIMESTAMP} that it is in UTC, and shown with a Z after it. */
  TIMESTAMPTZ,
  /** A length of time, of days and less. {@link IntervalFormat} has its number and its spelling. */
  INTERVAL,
  /** Held as 1 or 0. */
  BOOLEAN,
  STRING,
  /** The literal null or a column with no values: fits wherever a null does. */
  NULL;

  /** The types that users can name, by their spellings. */
  public static List<String> spellings() {
    return Stream.of(values())
        .filter(type -> type != NULL)
        .map(Type::spelling)
        .collect(Collectors.toList());
  }

  /** The type with this spelling, which is one of {@link #spellings}. */
  public static Type spelled(String spelling) {
    return valueOf(spelling.toUpperCase(Locale.ROOT));
  }

  public boolean isNumber() {
    return this == INTEGER || this == DECIMAL;
  }

  /** Whether a number means the same in both types, or both are the string. */
  public boolean isHeldAs(Type other) {
    return this == other
        || (isNumber() && other.isNumber())
        || (isTimestamp() && other.isTimestamp());
  }

  private boolean isTimestamp() {
    return this == TIMESTAMP || this == TIMESTAMPTZ;
  }

  public boolean hasDate() {
    return this == DATE || isTimestamp();
  }

  /** Whether it is a date, a time of day or a timestamp. */
  public boolean isTemporal() {
    return hasDate() || this == TIME;
  }

  /** The name that users write. */
  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The name with its article, for messages. */
  public String noun() {
    return (this == INTEGER || this == INTERVAL ? "an " : "a ") + spelling();
  }

  /** A value as users write it, for messages. */
  public String example() {
    switch (this) {
      case DATE:
        return "2024-01-31";
      case TIME:
        return "09:05:00";
      case TIMESTAMP:
        return "2024-01-31T09:05:00";
      case TIMESTAMPTZ:
        return "2024-01-31T09:05:00Z";
      case INTERVAL:
        return "PT1H30M";
      case BOOLEAN:
        return "true";
      default:
        return "-12.5";
    }
  }

  /** A value of this type as users see it, which is built in {@code scratch} if it differs. */
  public Value shown(Value value, Value scratch) {
    return this != TIMESTAMPTZ || value.isNull()
        ? value
        : scratch.setText(
            scratch.buffer().append(value.bytes(), value.start(), value.end()).append('Z'));
  }
}
