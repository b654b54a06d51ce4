package howdah.engine.spelling;

import static howdah.engine.spelling.Characters.isDigit;

import howdah.engine.value.Bytes;
import howdah.engine.value.Decimal;

/**
 * The digits of a number, with their thousands marks, decimal mark and exponent. One pass finds
 * both readings of {@code 1.234}; any other number shows by itself which mark is the decimal one.
 */
public final class Digits {
  static final int MALFORMED = -1;

  private static final int MOST_DIGITS = Decimal.MOST_GIVEN_DIGITS;

  /** The most zeros after the point, which is enough for the smallest double. */
  private static final int MOST_LEADING_ZEROS = 324;

  private final byte[] digits = new byte[2 * MOST_DIGITS];

  /** How many digits were written, and how many of them stand before the decimal mark. */
  public int count;

  public int wholeCount;

  /** The dot or comma that is the decimal mark, or would be. It is zero if none shows. */
  public char decimalMark;

  /** Whether {@link #decimalMark} could equally be a thousands mark. */
  public boolean isAmbiguous;

  /** The character between thousands, or zero. */
  public char thousandsMark;

  public boolean hasExponent;
  public boolean exponentHasSign;
  private int exponent;

  /** The digits from the first to the last that is not zero, as a range. */
  private int first;

  private int last;

  /** Reads as far as the number goes, and returns that offset or {@link #MALFORMED}. */
  int read(char[] text, int start, int end) {
    count = 0;
    decimalMark = 0;
    thousandsMark = 0;
    isAmbiguous = false;
    int at = readRun(text, start, end);
    wholeCount = count;
    if (at < end && count < digits.length) {
      at = readGroups(text, at, end);
    }
    if (at == MALFORMED) {
      return at;
    }
    at = readExponent(text, at, end);
    isAmbiguous &= !hasExponent;
    first = 0;
    last = count;
    while (first < last && digits[first] == '0') {
      first++;
    }
    while (last > first && digits[last - 1] == '0') {
      last--;
    }
    return at;
  }

  private int readRun(char[] text, int start, int end) {
    int at = start;
    int length = count;
    for (; at < end && isDigit(text[at]) && length < digits.length; at++) {
      digits[length++] = (byte) text[at];
    }
    count = length;
    return at;
  }

  /** Digits are grouped in threes after the first one to three; in India, in twos then a three. */
  private int readGroups(char[] text, int start, int end) {
    int at = start;
    int leading = count;
    boolean mayGroup = leading >= 1 && leading <= 3 && digits[0] != '0';
    char mark = text[at];
    int groups = 0;
    int pairs = 0;
    int width = 0;
    while (at + 1 < end && text[at] == mark && isGroupMark(mark) && isDigit(text[at + 1])) {
      if (groups++ > 0 && width != 3 && (width != 2 || ++pairs < groups - 1)) {
        return MALFORMED;
      }
      int before = count;
      at = readRun(text, at + 1, end);
      width = count - before;
    }
    boolean grouped =
        mayGroup
            && width == 3
            && (pairs == 0 || (mark == ',' && leading < 3 && pairs == groups - 1));
    boolean followed = at < end && isDecimalMark(text[at]) && text[at] != mark;
    if (groups == 1 && isDecimalMark(mark) && !(followed && grouped)) {
      decimalMark = mark;
      isAmbiguous = grouped;
      return at;
    }
    if (groups > 0) {
      if (!grouped) {
        count = leading; // After a space or an apostrophe comes another number, as in 5'11".
        return isDecimalMark(mark) ? MALFORMED : start;
      }
      thousandsMark = mark;
      wholeCount = count;
      decimalMark = mark == '.' ? ',' : mark == ',' ? '.' : '\0';
    }
    return readFraction(text, at, end);
  }

  /** A mark with no digits after it is taken at the very end, or with the dash of {@code 99,-}. */
  private int readFraction(char[] text, int at, int end) {
    if (at == end || !isDecimalMark(text[at]) || text[at] == thousandsMark) {
      return at;
    }
    if (at + 1 < end && isDigit(text[at + 1])) {
      decimalMark = text[at];
      return readRun(text, at + 1, end);
    }
    int after = at + 1;
    while (after < end && "-\u2013\u2014".indexOf(text[after]) >= 0) {
      after++;
    }
    return (after == end || (after > at + 1 && !isDigit(text[after]))) ? after : at;
  }

  private int readExponent(char[] text, int start, int end) {
    hasExponent = false;
    exponent = 0;
    if (start + 1 >= end || (text[start] != 'e' && text[start] != 'E')) {
      return start;
    }
    boolean negative = text[start + 1] == '-' || text[start + 1] == '\u2212';
    exponentHasSign = negative || text[start + 1] == '+';
    int at = start + (exponentHasSign ? 2 : 1);
    for (; at < end && isDigit(text[at]); at++) {
      hasExponent = true;
      exponent = Math.min(10 * exponent + (text[at] - '0'), 10 * MOST_DIGITS);
    }
    exponent = negative ? -exponent : exponent;
    return hasExponent ? at : start;
  }

  private static boolean isDecimalMark(char mark) {
    return mark == '.' || mark == ',';
  }

  private static boolean isGroupMark(char mark) {
    return mark < 0x80
        ? isDecimalMark(mark) || mark == ' ' || mark == '\''
        : "\u2019\u00A0\u202F\u2009".indexOf(mark) >= 0;
  }

  public boolean isTooLong() {
    int point = wholeCount + exponent;
    return count == digits.length
        || (first < last
            && (Math.max(last, point) - first > MOST_DIGITS || first - point > MOST_LEADING_ZEROS));
  }

  /** Whether there is nothing but digits. */
  public boolean isBare() {
    return decimalMark == 0 && thousandsMark == 0 && !hasExponent;
  }

  public boolean hasLeadingZero() {
    return wholeCount > 1 && digits[0] == '0';
  }

  public int digitAt(int index) {
    return digits[index] - '0';
  }

  /** How many digits there are from the first that is not zero to the last that is not. */
  public int significant() {
    return last - first;
  }

  /** How many digits there are from the first that is not zero to the end. */
  public int precision() {
    return count - first;
  }

  public boolean isWhole(char preferredMark) {
    return first == last || last <= point(preferredMark);
  }

  /** Whether it has digits after the decimal mark, even zeros. */
  public boolean hasFraction(char preferredMark) {
    return count > point(preferredMark) - exponent || !isWhole(preferredMark);
  }

  /** How many digits stand before the decimal mark, once the exponent has moved it. */
  private int point(char preferredMark) {
    return (isAmbiguous && preferredMark != decimalMark) ? count : wholeCount + exponent;
  }

  void spell(char preferredMark, boolean negative, Bytes out) {
    if (first == last) {
      out.append('0');
      return;
    }
    int point = point(preferredMark);
    byte[] array = out.reserve(Math.max(last, point) - Math.min(first, point) + 3);
    int length = out.length();
    if (negative) {
      array[length++] = '-';
    }
    for (int i = Math.min(first, point - 1), stop = Math.max(last, point); i < stop; i++) {
      if (i == point) {
        array[length++] = '.';
      }
      array[length++] = (i >= first && i < last) ? digits[i] : (byte) '0';
    }
    out.setLength(length);
  }
}
