package howdah.engine.spelling;

import static howdah.engine.spelling.Characters.isDigit;
import static howdah.engine.spelling.Characters.isLetter;

import java.nio.CharBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Recognises text that is plainly meant as a date or a time, though {@link TimeText} cannot read
 * it: a day that does not exist, a month in another language, a duration. Such values must not be
 * sorted as text unasked.
 */
public final class TimeLikeness {
  private static final int LONGEST = 64;

  /** Months of other languages are also English words, as in "Set 1", so they need a year. */
  private static final int LONGEST_LABEL = "Set 100".length();

  private static final int MOST_CHARS_TO_A_YEAR = "30 de septiembre de 20".length();
  private static final String YEAR = "(?:1[89]|2[01])\\d\\d";
  private static final String DAY = "[0-3]?\\d";
  private static final Pattern NUMERIC_FORMS =
      Pattern.compile(
          String.join(
              "|",
              // A duration, or a clock with something after it.
              "-?(?:\\d+[ .])?\\d{1,4}:[0-6]?\\d(?::[0-6]?\\d(?:[.,:]\\d+)?)?(?: ?[-+ ].*|Z)?",
              "(?:0000|" + YEAR + ")[-/.: _] ?" + DAY + "[-/.: _] ?" + DAY + "(?:\\.?[-T _:].*)?",
              DAY + "[-/. ]" + DAY + "[-/. ](?:0000|" + YEAR + ")(?:[-T _:,].*)?",
              "\\d\\d[-/](?:0[1-9]|1[0-2])[-/](?:0[1-9]|[12]\\d|3[01])(?: .*)?",
              "[01]?\\d[-/]" + YEAR,
              YEAR + "(?:[-/]|[- ]?[MW])[1-9]",
              "\\d{1,3}:[0-5]\\d[.,]\\d+",
              YEAR + "\\d{4}(?:[T_ ]\\d{4,6}|\\d{6}\\[).*",
              "Q[1-4][-/ ]?" + YEAR,
              DAY + "\\.? (?:de )?\\p{L}{3,10}\\.?,? (?:de )?" + YEAR + "(?:[ ,].*)?",
              YEAR + "[\u5E74\uB144] ?\\d\\d?[\u6708\uC6D4].*"));

  private static final int MONTH = 0;
  private static final int OTHER_MONTH = 1;
  private static final int SMALL_WORD = 3;
  private static final Vocabulary WORDS =
      Vocabulary.union(
          DateText.MONTHS,
          DateText.OTHER_MONTHS,
          DateText.WEEKDAYS,
          new Vocabulary("t|z|at|am|pm|of|st|nd|rd|th"));

  private final Matcher numericForms = NUMERIC_FORMS.matcher("");
  private final Cursor in = new Cursor();

  public static boolean isMonthOrWeekday(char[] text, int start, int end) {
    int word = WORDS.find(text, start, end);
    return word != Vocabulary.UNKNOWN && word != SMALL_WORD;
  }

  /** {@code text} must have a digit, and no spaces around it. */
  public boolean matches(char[] text, int start, int end, boolean hasLetters) {
    return end - start <= LONGEST
        && ((hasLetters && namesAMonth(text, start, end))
            || (mayBeNumeric(text, start, end)
                && numericForms.reset(CharBuffer.wrap(text, start, end - start)).matches()));
  }

  /** A quick test: each of {@link #NUMERIC_FORMS} has a colon, a year or three short numbers. */
  private static boolean mayBeNumeric(char[] text, int start, int end) {
    if (!isDigit(text[start]) && text[start] != 'Q' && text[start] != '-') {
      return false;
    }
    for (int at = start; at < Math.min(end - 1, start + MOST_CHARS_TO_A_YEAR); at++) {
      char next = text[at + 1];
      if (text[at] == ':'
          || (isYearStart(text[at], next)
              && (at == start || !isDigit(text[at - 1]))
              && at + 3 < end
              && isDigit(text[at + 2])
              && isDigit(text[at + 3]))) {
        return true;
      }
    }
    return end - start >= 8 && (text[start + 2] == '-' || text[start + 2] == '/');
  }

  private static boolean isYearStart(char first, char second) {
    return first == '1'
        ? second == '8' || second == '9'
        : (first == '2' && second == '1') || ((first == '2' || first == '0') && second == '0');
  }

  /** Whether one word is a month, and every other word could stand in a timestamp. */
  private boolean namesAMonth(char[] text, int start, int end) {
    boolean month = false;
    for (in.reset(text, start, end); !in.atEnd(); ) {
      if (!isLetter(in.peek())) {
        in.at++;
        continue;
      }
      int word = in.word(WORDS);
      boolean mayBeALabel = word == OTHER_MONTH && end - start <= LONGEST_LABEL;
      if (mayBeALabel || (word == Vocabulary.UNKNOWN && !(month && skipZone()))) {
        return false;
      }
      month |= word == MONTH || word == OTHER_MONTH;
    }
    return month;
  }

  private boolean skipZone() {
    int after = in.wordEnd();
    boolean zone =
        after - in.at >= 3 && Character.isUpperCase(in.text[after - 1]) && after - in.at <= 4;
    in.at = zone ? after : in.at;
    return zone;
  }
}
