package howdah.dataset.read;

import howdah.mapreduce.row.Bytes;

/** Reads a number as people write it, given its decimal mark, into its one spelling. Reused. */
final class NumberText {
  private static final int MOST_DIGITS = 100;

  /** A plus before this many bare digits is a telephone number's, and must not be lost. */
  private static final int TELEPHONE_DIGITS = 8;

  private final char decimalMark;
  private final byte[] digits = new byte[2 * MOST_DIGITS];
  private char[] text = {};
  private int at;
  private int end;
  private int count;
  private char sign;

  /** The number last read, and what was seen of how it was written. */
  final Bytes spelling = new Bytes();

  char currency;

  /** Whether it starts as a code or a telephone number does, with what a number would lose. */
  boolean codeLike;

  boolean writtenWithFraction;
  boolean whole;

  NumberText(char decimalMark) {
    this.decimalMark = decimalMark;
  }

  /** Whether the text, which has no padding, is a number. */
  boolean read(char[] source, int start, int sourceEnd) {
    text = source;
    at = start;
    end = sourceEnd;
    count = 0;
    sign = 0;
    currency = 0;
    readSign();
    if (readCurrency()) {
      skipSpaces();
      readSign();
    }
    if (!readWholeDigits()) {
      return false;
    }
    int point = count;
    codeLike =
        (count > 1 && digits[0] == '0')
            || (sign == '+' && count >= TELEPHONE_DIGITS && end - start == count + 1);
    if (at < end && text[at] == decimalMark) {
      at++;
      readDigits();
    }
    writtenWithFraction = count > point;
    if (at < end && (text[at] == 'e' || text[at] == 'E')) {
      int exponent = readExponent();
      if (exponent == Integer.MAX_VALUE) {
        return false;
      }
      point += exponent;
    }
    skipSpaces();
    readCurrency();
    return at == end && count > 0 && spell(point);
  }

  private void readSign() {
    if (sign == 0 && at < end && (text[at] == '-' || text[at] == '+' || text[at] == '\u2212')) {
      sign = text[at++] == '+' ? '+' : '-';
    }
  }

  private boolean readCurrency() {
    boolean found =
        currency == 0
            && at < end
            && (text[at] == '$'
                || (text[at] >= 0x80 && Character.getType(text[at]) == Character.CURRENCY_SYMBOL));
    if (found) {
      currency = text[at++];
    }
    return found;
  }

  private void skipSpaces() {
    while (at < end && Records.isSpace(text[at])) {
      at++;
    }
  }

  private boolean isDigitAt(int index) {
    return index < end && text[index] >= '0' && text[index] <= '9';
  }

  /** Stops at the capacity, which leaves text unread and so refuses the number. */
  private int readDigits() {
    int before = count;
    while (isDigitAt(at) && count < digits.length) {
      digits[count++] = (byte) text[at++];
    }
    return count - before;
  }

  /** Thousands come in threes, after one to three digits that do not start with zero. */
  private boolean readWholeDigits() {
    int first = readDigits();
    if (!isDigitAt(at + 1) || !isThousandsMark(text[at])) {
      return true;
    }
    char mark = text[at];
    while (isDigitAt(at + 1) && text[at] == mark) {
      at++;
      if (readDigits() != 3) {
        return false;
      }
    }
    return first >= 1 && first <= 3 && digits[0] != '0';
  }

  private boolean isThousandsMark(char mark) {
    return mark != decimalMark && ",.'\u2019 \u00A0\u202F\u2009".indexOf(mark) >= 0;
  }

  /** Gives the largest int if there is none, or it is far out of range. */
  private int readExponent() {
    at++;
    boolean negative = at < end && (text[at] == '-' || text[at] == '\u2212');
    at += negative || (at < end && text[at] == '+') ? 1 : 0;
    int start = at;
    int exponent = 0;
    while (isDigitAt(at) && at - start < 4) {
      exponent = 10 * exponent + (text[at++] - '0');
    }
    return at == start ? Integer.MAX_VALUE : negative ? -exponent : exponent;
  }

  /** Spells the digits with the point before the one at this index, which may lie outside them. */
  private boolean spell(int point) {
    int first = 0;
    int last = count;
    while (first < last && digits[first] == '0') {
      first++;
    }
    while (last > first && digits[last - 1] == '0') {
      last--;
    }
    spelling.clear();
    whole = first == last || last <= point;
    if (first == last) {
      spelling.append('0');
      return true;
    }
    if (Math.max(last, point) - Math.min(first, point) > MOST_DIGITS) {
      return false;
    }
    if (sign == '-') {
      spelling.append('-');
    }
    byte[] out = spelling.reserve(MOST_DIGITS + 2);
    int length = spelling.length();
    for (int i = Math.min(first, point - 1); i < Math.max(last, point); i++) {
      if (i == point) {
        out[length++] = '.';
      }
      out[length++] = i >= first && i < last ? digits[i] : (byte) '0';
    }
    spelling.setLength(length);
    return true;
  }
}
