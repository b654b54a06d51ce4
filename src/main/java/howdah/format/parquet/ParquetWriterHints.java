package howdah.format.parquet;

import static howdah.engine.value.TimeFormat.SECONDS_PER_DAY;

import howdah.engine.value.Type;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.Collections;
import java.util.GregorianCalendar;
import java.util.Map;
import java.util.TimeZone;

/**
 * What a Parquet footer's keys say of its dates and times, beyond their types: the calendar that
 * days are counted in, and the clock that an {@code INT96} stands for.
 */
public final class ParquetWriterHints {
  /** Howdah's own key, with a column's name after it, for an {@code INT96} that is an instant. */
  public static final String INSTANT = "howdah.instant.";

  public static final String HIVE_ZONE = "writer.time.zone";
  public static final String HIVE_PROLEPTIC = "writer.date.proleptic";

  static final ParquetWriterHints NONE = new ParquetWriterHints(Collections.emptyMap(), "");

  /** For a table that Howdah keeps, whose values were checked before they were written. */
  static final ParquetWriterHints OWN = new ParquetWriterHints(Collections.emptyMap(), "", true);

  /** No calendar or old offset shifts a date or a timestamp after this day. */
  static final long LAST_SHIFTED_DAY = LocalDate.of(1900, 1, 3).toEpochDay();

  private static final String SPARK = "org.apache.spark.";
  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

  /** No earlier day is within Howdah's years, in any calendar or zone. */
  private static final long FIRST_DAY = LocalDate.of(0, 12, 1).toEpochDay();

  /** Before 1900, {@link TimeZone} and {@link ZoneId} differ over a zone's offset. */
  private static final long START_OF_1900 = LocalDate.of(1900, 1, 2).toEpochDay() * SECONDS_PER_DAY;

  final boolean isOwn;

  private final Map<String, String> keys;
  private final boolean isSpark;

  private final boolean hasJulianDates;
  private final boolean hasJulianInt96;
  private final boolean usesOldOffsets;
  private final ZoneId zone;
  private final TimeZone oldZone;

  /** Throws a {@link DateTimeException} if the keys name a zone that Java does not know. */
  ParquetWriterHints(Map<String, String> keys, String schemaName) {
    this(keys, schemaName, false);
  }

  private ParquetWriterHints(Map<String, String> keys, String schemaName, boolean isOwn) {
    this.isOwn = isOwn;
    this.keys = keys;
    isSpark =
        keys.containsKey(SPARK + "version") || keys.containsKey(SPARK + "sql.parquet.row.metadata");
    boolean isHive = !isSpark && schemaName.equals("hive_schema");
    String version = keys.getOrDefault(SPARK + "version", "2.");
    if (isSpark) {
      hasJulianDates = version.matches("[12]\\..*") || keys.containsKey(SPARK + "legacyDateTime");
      hasJulianInt96 =
          version.matches("([12]|3\\.0)\\..*") || keys.containsKey(SPARK + "legacyINT96");
    } else {
      // Hive 2 has neither key, and Hive 3.1 names only its zone and has Gregorian dates.
      String proleptic = keys.get(HIVE_PROLEPTIC);
      hasJulianDates =
          proleptic == null ? isHive && !keys.containsKey(HIVE_ZONE) : proleptic.equals("false");
      hasJulianInt96 = isHive || hasJulianDates;
    }
    usesOldOffsets = "true".equals(keys.get("writer.zone.conversion.legacy"));
    zone =
        ZoneId.of(
            keys.getOrDefault(isSpark ? SPARK + "timeZone" : HIVE_ZONE, "UTC"), ZoneId.SHORT_IDS);
    oldZone = TimeZone.getTimeZone(zone);
  }

  Type typeOfInt96(String column) {
    return isSpark || keys.containsKey(INSTANT + column) ? Type.TIMESTAMPTZ : Type.TIMESTAMP;
  }

  /** The day since 1970 that a stored date means. */
  long day(long stored) {
    return hasJulianDates ? gregorian(stored) : stored;
  }

  /** The second since 1970 that a stored {@code INT64} instant means. */
  long secondOfInstant(long stored) {
    return isSpark && hasJulianDates ? sparkInstant(stored) : stored;
  }

  /** The second since 1970 that an {@code INT96} means, in UTC for Spark and on Hive's clocks. */
  long secondOfInt96(long stored) {
    if (isSpark) {
      return hasJulianInt96 ? sparkInstant(stored) : stored;
    }
    long utc = hasJulianInt96 ? gregorianSecond(stored) : stored;
    return utc
        + (usesOldOffsets
            ? oldZone.getOffset(1000 * utc) / 1000
            : zone.getRules().getOffset(Instant.ofEpochSecond(utc)).getTotalSeconds());
  }

  /** Spark keeps what the writer's clocks showed, by the old calendar and the old offsets. */
  private long sparkInstant(long stored) {
    if (stored >= START_OF_1900 || stored < FIRST_DAY * SECONDS_PER_DAY) {
      return stored;
    }
    long shown = gregorianSecond(stored + oldZone.getOffset(1000 * stored) / 1000);
    return LocalDateTime.ofEpochSecond(shown, 0, ZoneOffset.UTC).atZone(zone).toEpochSecond();
  }

  private static long gregorianSecond(long julian) {
    return gregorian(Math.floorDiv(julian, SECONDS_PER_DAY)) * SECONDS_PER_DAY
        + Math.floorMod(julian, SECONDS_PER_DAY);
  }

  /** The Gregorian day with the same year, month and day as {@code julian} has in its calendar. */
  private static long gregorian(long julian) {
    if (julian >= FIRST_GREGORIAN_DAY || julian < FIRST_DAY) {
      return julian;
    }
    Calendar old = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC));
    old.setTimeInMillis(1000 * SECONDS_PER_DAY * julian);
    int year = old.get(Calendar.ERA) == GregorianCalendar.AD ? old.get(Calendar.YEAR) : 0;
    // The Julian calendar has leap days that the Gregorian lacks.
    return LocalDate.of(year, old.get(Calendar.MONTH) + 1, 1).toEpochDay()
        + old.get(Calendar.DAY_OF_MONTH)
        - 1;
  }
}
