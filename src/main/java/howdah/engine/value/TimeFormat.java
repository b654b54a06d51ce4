package howdah.engine.value;

import java.time.LocalDate;
import java.time.LocalDateTime;

/**
 * The one spelling of dates and times in rows: {@code 2024-01-31}, {@code 09:05:00.25} and {@code
 * 2024-01-31T09:05:00.25}. A fraction has no trailing zeros and nothing follows it, so these sort
 * byte by byte. A time of day may be {@code 24:00:00}, as in PostgreSQL.
 */
public final class TimeFormat {
  public static final int FIRST_YEAR = 1;
  public static final int LAST_YEAR = 9999;
  public static final long NANOS_PER_SECOND = 1_000_000_000;
  public static final long SECONDS_PER_DAY = 86_400;
  public static final long NANOS_PER_DAY = SECONDS_PER_DAY * NANOS_PER_SECOND;

  private static final int DATE_LENGTH = "2024-01-31".length();
  private static final int CLOCK_LENGTH = "09:05:00".length();

  private TimeFormat() {}

  public static boolean canHold(LocalDateTime moment) {
    return moment.getYear() >= FIRST_YEAR && moment.getYear() <= LAST_YEAR;
  }

  /** Writes as much of the moment as the type holds. */
  public static Bytes append(Bytes out, LocalDateTime moment, Type type) {
    if (type.hasDate()) {
      appendDate(out, moment.getYear(), moment.getMonthValue(), moment.getDayOfMonth());
    }
    if (type != Type.DATE) {
      appendClock(type.hasDate() ? out.append('T') : out, moment.toLocalTime().toNanoOfDay());
    }
    return out;
  }

  public static void appendDate(Bytes out, int year, int month, int day) {
    appendPair(out, year / 100);
    appendPair(out, year % 100);
    appendPair(out.append('-'), month);
    appendPair(out.append('-'), day);
  }

  public static void appendClock(Bytes out, long nanoOfDay) {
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

  /** A date is its midnight, and a time of day falls on the first day of 1970. */
  public static LocalDateTime parse(Value value) {
    LocalDate day = startsWithDate(value) ? date(value) : LocalDate.ofEpochDay(0);
    return day.atStartOfDay().plusNanos(nanoOfDay(value));
  }

  /** The date of a date or a timestamp. */
  public static LocalDate date(Value value) {
    return LocalDate.of(digits(value, 0, 4), digits(value, 5, 7), digits(value, 8, 10));
  }

  /** The time of day of any of the three spellings. */
  public static long nanoOfDay(Value value) {
    int clock = startsWithDate(value) ? DATE_LENGTH + 1 : 0;
    int length = value.end() - value.start();
    if (clock > length) {
      return 0;
    }
    long nanos =
        digits(value, clock, clock + 2) * 3600L
            + digits(value, clock + 3, clock + 5) * 60L
            + digits(value, clock + 6, clock + 8);
    int fraction = clock + CLOCK_LENGTH + 1;
    for (int i = fraction; i < fraction + 9; i++) {
      nanos = nanos * 10 + (i < length ? digits(value, i, i + 1) : 0);
    }
    return nanos;
  }

  private static boolean startsWithDate(Value value) {
    return value.bytes()[value.start() + 2] != ':';
  }

  private static int digits(Value value, int from, int to) {
    int number = 0;
    for (int i = value.start() + from; i < value.start() + to; i++) {
      number = number * 10 + (value.bytes()[i] - '0');
    }
    return number;
  }
}
