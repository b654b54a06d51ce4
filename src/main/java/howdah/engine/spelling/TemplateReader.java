package howdah.engine.spelling;

import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a time by a {@link TimeTemplate}, as leniently as PostgreSQL: any separator stands for
 * another, numbers need no leading zeros, and a text may end early or go on after the template. For
 * one thread.
 */
public final class TemplateReader {
  private static final int MOST_DIGITS = 9;
  private static final List<String> MONTHS =
      Stream.of(Month.values())
          .map(month -> month.getDisplayName(TextStyle.FULL, Locale.US))
          .collect(Collectors.toList());
  private static final List<String> DAYS =
      Stream.of(DayOfWeek.values())
          .map(day -> day.getDisplayName(TextStyle.FULL, Locale.US))
          .collect(Collectors.toList());

  private final TimeTemplate template;
  private final Map<String, Integer> found = new HashMap<>();
  private String text = "";
  private int at;

  /**
   * @throws IllegalArgumentException with a sentence for the user, if no text could be read by the
   *     template
   */
  public TemplateReader(TimeTemplate template) {
    this.template = template;
    Set<String> seen = new HashSet<>();
    for (TimeTemplate.Piece piece : template.pieces) {
      if (piece.field.matches("TZ|OF|J|CC|W|WW|SSSSS?|Y|YYY")) {
        throw new IllegalArgumentException(
            "reading by "
                + piece.field
                + " is not supported. For a zone, write TZH:TZM, or use parse_timestamp.");
      } else if (!piece.field.isEmpty() && !seen.add(piece.field)) {
        throw new IllegalArgumentException(
            "the template has "
                + piece.field
                + " twice. It is PostgreSQL's, in which MI is the minute and HH24 the hour. For a java.time pattern, use parse_timestamp.");
      }
    }
    if (seen.contains("IW") != seen.contains("IYYY")) {
      throw new IllegalArgumentException("IYYY and IW go together.");
    }
  }

  /** In UTC. Null if the text does not fit, or has none of the fields. */
  public @Nullable LocalDateTime read(String given) {
    text = given;
    at = 0;
    found.clear();
    try {
      for (int i = 0; i < template.pieces.size() && at < text.length(); i++) {
        readPiece(i);
      }
      return found.isEmpty()
          ? null
          : template.type == Type.DATE
              ? date().atStartOfDay()
              : date().atTime(clock()).minusMinutes(offsetMinutes());
    } catch (DateTimeException misfit) {
      return null;
    } finally {
      text = "";
    }
  }

  private void readPiece(int number) {
    TimeTemplate.Piece piece = template.pieces.get(number);
    if (piece.field.isEmpty()) {
      for (char expected : piece.written.toCharArray()) {
        // Passing over a digit would give a wrong number, and a sign belongs to a zone.
        boolean isPassed =
            at < text.length()
                && (isSeparator(expected)
                    ? isSeparator(text.charAt(at)) && !startsZone(number + 1)
                    : !Character.isDigit(text.charAt(at)) || text.charAt(at) == expected);
        at += isPassed ? 1 : 0;
      }
      return;
    }
    skipSpaces();
    switch (piece.field) {
      case "MONTH":
      case "MON":
        found.put("MM", 1 + name(MONTHS, piece.field.equals("MON")));
        break;
      case "DAY":
      case "DY":
        name(DAYS, piece.field.equals("DY"));
        break;
      case "AM":
      case "PM":
        found.put("PM", name(Arrays.asList("am", "pm"), false));
        break;
      case "A.M.":
      case "P.M.":
        found.put("PM", name(Arrays.asList("a.m.", "p.m."), false));
        break;
      default:
        boolean isFollowedByDigits =
            number + 1 < template.pieces.size()
                && piece.isPadded
                && piece.ordinal.isEmpty()
                && !template.pieces.get(number + 1).field.matches("|MON.*|DAY|DY|[AP].*");
        readNumber(
            piece.field, isFollowedByDigits ? TimeTemplate.digitsOf(piece.field) : MOST_DIGITS);
        at = Math.min(text.length(), at + piece.ordinal.length());
    }
  }

  private boolean startsZone(int piece) {
    return piece < template.pieces.size()
        && template.pieces.get(piece).field.equals("TZH")
        && "+-".indexOf(text.charAt(at)) >= 0;
  }

  private static boolean isSeparator(char character) {
    return !Character.isLetterOrDigit(character);
  }

  private void skipSpaces() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }

  /** The position among the names of the one that comes next. */
  private int name(List<String> names, boolean isShort) {
    for (int i = 0; i < names.size(); i++) {
      int length = isShort ? 3 : names.get(i).length();
      if (text.regionMatches(true, at, names.get(i), 0, length)) {
        at += length;
        return i;
      }
    }
    throw new DateTimeException("No such name");
  }

  private void readNumber(String field, int mostDigits) {
    if (field.equals("TZH") && (text.startsWith("-", at) || text.startsWith("+", at))) {
      found.put("west", text.charAt(at++) == '-' ? 1 : 0);
    }
    int start = at;
    while (at < text.length()
        && at - start < mostDigits
        && text.charAt(at) >= '0'
        && text.charAt(at) <= '9') {
      at++;
    }
    if (at == start) {
      throw new DateTimeException("No digits");
    }
    int number = Integer.parseInt(text.substring(start, at));
    if (field.matches("MS|US|FF.")) {
      found.put("nanos", (int) (number * Decimal.powerOfTen(MOST_DIGITS - (at - start))));
    } else if (field.equals("YY")) {
      found.put("YYYY", number + (at - start > 2 ? 0 : number < 70 ? 2000 : 1900));
    } else {
      found.put(field.equals("HH12") ? "HH" : field, number);
    }
  }

  private int valueOf(String field, int otherwise) {
    return found.getOrDefault(field, otherwise);
  }

  private LocalDate date() {
    if (found.containsKey("IYYY")) {
      return LocalDate.of(valueOf("IYYY", 1), 1, 4)
          .with(IsoFields.WEEK_OF_WEEK_BASED_YEAR, valueOf("IW", 1))
          .with(DayOfWeek.of(valueOf("ID", 1)));
    }
    return found.containsKey("DDD")
        ? LocalDate.ofYearDay(valueOf("YYYY", 1), valueOf("DDD", 1))
        : LocalDate.of(valueOf("YYYY", 1), valueOf("MM", 1), valueOf("DD", 1));
  }

  private LocalTime clock() {
    int hour = valueOf("HH24", valueOf("HH", 0));
    if (found.containsKey("HH") || found.containsKey("PM")) {
      hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12 + 12 * valueOf("PM", 0);
    }
    return LocalTime.of(hour, valueOf("MI", 0), valueOf("SS", 0), valueOf("nanos", 0));
  }

  private int offsetMinutes() {
    int minutes =
        ZoneOffset.ofHoursMinutes(valueOf("TZH", 0), valueOf("TZM", 0)).getTotalSeconds() / 60;
    return valueOf("west", 0) == 1 ? -minutes : minutes;
  }
}
