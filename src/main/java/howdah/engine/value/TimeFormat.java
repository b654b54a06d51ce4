package howdah.engine.value;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;

/**
 * The numbers and the spellings of dates and times. A date is its days since 1970, a timestamp its
 * seconds since then, and a time of day its seconds since midnight, which may be a whole day's, as
 * in PostgreSQL.
 *
 * <p>They are spelled {@code 2024-01-31}, {@code 2024-01-31T09:05:00.25} and {@code 09:05:00.25}. A
 * fraction has no trailing zeros.
 */
public final class TimeFormat {
  public static final int FIRST_YEAR = 1;
  public static final int LAST_YEAR = 9999;
  public static final long NANOS_PER_SECOND = 1_000_000_000;
  public static final long SECONDS_PER_DAY = 86_400;
  public static final long NANOS_PER_DAY = SECONDS_PER_DAY * NANOS_PER_SECOND;

  public static final long FIRST_DAY = LocalDate.of(FIRST_YEAR, 1, 1).toEpochDay();
  public static final long LAST_DAY = LocalDate.of(LAST_YEAR, 12, 31).toEpochDay();

  private static final int NANO_PLACES = 9;
  private static final int DATE_LENGTH = "2024-01-31".length();
  private static final int CLOCK_LENGTH = "09:05:00".length();

  private TimeFormat() {}

  public static boolean canHold(LocalDateTime moment) {
    return moment.getYear() >= FIRST_YEAR && moment.getYear() <= LAST_YEAR;
  }

  private static void appendDate(Bytes out, int year, int month, int day) {
    appendPair(out, year / 100);
    appendPair(out, year % 100);
    appendPair(out.append('-'), month);
    appendPair(out.append('-'), day);
  }

  private static void appendClock(Bytes out, long nanoOfDay) {
    int seconds = (int) (nanoOfDay / NANOS_PER_SECOND);
    appendPair(out, seconds / 3600);
    appendPair(out.append(':'), seconds / 60 % 60);
    appendPair(out.append(':'), seconds % 60);
    int rest = (int) (nanoOfDay % NANOS_PER_SECOND);
    if (rest > 0) {
      out.append('.');
    }
    for (int unit = 100_000_000; rest > 0; rest %= unit, unit /= 10) {
      out.append('0' + rest / unit);
    }
  }

  private static void appendPair(Bytes out, int number) {
    byte[] array = out.reserve(2);
    int at = out.length();
    array[at] = (byte) ('0' + number / 10);
    array[at + 1] = (byte) ('0' + number % 10);
    out.setLength(at + 2);
  }

  /** Spells a date or a time. */
  static Bytes append(Bytes out, Value value) {
    if (value.type().hasDate()) {
      LocalDate day = date(value);
      appendDate(out, day.getYear(), day.getMonthValue(), day.getDayOfMonth());
    }
    if (value.type() != Type.DATE) {
      appendClock(value.type().hasDate() ? out.append('T') : out, nanoOfDay(value));
    }
    return out;
  }

  /** Reads the spelling of a value of {@code type}. */
  static void parse(byte[] text, int start, int end, Type type, Decimal into) {
    long day =
        !type.hasDate()
            ? 0
            : LocalDate.of(
                    digits(text, start, 4), digits(text, start + 5, 2), digits(text, start + 8, 2))
                .toEpochDay();
    if (type == Type.DATE) {
      into.set(day);
      return;
    }
    int clock = type == Type.TIME ? start : start + DATE_LENGTH + 1;
    long second =
        digits(text, clock, 2) * 3600L
            + digits(text, clock + 3, 2) * 60L
            + digits(text, clock + 6, 2);
    int fraction = clock + CLOCK_LENGTH + 1;
    int places = Math.max(0, end - fraction);
    setSeconds(
        into,
        day * SECONDS_PER_DAY + second,
        digits(text, fraction, places) * Decimal.powerOfTen(NANO_PLACES - places));
  }

  private static int digits(byte[] text, int start, int count) {
    int number = 0;
    for (int i = start; i < start + count; i++) {
      number = number * 10 + (text[i] - '0');
    }
    return number;
  }

  /** Sets a value to as much of the moment as {@code type} holds. */
  public static Value set(Value value, LocalDateTime moment, Type type) {
    return set(value, moment.toLocalDate().toEpochDay(), moment.toLocalTime().toNanoOfDay(), type);
  }

  public static Value set(Value value, long epochDay, long nanoOfDay, Type type) {
    if (type == Type.DATE) {
      value.setNumber(type).set(epochDay + nanoOfDay / NANOS_PER_DAY);
    } else {
      long midnight = type == Type.TIME ? 0 : epochDay * SECONDS_PER_DAY;
      setSeconds(
          value.setNumber(type),
          midnight + nanoOfDay / NANOS_PER_SECOND,
          nanoOfDay % NANOS_PER_SECOND);
    }
    return value;
  }

  /** Sets a number to whole seconds and a fraction of one, in as few places as do. */
  public static void setSeconds(Decimal into, long second, long nanos) {
    int places = nanos == 0 ? 0 : nanos % 1_000_000 == 0 ? 3 : nanos % 1000 == 0 ? 6 : NANO_PLACES;
    if (places == NANO_PLACES && Math.abs(second) >= Long.MAX_VALUE / NANOS_PER_SECOND) {
      into.set(BigDecimal.valueOf(nanos, NANO_PLACES).add(BigDecimal.valueOf(second)));
    } else {
      into.setScaled(
          second * Decimal.powerOfTen(places) + nanos / Decimal.powerOfTen(NANO_PLACES - places),
          places);
    }
  }

  /** A date is its midnight, and a time of day falls on the first day of 1970. */
  public static LocalDateTime moment(Value value) {
    return date(value).atStartOfDay().plusNanos(nanoOfDay(value));
  }

  /** The date of a date or a timestamp. */
  public static LocalDate date(Value value) {
    return LocalDate.ofEpochDay(epochDay(value));
  }

  public static long epochDay(Value value) {
    long whole = floor(value.number());
    return value.type() == Type.DATE
        ? whole
        : value.type() == Type.TIME ? 0 : Math.floorDiv(whole, SECONDS_PER_DAY);
  }

  /** The time of day of any of the three types. */
  public static long nanoOfDay(Value value) {
    Decimal seconds = value.number();
    long midnight = epochDay(value) * SECONDS_PER_DAY;
    if (value.type() == Type.DATE) {
      return 0;
    } else if (seconds.isLong() && seconds.scale() <= NANO_PLACES) {
      return (seconds.unscaled() - midnight * Decimal.powerOfTen(seconds.scale()))
          * Decimal.powerOfTen(NANO_PLACES - seconds.scale());
    }
    return seconds
        .toBigDecimal()
        .subtract(BigDecimal.valueOf(midnight))
        .movePointRight(NANO_PLACES)
        .longValue();
  }

  private static long floor(Decimal number) {
    return number.isLong()
        ? Math.floorDiv(number.unscaled(), Decimal.powerOfTen(number.scale()))
        : number.toBigDecimal().setScale(0, RoundingMode.FLOOR).longValue();
  }
}
