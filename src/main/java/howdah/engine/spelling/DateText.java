package howdah.engine.spelling;

import static howdah.engine.spelling.Characters.isDigit;

import java.time.Month;
import java.time.Year;

/** Reads a date as people write it. It is reused, and holds the date last read. */
public final class DateText {
  /** The first of the hundred years that two-digit years stand for, as in POSIX. */
  static final int FIRST_SHORT_YEAR = 1969;

  static final Vocabulary MONTHS =
      new Vocabulary(
          "jan|january",
          "feb|february",
          "mar|march",
          "apr|april",
          "may",
          "jun|june",
          "jul|july",
          "aug|august",
          "sep|sept|september",
          "oct|october",
          "nov|november",
          "dec|december");

  /** German, Dutch, French, Spanish, Italian and Portuguese, where they differ from English. */
  static final Vocabulary OTHER_MONTHS =
      new Vocabulary(
          "januar|januari|janv|janvier|ene|enero|gen|gennaio|janeiro",
          "februar|februari|févr|février|febrero|febbraio|fev|fevereiro",
          "mär|mrz|märz|mrt|maart|mars|marzo|março",
          "avr|avril|abr|abril|aprile",
          "mai|mei|mayo|mag|maggio|maio",
          "juni|juin|junio|giu|giugno|junho",
          "juli|juil|juillet|julio|lug|luglio|julho",
          "augustus|août|ago|agosto",
          "septembre|septiembre|set|settembre|setembro",
          "okt|oktober|octobre|octubre|ott|ottobre|out|outubro",
          "novembre|noviembre|novembro",
          "dez|dezember|déc|décembre|dic|diciembre|dicembre|dezembro");

  static final Vocabulary WEEKDAYS =
      new Vocabulary(
          "mon|monday|tue|tues|tuesday|wed|wednesday|thu|thur|thurs|thursday|fri|friday|sat|saturday|sun|sunday");
  private static final Vocabulary ORDINAL_ENDINGS = new Vocabulary("st|nd|rd|th");
  private static final Vocabulary OF = new Vocabulary("of|de");
  private static final String AROUND_A_MONTH = "-/.,";

  int year;
  boolean hasShortYear;

  /** Whether its spelling leaves open which number is the day. If so, the fields are day first. */
  private boolean orderIsOpen;

  private int month;
  private int day;

  /** Whether a date starts at the cursor. */
  boolean read(Cursor in) {
    orderIsOpen = false;
    if (!isDigit(in.peek()) && in.word(WEEKDAYS) != Vocabulary.UNKNOWN) {
      in.skip(".,");
    }
    boolean spelled = isDigit(in.peek()) ? readAfterNumber(in, in.number(4)) : readMonthFirst(in);
    return spelled && (allows(DateOrder.DMY) || allows(DateOrder.MDY));
  }

  void set(int year, int month, int day) {
    this.year = year;
    this.month = month;
    this.day = day;
    orderIsOpen = false;
    hasShortYear = false;
  }

  private boolean readAfterNumber(Cursor in, int first) {
    boolean yearFirst = in.width == 4;
    if (in.width == 3) {
      return false;
    }
    char separator = in.peek();
    if (acceptSeparator(in, separator)) {
      month = in.number(2);
      if (!acceptSeparator(in, separator)) {
        return false;
      }
      // Nobody who writes a date with dots puts the month first.
      orderIsOpen = !yearFirst && separator != '.';
    } else {
      in.word(ORDINAL_ENDINGS);
      if (!readMonthName(in)) {
        return false;
      }
    }
    if (!yearFirst) {
      day = first;
      return readYear(in);
    }
    set(first, month, in.number(2));
    if (separator == '.' && !isDigit(in.peek(1))) {
      in.accept('.'); // Hungarian and Korean dates end in a dot.
    }
    return !isDigit(in.peek());
  }

  /** Takes the separator if a number follows it. A dot may have a space after it. */
  private static boolean acceptSeparator(Cursor in, char separator) {
    int length = separator == '.' && in.peek(1) == ' ' ? 2 : 1;
    boolean found =
        (separator == '-' || separator == '/' || separator == '.')
            && in.peek() == separator
            && isDigit(in.peek(length));
    in.at += found ? length : 0;
    return found;
  }

  private boolean readMonthFirst(Cursor in) {
    if (!readMonthName(in)) {
      return false;
    }
    day = in.number(2);
    in.word(ORDINAL_ENDINGS);
    return in.skip(AROUND_A_MONTH) && readYear(in);
  }

  private boolean readMonthName(Cursor in) {
    skipToWordOrNumber(in);
    month = in.word(MONTHS) + 1;
    month = month > 0 ? month : in.word(OTHER_MONTHS) + 1;
    skipToWordOrNumber(in);
    return month > 0;
  }

  private static void skipToWordOrNumber(Cursor in) {
    if (in.skip(AROUND_A_MONTH) && in.word(OF) != Vocabulary.UNKNOWN) {
      in.skip("");
    }
  }

  private boolean readYear(Cursor in) {
    year = in.number(4);
    hasShortYear = in.width == 2;
    if (hasShortYear) {
      year = FIRST_SHORT_YEAR + Math.floorMod(year - FIRST_SHORT_YEAR, 100);
      return in.peek() != ':'; // In "Jan 3 10:05" those two digits are the hour.
    }
    return in.width == 4 && !isDigit(in.peek());
  }

  boolean orderIsOpen() {
    return orderIsOpen;
  }

  boolean allows(DateOrder order) {
    return (order == DateOrder.MDY && orderIsOpen) ? exists(day, month) : exists(month, day);
  }

  boolean isAmbiguous() {
    return orderIsOpen && day != month && allows(DateOrder.DMY) && allows(DateOrder.MDY);
  }

  /** The month in the preferred order if the date allows that, otherwise in the other. */
  int month(DateOrder preferred) {
    return isMonthFirst(preferred) ? day : month;
  }

  int day(DateOrder preferred) {
    return isMonthFirst(preferred) ? month : day;
  }

  private boolean isMonthFirst(DateOrder preferred) {
    return orderIsOpen && allows(preferred) == (preferred == DateOrder.MDY);
  }

  private boolean exists(int someMonth, int someDay) {
    return exists(year, someMonth, someDay);
  }

  /** Whether the calendar has this day. */
  public static boolean exists(int year, int month, int day) {
    return year >= 1
        && month >= 1
        && month <= 12
        && day >= 1
        && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
  }
}
