package howdah.format.cell;

import howdah.engine.spelling.Characters;
import howdah.engine.spelling.DateText;
import howdah.engine.value.Decimal;
import java.time.LocalDate;

/**
 * Reads one column's plain numbers, such as {@code -12.50}, or its dates such as {@code
 * 2024-01-31}, and remembers their forms. A form is all that a {@link Cell} finds in such a cell
 * besides its value. So a cell of a form that has been profiled needs no closer look, which saves
 * most of the work on most cells.
 */
final class Forms {
  private static final int SLOT_BITS = 7;
  private static final int DATE = -1;
  private static final int GOLDEN_RATIO = 0x9E3779B9;

  /** Each form has one slot, and takes it over from any other. */
  private final int[] seen = new int[1 << SLOT_BITS];

  /** Reads the date, if one has been here before. Otherwise the caller must profile it. */
  boolean readDate(char[] text, int start, int end, Decimal into) {
    if (end - start != "2024-01-31".length() || text[start + 4] != '-' || text[start + 7] != '-') {
      return false;
    }
    int year = digits(text, start, start + 4);
    int month = digits(text, start + 5, start + 7);
    int day = digits(text, start + 8, end);
    if (!DateText.exists(year, month, day)) {
      return false;
    }
    into.set(LocalDate.of(year, month, day).toEpochDay());
    return meet(DATE);
  }

  /** Negative if a character is no digit. */
  private static int digits(char[] text, int start, int end) {
    int number = 0;
    for (int at = start; at < end; at++) {
      number = Characters.isDigit(text[at]) ? 10 * number + (text[at] - '0') : -10_000;
    }
    return number;
  }

  /** As {@link #readDate}, for a number of a form that has been here before. */
  boolean readNumber(char[] text, int start, int end, boolean quoted, Decimal into) {
    int first = start < end && text[start] == '-' ? start + 1 : start;
    int point = end;
    long digits = 0;
    for (int at = first; at < end; at++) {
      if (Characters.isDigit(text[at])) {
        digits = 10 * digits + (text[at] - '0');
      } else if (text[at] == '.' && point == end && at + 1 < end) {
        point = at;
      } else {
        return false;
      }
    }
    if (point == first || end - first > Decimal.LONG_DIGITS) {
      return false;
    }
    int places = Math.max(0, end - point - 1);
    into.setScaled(first > start ? -digits : digits, places);

    int leadingZeros = first;
    while (leadingZeros < end && (text[leadingZeros] == '0' || leadingZeros == point)) {
      leadingZeros++;
    }
    int ending =
        places == 0 || text[end - 1] != '0' ? 0 : digits % Decimal.powerOfTen(places) == 0 ? 1 : 2;
    int flags = ending << 2 | (first - start) << 1 | (quoted ? 1 : 0);
    return meet((point - first) << 24 | places << 16 | (leadingZeros - first) << 8 | flags);
  }

  private boolean meet(int form) {
    int slot = (form * GOLDEN_RATIO) >>> (Integer.SIZE - SLOT_BITS);
    boolean isFamiliar = seen[slot] == form;
    seen[slot] = form;
    return isFamiliar;
  }
}
