package howdah.read.archive;

import howdah.engine.value.Value;
import howdah.format.columnar.ForeignValues;
import howdah.text.Text;
import java.time.LocalDate;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** What a cell's format makes of its number. Excel holds a date or a time as a count of days. */
enum NumberFormat {
  NUMBER,
  DATE,
  TIME,
  TIMESTAMP;

  private static final long MILLIS_PER_DAY = 86_400_000;

  /** The number that Excel gives to 29 February 1900, a day that never was. */
  private static final int LEAP_DAY = 60;

  /** The formats that workbooks refer to by number alone. 46 is a duration. */
  static NumberFormat builtIn(int id) {
    boolean eastAsian = (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
    if ((id >= 18 && id <= 21) || id == 32 || id == 33 || id == 45 || id == 47) {
      return TIME;
    }
    return id == 22 ? TIMESTAMP : ((id >= 14 && id <= 17) || eastAsian) ? DATE : NUMBER;
  }

  static NumberFormat of(String code) {
    String unquoted = Text.lower(code).replaceAll("\"[^\"]*+\"|[\\\\_*].", "");
    String letters = unquoted.replaceAll("\\[[^\\[\\]]*+]|general|standard|am/pm|a/p", "");
    boolean duration = Pattern.compile("\\[[hms]++]").matcher(unquoted).find();
    boolean time = StringUtils.containsAny(letters, "hs");
    boolean date = StringUtils.containsAny(letters, "dy") || (!time && letters.contains("m"));
    return duration ? NUMBER : date ? (time ? TIMESTAMP : DATE) : time ? TIME : NUMBER;
  }

  /**
   * Reads a cell's number. A part that the format hides, such as the time of a date, is kept.
   *
   * @throws NoValueException if the date is outside the range that Howdah can hold
   */
  Value read(double number, boolean from1904, ForeignValues foreign) {
    if (this == NUMBER
        || (number < 0 && this == TIME)
        || (!from1904 && (long) number == LEAP_DAY)) {
      return foreign.number(number);
    }
    long millis = Math.round(number * MILLIS_PER_DAY);
    if (this != DATE && millis >= 0 && millis < MILLIS_PER_DAY && (this == TIME || !from1904)) {
      return foreign.time(millis * 1_000_000);
    }
    // Only LibreOffice writes negative days, and it counts them without the false leap day.
    LocalDate dayZero =
        from1904
            ? LocalDate.of(1904, 1, 1)
            : LocalDate.of(1899, 12, number >= 0 && number < LEAP_DAY ? 31 : 30);
    long moment = dayZero.toEpochDay() * MILLIS_PER_DAY + millis;
    return (this == DATE && millis % MILLIS_PER_DAY == 0)
        ? foreign.date(Math.floorDiv(moment, MILLIS_PER_DAY))
        : foreign.timestamp(moment, 1000);
  }
}
