package howdah.dataset.read;

import howdah.mapreduce.row.Bytes;
import java.nio.CharBuffer;
import java.time.Month;
import java.time.Year;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a date as people write it, given whether its day comes first, into ISO's spelling. Reused.
 */
final class DateText {
  private static final String MONTH = "([A-Za-z]{3,9})\\.?";
  private static final Pattern DAY_THEN_NAME =
      Pattern.compile("(\\d\\d?)[ -]" + MONTH + ",?[ -](\\d{4})");
  private static final Pattern NAME_THEN_DAY = Pattern.compile(MONTH + " (\\d\\d?),? (\\d{4})");
  private static final int SHORTEST = "1/1/2024".length();
  private static final int LONGEST = "30 September, 2024".length();

  private final boolean dayFirst;
  private final int[] numbers = new int[3];
  private final int[] widths = new int[3];

  /** The date last read. */
  final Bytes spelling = new Bytes();

  /** Whether it was of a form that the other order would read differently. */
  boolean orderMattered;

  DateText(boolean dayFirst) {
    this.dayFirst = dayFirst;
  }

  /** Whether the text, which has no padding and so many words, is a date. */
  boolean read(char[] text, int start, int end, int words) {
    orderMattered = false;
    if (end - start < SHORTEST || end - start > LONGEST) {
      return false;
    }
    return words == 0
        ? readNumbers(text, start, end)
        : words == 1 && readNamed(CharBuffer.wrap(text, start, end - start));
  }

  private boolean readNumbers(char[] text, int start, int end) {
    char separator = 0;
    int at = start;
    for (int part = 0; part < 3; part++) {
      int first = at;
      numbers[part] = 0;
      while (at < end && at - first < 4 && text[at] >= '0' && text[at] <= '9') {
        numbers[part] = 10 * numbers[part] + (text[at++] - '0');
      }
      widths[part] = at - first;
      if (part < 2) {
        if (at == end || (part == 0 ? "-/.".indexOf(text[at]) < 0 : text[at] != separator)) {
          return false;
        }
        separator = text[at++];
      }
    }
    if (at < end || widths[1] > 2) {
      return false;
    }
    if (widths[0] == 4) {
      return widths[2] <= 2 && spell(numbers[0], numbers[1], numbers[2]);
    }
    orderMattered = separator != '.';
    int day = dayFirst || !orderMattered ? 0 : 1;
    return widths[0] <= 2 && widths[2] == 4 && spell(numbers[2], numbers[1 - day], numbers[day]);
  }

  private boolean readNamed(CharSequence text) {
    boolean dayLeads = Character.isDigit(text.charAt(0));
    Matcher parts = (dayLeads ? DAY_THEN_NAME : NAME_THEN_DAY).matcher(text);
    if (!parts.matches()) {
      return false;
    }
    String name = parts.group(dayLeads ? 2 : 1).toUpperCase(Locale.ROOT);
    for (Month month : Month.values()) {
      if (month.name().startsWith(name)) {
        return spell(
            Integer.parseInt(parts.group(3)),
            month.getValue(),
            Integer.parseInt(parts.group(dayLeads ? 1 : 2)));
      }
    }
    return false;
  }

  private boolean spell(int year, int month, int day) {
    if (year < 1
        || month < 1
        || month > 12
        || day < 1
        || day > Month.of(month).length(Year.isLeap(year))) {
      return false;
    }
    appendPair(spelling.clear(), year / 100);
    appendPair(spelling, year % 100);
    appendPair(spelling.append('-'), month);
    appendPair(spelling.append('-'), day);
    return true;
  }

  private static void appendPair(Bytes out, int number) {
    out.append('0' + number / 10).append('0' + number % 10);
  }
}
