package howdah.engine.spelling;

import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import java.time.LocalDateTime;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.JulianFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One of PostgreSQL's templates for dates and times, such as {@code DD Mon YYYY HH24:MI}. {@link
 * TemplateReader} reads by it.
 */
public final class TimeTemplate {
  /**
   * A number's name stands in upper or in lower case. A word's may also be capitalised, and the
   * word is then written so.
   */
  private static final String NUMBERS =
      "HH24|HH12|HH|MI|SSSSS?|SS|MS|US|FF[1-6]|YYYY|YYY|YY|Y|IYYY|IW|ID|MM|DDD|DD|D|WW|W|Q|J|CC|TZH|TZM|OF";

  private static final String WORDS = "MONTH|MON|DAY|DY|AM|PM|A\\.M\\.|P\\.M\\.|TZ";
  private static final String OTHERS =
      "Y,YYY|IYY(?!Y)|IY(?!Y)|IDDD|BC|AD|B\\.C\\.|A\\.D\\.|RM|FX|TM|I(?![YWD])";
  private static final Pattern PIECE =
      Pattern.compile(
          "(?s)(?<bare>FM|fm)?(?:(?<other>"
              + inBothCases(OTHERS)
              + ")|(?<field>Month|Mon|Day|Dy|TZH|TZM|tzh|tzm|"
              + inBothCases(WORDS)
              + "|"
              + inBothCases(NUMBERS)
              + ")(?<ordinal>TH|th)?|\"(?<quoted>[^\"]*)\"?|.)");

  /** A field, or text that stands as it is. */
  static final class Piece {
    final String written;

    /** The field's name in upper case, or empty for text. */
    final String field;

    final boolean isPadded;
    final String ordinal;

    Piece(String written, String field, boolean isPadded, String ordinal) {
      this.written = written;
      this.field = field;
      this.isPadded = isPadded;
      this.ordinal = ordinal;
    }
  }

  final List<Piece> pieces = new ArrayList<>();
  final Type type;

  /**
   * @throws IllegalArgumentException with a sentence for the user, if it has a field that Howdah
   *     lacks
   */
  public TimeTemplate(String template, Type type) {
    this.type = type;
    for (Matcher piece = PIECE.matcher(template); piece.find(); ) {
      String field = piece.group("field");
      if (piece.group("other") != null) {
        throw new IllegalArgumentException(
            "in a template, "
                + piece.group("other")
                + " is not supported. If it is plain text, put it in \"double quotes\".");
      } else if (field != null) {
        pieces.add(
            new Piece(
                field,
                field.toUpperCase(Locale.ROOT),
                piece.group("bare") == null,
                StringUtils.defaultString(piece.group("ordinal"))));
      } else {
        String text =
            piece.group("quoted") != null
                ? piece.group("quoted")
                : piece.group().substring(StringUtils.length(piece.group("bare")));
        pieces.add(new Piece(text, "", true, ""));
      }
    }
    if (type == Type.TIME
        && pieces.stream()
            .anyMatch(piece -> !piece.field.matches("|HH.*|MI|SS.*|MS|US|FF.|[AP].*"))) {
      throw new IllegalArgumentException(
          "a time of day has only hours, minutes and seconds. MI is the minute.");
    }
  }

  private static String inBothCases(String names) {
    return names + "|" + names.toLowerCase(Locale.ROOT);
  }

  public String write(LocalDateTime moment) {
    StringBuilder text = new StringBuilder();
    for (Piece piece : pieces) {
      String word = wordOf(piece, moment);
      if (word != null) {
        boolean isUpper = piece.written.equals(piece.field);
        text.append(
            piece.field.isEmpty()
                ? word
                : isUpper
                    ? word.toUpperCase(Locale.ROOT)
                    : Character.isUpperCase(piece.written.charAt(0))
                        ? word
                        : word.toLowerCase(Locale.ROOT));
      } else {
        long number = numberOf(piece.field, moment);
        boolean isPadded = piece.isPadded || piece.field.matches("MS|US|FF.");
        text.append(
            StringUtils.leftPad(Long.toString(number), isPadded ? digitsOf(piece.field) : 0, '0'));
        text.append(
            piece.ordinal.isEmpty()
                ? ""
                : piece.ordinal.equals("TH")
                    ? ordinalOf(number).toUpperCase(Locale.ROOT)
                    : ordinalOf(number));
      }
    }
    return text.toString();
  }

  /** Null for a field that is a number. */
  private @Nullable String wordOf(Piece piece, LocalDateTime moment) {
    int longestName = piece.isPadded ? "September".length() : 0;
    switch (piece.field) {
      case "":
        return piece.written;
      case "MONTH":
        return StringUtils.rightPad(
            moment.getMonth().getDisplayName(TextStyle.FULL, Locale.US), longestName);
      case "MON":
        return moment.getMonth().getDisplayName(TextStyle.SHORT, Locale.US);
      case "DAY":
        return StringUtils.rightPad(
            moment.getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.US), longestName);
      case "DY":
        return moment.getDayOfWeek().getDisplayName(TextStyle.SHORT, Locale.US);
      case "AM":
      case "PM":
        return moment.getHour() < 12 ? "AM" : "PM";
      case "A.M.":
      case "P.M.":
        return moment.getHour() < 12 ? "A.M." : "P.M.";
      case "TZ":
        return type == Type.TIMESTAMP ? "" : "UTC";
      case "OF":
        return piece.isPadded ? "+00" : "+0";
      case "TZH":
        return "+00";
      default:
        return null;
    }
  }

  private static long numberOf(String field, LocalDateTime moment) {
    switch (field) {
      case "HH24":
        return moment.getHour();
      case "HH12":
      case "HH":
        return moment.get(ChronoField.CLOCK_HOUR_OF_AMPM);
      case "MI":
        return moment.getMinute();
      case "SS":
        return moment.getSecond();
      case "SSSS":
      case "SSSSS":
        return moment.get(ChronoField.SECOND_OF_DAY);
      case "YYYY":
      case "YYY":
      case "YY":
      case "Y":
        return moment.getYear() % Decimal.powerOfTen(field.length());
      case "IYYY":
        return moment.get(IsoFields.WEEK_BASED_YEAR);
      case "IW":
        return moment.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
      case "ID":
        return moment.getDayOfWeek().getValue();
      case "MM":
        return moment.getMonthValue();
      case "DDD":
        return moment.getDayOfYear();
      case "DD":
        return moment.getDayOfMonth();
      case "D":
        return moment.getDayOfWeek().getValue() % 7 + 1L;
      case "WW":
        return moment.get(ChronoField.ALIGNED_WEEK_OF_YEAR);
      case "W":
        return moment.get(ChronoField.ALIGNED_WEEK_OF_MONTH);
      case "Q":
        return moment.get(IsoFields.QUARTER_OF_YEAR);
      case "J":
        return moment.getLong(JulianFields.JULIAN_DAY);
      case "CC":
        return (moment.getYear() + 99L) / 100;
      case "TZM":
        return 0;
      default:
        return moment.getNano() / Decimal.powerOfTen(9 - digitsOf(field));
    }
  }

  /** To how many digits a field that is a number is padded. */
  static int digitsOf(String field) {
    switch (field) {
      case "HH24":
      case "HH12":
      case "TZH":
      case "TZM":
        return 2;
      case "MS":
        return 3;
      case "US":
        return 6;
      case "ID":
      case "SSSS":
      case "SSSSS":
        return 1;
      default:
        return field.startsWith("FF") ? field.charAt(2) - '0' : field.length();
    }
  }

  private static String ordinalOf(long number) {
    long last = number % 100 / 10 == 1 ? 0 : number % 10;
    return last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th";
  }
}
