package howdah.engine.spelling;

import howdah.engine.value.Type;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A user's {@code java.time} pattern, read strictly, in English and in any letter case. */
public final class DatePattern {
  private static final int LONGEST = 200;
  private static final Pattern QUOTED_OR_REPLACED =
      Pattern.compile("'[^']*'|(?<![yu])(?<year>yy|uu)(?![yu])|(?<!z)(?<zone>z{1,3})(?!z)");

  private final DateTimeFormatter formatter;
  private final boolean hasZoneName;
  private final Type type;

  /**
   * @throws IllegalArgumentException with a sentence for the user, if the pattern is not valid or
   *     could never give a whole date or time
   */
  public DatePattern(String pattern) {
    if (pattern.length() > LONGEST) {
      throw new IllegalArgumentException("a pattern may have at most " + LONGEST + " characters.");
    }
    String letters = pattern.replaceAll("'[^']*'", "");
    hasZoneName = has(letters, "z");
    TimeText example = new TimeText();
    boolean readable;
    boolean hasClock;
    try {
      formatter = compile(pattern, letters);
      String text =
          formatter.format(ZonedDateTime.of(2024, 1, 1, 15, 4, 5, 0, ZoneId.of("Europe/Paris")));
      readable = read(text, example);
      hasClock = readable && formatter.parse(text).query(TemporalQueries.localTime()) != null;
    } catch (RuntimeException e) {
      // The JDK's builder meets some mistakes with a ClassCastException.
      String why = e instanceof IllegalArgumentException ? " (" + e.getMessage() + ")." : ".";
      throw new IllegalArgumentException("'" + pattern + "' is not a java.time pattern" + why, e);
    }
    type = example.type();
    // With a field amiss, java.time gives the part that it can make, and drops the rest unseen.
    boolean dropsDate = type == Type.TIME && has(letters, "yuYMLdD");
    boolean dropsClock = !hasClock && has(letters, "HhKkms");
    if (!readable || dropsDate || dropsClock || (has(letters, "D") && has(letters, "ML"))) {
      throw new IllegalArgumentException(
          "'"
              + pattern
              + "' does not give a whole date or time. Write yyyy for the year, MM for the month, dd for the day, HH for the hour (or hh with a for AM and PM), mm for the minute and ss for the second.");
    }
  }

  private static DateTimeFormatter compile(String pattern, String letters) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    int copied = 0;
    for (Matcher piece = QUOTED_OR_REPLACED.matcher(pattern); piece.find(); ) {
      if (piece.group().startsWith("'")) {
        continue;
      }
      builder.appendPattern(pattern.substring(copied, piece.start()));
      copied = piece.end();
      if (piece.group("year") != null) {
        // Java's own two-digit years start at 2000, which would put 1999 in the future.
        builder.appendValueReduced(ChronoField.YEAR, 2, 2, DateText.FIRST_SHORT_YEAR);
      } else {
        // Java would take EDT for New York in any season, so read() gives it an offset instead.
        builder.appendZoneId();
      }
    }
    builder.appendPattern(pattern.substring(copied));
    if (has(letters, "y")) {
      builder.parseDefaulting(ChronoField.ERA, 1);
    }
    // A year, a quarter or a month stands for its first day.
    if (has(letters, "yu") && !has(letters, "dD")) {
      if (has(letters, "ML")) {
        builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
      } else {
        builder.parseDefaulting(
            has(letters, "Qq") ? IsoFields.DAY_OF_QUARTER : ChronoField.DAY_OF_YEAR, 1);
      }
    }
    return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
  }

  private static boolean has(String letters, String anyOf) {
    return letters.chars().anyMatch(letter -> anyOf.indexOf(letter) >= 0);
  }

  /** The type of the values that it reads. */
  public Type type() {
    return type;
  }

  /** Whether the text fits the pattern. If so, {@code into} holds its value. */
  public boolean read(String text, TimeText into) {
    try {
      TemporalAccessor parsed = formatter.parse(hasZoneName ? Zones.withOffset(text) : text);
      ZoneId offset = parsed.query(TemporalQueries.offset());
      return into.set(
          parsed.query(TemporalQueries.localDate()),
          parsed.query(TemporalQueries.localTime()),
          offset != null ? offset : parsed.query(TemporalQueries.zone()));
    } catch (DateTimeException e) {
      return false;
    }
  }
}
