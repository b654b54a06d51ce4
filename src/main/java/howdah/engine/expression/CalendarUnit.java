package howdah.engine.expression;

import howdah.engine.value.Type;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.Locale;

/** A unit in which times are added, subtracted and cut off. */
enum CalendarUnit {
  YEAR,
  QUARTER,
  MONTH,
  WEEK,
  DAY,
  HOUR,
  MINUTE,
  SECOND,
  MILLISECOND,
  MICROSECOND;

  /** The unit called {@code name}, singular or plural. Throws if {@code type} has no such unit. */
  static CalendarUnit of(String name, Type type) {
    for (CalendarUnit unit : values()) {
      if (name.equalsIgnoreCase(unit.name()) || name.equalsIgnoreCase(unit.name() + "s")) {
        if (type == Type.TIME && unit.length().isDateBased()) {
          throw new IllegalArgumentException(
              "a time of day has no " + unit.name().toLowerCase(Locale.ROOT) + ".");
        }
        return unit;
      }
    }
    throw new IllegalArgumentException(
        "the unit must be year, quarter, month, week, day, hour, minute, second, millisecond or microsecond.");
  }

  /** The JDK adds quarters in two steps, which loses the 29th of February on the way. */
  LocalDateTime add(LocalDateTime moment, long count) {
    return this == QUARTER
        ? moment.plusMonths(Math.multiplyExact(count, 3L))
        : moment.plus(count, length());
  }

  TemporalUnit length() {
    switch (this) {
      case QUARTER:
        return IsoFields.QUARTER_YEARS;
      case MILLISECOND:
        return ChronoUnit.MILLIS;
      case MICROSECOND:
        return ChronoUnit.MICROS;
      default:
        return ChronoUnit.valueOf(name() + "S");
    }
  }

  /** The start of the year, month or other unit that holds the moment. Weeks start on Monday. */
  LocalDateTime startOf(LocalDateTime moment) {
    LocalDateTime day = moment.truncatedTo(ChronoUnit.DAYS);
    switch (this) {
      case YEAR:
        return day.withDayOfYear(1);
      case QUARTER:
        return day.with(IsoFields.DAY_OF_QUARTER, 1);
      case MONTH:
        return day.withDayOfMonth(1);
      case WEEK:
        return day.with(DayOfWeek.MONDAY);
      default:
        return moment.truncatedTo(length());
    }
  }
}
