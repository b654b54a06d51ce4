package howdah.engine.spelling;

import static java.util.Objects.requireNonNull;

import howdah.engine.value.IntervalFormat;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * An interval as users write it: {@code 1 day 2 hours}, {@code -1.5 h}, {@code 3 days 01:30:00} or
 * {@code P1DT2H}.
 */
public final class IntervalText {
  private static final int LONGEST = 200;
  private static final int MOST_PLACES = 9;
  private static final String NUMBER = "([-+]?(?:\\d{1,18}(?:\\.\\d{0,18})?|\\.\\d{1,18}))";
  private static final Pattern PART =
      Pattern.compile(
          "(?:([-+]?)(\\d{1,18}):([0-5]?\\d)(?::([0-5]?\\d(?:\\.\\d{1,18})?))?(?![\\d:.])|"
              + NUMBER
              + " *([a-z]+))[ ,]*");
  private static final Pattern ISO =
      Pattern.compile(
          "([-+]?)p(?!$)(?:#y)?(?:#m)?(?:#w)?(?:#d)?(?:t(?!$)(?:#h)?(?:#m)?(?:#s)?)?"
              .replace("#", NUMBER));
  private static final List<String> ISO_UNITS = Arrays.asList("y", "mon", "w", "d", "h", "m", "s");
  private static final Map<String, IntervalText> UNITS = new HashMap<>();

  static {
    unit("12", "0", "year years yr yrs y");
    unit("3", "0", "quarter quarters");
    unit("1", "0", "month months mon mons");
    unit("0", "604800", "week weeks w");
    unit("0", "86400", "day days d");
    unit("0", "3600", "hour hours hr hrs h");
    unit("0", "60", "minute minutes min mins m");
    unit("0", "1", "second seconds sec secs s");
    unit("0", "0.001", "millisecond milliseconds ms");
    unit("0", "0.000001", "microsecond microseconds us");
  }

  private static final IntervalText ZERO = new IntervalText(BigDecimal.ZERO, BigDecimal.ZERO);

  /** A whole number. Months have no one length, so the type interval cannot hold them. */
  public final BigDecimal months;

  public final BigDecimal seconds;

  private IntervalText(BigDecimal months, BigDecimal seconds) {
    this.months = months;
    this.seconds = seconds;
  }

  private static void unit(String months, String seconds, String names) {
    for (String name : StringUtils.split(names)) {
      UNITS.put(name, new IntervalText(new BigDecimal(months), new BigDecimal(seconds)));
    }
  }

  public static boolean isUnit(String word) {
    return UNITS.containsKey(word.toLowerCase(Locale.ROOT));
  }

  /** Null if the text is no interval, or has a fraction of a month. */
  public static @Nullable IntervalText read(String given) {
    String text = given.trim().toLowerCase(Locale.ROOT).replace("- ", "-").replace("+ ", "+");
    if (text.isEmpty() || text.length() > LONGEST) {
      return null;
    }
    Matcher iso = ISO.matcher(text);
    IntervalText sum = iso.matches() ? ofIso(iso) : ofParts(text);
    return sum == null || sum.months.stripTrailingZeros().scale() > 0
        ? null
        : new IntervalText(
            sum.months.setScale(0, RoundingMode.UNNECESSARY),
            sum.seconds.setScale(MOST_PLACES, RoundingMode.HALF_UP).stripTrailingZeros());
  }

  /** Howdah's spelling of the text as a value of the type interval, or null if it is none. */
  public static @Nullable String spelling(String text) {
    IntervalText interval = read(text);
    return interval == null || interval.months.signum() != 0
        ? null
        : IntervalFormat.spell(interval.seconds);
  }

  private static IntervalText ofIso(Matcher iso) {
    IntervalText sum = ZERO;
    for (int i = 0; i < ISO_UNITS.size(); i++) {
      sum = sum.plus(iso.group(i + 2), ISO_UNITS.get(i));
    }
    return iso.group(1).equals("-")
        ? new IntervalText(sum.months.negate(), sum.seconds.negate())
        : sum;
  }

  private static @Nullable IntervalText ofParts(String text) {
    IntervalText sum = ZERO;
    Matcher part = PART.matcher(text);
    for (int at = 0; at < text.length(); at = part.end()) {
      if (!part.region(at, text.length()).lookingAt()
          || (part.group(6) != null && !isUnit(part.group(6)))) {
        return null;
      }
      String sign = part.group(1);
      sum =
          part.group(6) != null
              ? sum.plus(part.group(5), part.group(6))
              : sum.plus(sign + part.group(2), "h")
                  .plus(sign + part.group(3), "m")
                  .plus(part.group(4) == null ? null : sign + part.group(4), "s");
    }
    return sum;
  }

  private IntervalText plus(@Nullable String number, String unitName) {
    IntervalText unit = requireNonNull(UNITS.get(unitName));
    BigDecimal count = number == null ? BigDecimal.ZERO : new BigDecimal(number);
    return new IntervalText(
        months.add(count.multiply(unit.months)), seconds.add(count.multiply(unit.seconds)));
  }
}
