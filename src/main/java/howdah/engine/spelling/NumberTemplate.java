package howdah.engine.spelling;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One of PostgreSQL's templates for numbers, such as {@code FM999,990.00}, as it works in the C
 * locale.
 */
public final class NumberTemplate {
  private static final Pattern PIECE =
      Pattern.compile(
          "(?s)(?i:(?<other>EEEE|RN|TH|PL|SG|SP|V|B|C)|(?<field>FM|MI|PR|[90.,DGSL]))|\"(?<quoted>[^\"]*)\"?|.");

  /** One number, perhaps in groups, with no further digit in the text around it. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?s)(?<before>[^\\d.]*+)(?<whole>\\d(?:[, ]?+\\d){0,200}+)?+(?:\\.(?<places>\\d*+))?+(?<after>\\D*+)");

  /** Each is a field in upper case, or else text after a quote. */
  private final List<String> pieces = new ArrayList<>();

  private final boolean isPadded;
  private final int wholeDigits;
  private final int places;

  /**
   * @throws IllegalArgumentException with a sentence for the user, if the template is not valid or
   *     has a field that Howdah lacks
   */
  public NumberTemplate(String template) {
    for (Matcher piece = PIECE.matcher(template); piece.find(); ) {
      if (piece.group("other") != null) {
        throw new IllegalArgumentException(
            "in a template, "
                + piece.group()
                + " is not supported. If it is plain text, put it in \"double quotes\".");
      }
      String field = piece.group("field");
      pieces.add(
          field != null
              ? field.toUpperCase(Locale.ROOT).replace('D', '.').replace('G', ',')
              : '"'
                  + StringUtils.defaultString(
                      piece.group("quoted") != null ? piece.group("quoted") : piece.group()));
    }
    isPadded = !pieces.removeIf("FM"::equals);
    int point = pieces.contains(".") ? pieces.indexOf(".") : pieces.size();
    wholeDigits = digitsIn(pieces.subList(0, point));
    places = digitsIn(pieces.subList(point, pieces.size()));
    if (wholeDigits + places == 0
        || Collections.frequency(pieces, ".") > 1
        || pieces.stream().filter(piece -> piece.matches("S|MI|PR")).count() > 1) {
      throw new IllegalArgumentException(
          "a number's template has a 9 or a 0 for each digit, and at most one point and one sign, as 'FM999,990.00' has.");
    }
  }

  private static int digitsIn(List<String> pieces) {
    return (int) pieces.stream().filter(NumberTemplate::isDigit).count();
  }

  private static boolean isDigit(String piece) {
    return piece.equals("9") || piece.equals("0");
  }

  /** A number that is too large has a # for each digit. */
  public String write(BigDecimal number) {
    BigDecimal rounded = number.setScale(places, RoundingMode.HALF_UP);
    boolean isNegative = rounded.signum() < 0;
    String digits = digitsOf(rounded);
    String blank = isPadded ? " " : "";
    int firstDigit =
        IntStream.range(0, pieces.size())
            .filter(i -> isDigit(pieces.get(i)) || pieces.get(i).equals("."))
            .findFirst()
            .orElse(0);
    boolean leadsWithSign = pieces.subList(0, firstDigit).contains("S");
    // This sign stands right before the first digit that is shown.
    String sign =
        leadsWithSign
            ? (isNegative ? "-" : "+")
            : pieces.contains("S") || pieces.contains("MI")
                ? ""
                : !isNegative ? blank : pieces.contains("PR") ? "<" : "-";
    StringBuilder text = new StringBuilder();
    boolean hasBegun = false;
    int digit = 0;
    for (String piece : pieces) {
      String shown = isDigit(piece) ? digits.substring(digit, ++digit).trim() : piece;
      if (!hasBegun && (piece.equals(".") || (isDigit(piece) && !shown.isEmpty()))) {
        hasBegun = true;
        text.append(sign);
      }
      switch (piece) {
        case "9":
        case "0":
          text.append(shown.isEmpty() ? blank : shown);
          break;
        case ",":
          text.append(hasBegun ? "," : blank);
          break;
        case "S":
          text.append(leadsWithSign ? "" : isNegative ? "-" : "+");
          break;
        case "MI":
          text.append(isNegative ? "-" : blank);
          break;
        case "PR":
          text.append(isNegative ? ">" : blank);
          break;
        case "L":
          text.append(' ');
          break;
        default:
          text.append(StringUtils.removeStart(piece, '"'));
      }
    }
    return text.toString();
  }

  /** A character for each of the template's digits, which is a space where none is shown. */
  private String digitsOf(BigDecimal rounded) {
    String all =
        StringUtils.leftPad(rounded.unscaledValue().abs().toString(), wholeDigits + places, '0');
    if (all.length() > wholeDigits + places) {
      return StringUtils.repeat('#', wholeDigits + places);
    }
    String forced = pieces.stream().filter(NumberTemplate::isDigit).collect(Collectors.joining());
    char[] digits = all.toCharArray();
    for (int i = 0;
        i < wholeDigits - (places == 0 ? 1 : 0) && digits[i] == '0' && forced.charAt(i) == '9';
        i++) {
      digits[i] = ' ';
    }
    for (int i = digits.length - 1;
        !isPadded && i >= wholeDigits && digits[i] == '0' && forced.charAt(i) == '9';
        i--) {
      digits[i] = ' ';
    }
    if (wholeDigits > 0 && new String(digits).trim().isEmpty()) {
      digits[wholeDigits - 1] = '0';
    }
    return new String(digits);
  }

  /**
   * Null unless the text has one number that the template has room for. Further places are cut off,
   * as in PostgreSQL. That would also drop whole digits, or a point that the template lacks, and so
   * give a wrong number.
   */
  public @Nullable BigDecimal read(String text) {
    Matcher number = NUMBER.matcher(text);
    if (!number.matches()) {
      return null;
    }
    String whole = StringUtils.defaultString(number.group("whole")).replaceAll("\\D", "");
    String fraction = StringUtils.defaultString(number.group("places"));
    boolean hasStrayComma =
        StringUtils.contains(number.group("whole"), ',') && !pieces.contains(",");
    if ((whole + fraction).isEmpty()
        || whole.length() > wholeDigits
        || (!fraction.isEmpty() && !pieces.contains("."))
        || hasStrayComma) {
      return null;
    }
    boolean isNegative =
        number.group("before").contains("-")
            || (pieces.contains("PR") && number.group("before").contains("<"))
            || ((pieces.contains("S") || pieces.contains("MI"))
                && number.group("after").startsWith("-"));
    return new BigDecimal(
        (isNegative ? "-0" : "0") + whole + "." + StringUtils.left(fraction, places));
  }
}
