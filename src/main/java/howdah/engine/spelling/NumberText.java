package howdah.engine.spelling;

import static howdah.engine.spelling.Characters.isDigit;
import static howdah.engine.spelling.Characters.isLetter;
import static howdah.engine.spelling.Characters.isSpace;

import howdah.engine.value.Bytes;

/**
 * Reads a number as people write it: its {@link Digits}, and around them a sign or brackets and a
 * unit. It is reused, and holds the number last read.
 */
public final class NumberText {
  public static final int LONGEST_PREFIX = 4;
  private static final int LONGEST_SUFFIX = 24;

  public final Digits digits = new Digits();

  /** What stands before and after the digits, with a space between if both do. */
  public final char[] unit = new char[LONGEST_PREFIX + 1 + LONGEST_SUFFIX];

  public int unitLength;
  public boolean hasPrefix;

  /** Whether no space parts the unit from the digits. */
  public boolean unitIsJoined;

  /** Whether more digits follow the unit, as in {@code 5 ft 11}. Such a number has no value. */
  public boolean isCompound;

  /** A plus, a minus, an opening bracket, or zero for none. */
  public char sign;

  private char[] text = {};
  private int at;
  private int end;
  private boolean bracketIsOpen;

  /** Whether the text, which has no padding, is a number with at most a unit around it. */
  public boolean read(char[] source, int start, int sourceEnd) {
    text = source;
    at = start;
    end = sourceEnd;
    sign = 0;
    unitLength = 0;
    hasPrefix = false;
    isCompound = false;
    bracketIsOpen = false;
    if (!isDigit(text[at]) && !readLead()) {
      return false;
    }
    at = digits.read(text, at, end);
    return at != Digits.MALFORMED && (at == end || readTrail()) && !bracketIsOpen;
  }

  private boolean readLead() {
    while (at < end && !startsDigits()) {
      char next = text[at];
      if (isSpace(next)) {
        at++;
      } else if (isSign(next) || next == '(') {
        if (sign != 0) {
          return false;
        }
        sign = (next == '+' || next == '(') ? next : '-';
        bracketIsOpen = next == '(';
        at++;
      } else if (hasPrefix || !readPrefix()) {
        return false;
      }
    }
    return at < end;
  }

  private boolean readPrefix() {
    hasPrefix = true;
    do {
      if (unitLength == LONGEST_PREFIX) {
        return false;
      }
      unit[unitLength++] = text[at++];
    } while (at < end
        && !startsDigits()
        && !isSpace(text[at])
        && !isSign(text[at])
        && text[at] != '(');
    unitIsJoined = at < end && !isSpace(text[at]);
    return true;
  }

  /** A dot after a letter ends an abbreviation, as in {@code Rs.5}, and is no decimal point. */
  private boolean startsDigits() {
    return isDigit(text[at])
        || ((text[at] == '.' || text[at] == ',')
            && at + 1 < end
            && isDigit(text[at + 1])
            && !(hasPrefix && isLetter(text[at - 1])));
  }

  private boolean readTrail() {
    if (bracketIsOpen && (text[at] == ')' || text[end - 1] == ')')) {
      bracketIsOpen = false;
      if (text[at] == ')') {
        at++;
      } else {
        end--;
      }
    } else if (sign == 0 && text[end - 1] == '-' && (at == end - 1 || !isLetter(text[at]))) {
      sign = '-';
      end--;
    } else if (sign == 0 && at == end - 1 && text[at] == '+' && digits.decimalMark != 0) {
      sign = '+'; // After a whole number, as in 65+, it means "or more".
      end--;
    } else if (sign == 0 && text[at] == '-' && isSpace(text[at + 1]) && !isDigit(text[end - 1])) {
      sign = '-';
      at++;
    }
    boolean joined = at < end && !isSpace(text[at]);
    while (at < end && isSpace(text[at])) {
      at++;
    }
    while (at < end && isSpace(text[end - 1])) {
      end--;
    }
    return at == end || readSuffix(joined);
  }

  private boolean readSuffix(boolean joined) {
    int stop = at;
    while (stop < end && (!isDigit(text[stop]) || (!joined && isPower(stop)))) {
      stop++;
    }
    isCompound = stop < end;
    while (stop > at && isSpace(text[stop - 1])) {
      stop--;
    }
    if (stop == at || stop - at > LONGEST_SUFFIX) {
      return false;
    }
    // One day and two days have one unit, but a metre and a millisecond do not.
    if (stop - at > 2 && text[stop - 1] == 's' && Character.isLowerCase(text[stop - 2])) {
      stop--;
    }
    if (hasPrefix) {
      unit[unitLength++] = ' ';
    }
    System.arraycopy(text, at, unit, unitLength, stop - at);
    unitLength += stop - at;
    unitIsJoined = joined;
    return true;
  }

  /** Whether the character at {@code index} is the power that ends a unit such as m2. */
  private boolean isPower(int index) {
    return index == end - 1
        && (text[index] == '2' || text[index] == '3')
        && Character.isLowerCase(text[index - 1]);
  }

  private static boolean isSign(char character) {
    return character == '-' || character == '+' || character == '\u2212' || character == '\u2013';
  }

  public boolean isNegative() {
    return sign != 0 && sign != '+';
  }

  public boolean hasUnit(String expected) {
    int same = 0;
    while (same < unitLength && same < expected.length() && unit[same] == expected.charAt(same)) {
      same++;
    }
    return same == unitLength && same == expected.length();
  }

  /** Writes Howdah's spelling. {@code decimalMark} matters only with two readings. */
  public void spell(char decimalMark, Bytes out) {
    digits.spell(decimalMark, isNegative(), out);
  }
}
