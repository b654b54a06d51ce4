package howdah.format.cell;

import howdah.engine.spelling.NumberText;
import howdah.engine.spelling.Vocabulary;
import java.util.Currency;
import java.util.stream.Collectors;

/** Gives a number its {@link Kind}, by the unit or other text before and after its digits. */
final class Units {
  private static final Vocabulary CURRENCY_CODES =
      new Vocabulary(
          Currency.getAvailableCurrencies().stream()
              .map(Currency::getCurrencyCode)
              .collect(Collectors.joining("|")));
  private static final Vocabulary CURRENCY_NAMES =
      new Vocabulary("rs|rs.|kr|kr.|rm|rp|rp.|ksh|fr.|sfr|z\u0142|k\u010D|lei|euro|dollar|btc");

  /** Units in the singular. An unlisted unit is still noticed if a whole column has it. */
  private static final Vocabulary MEASURES =
      new Vocabulary(
          "mg|g|gram|kg|t|ton|tonne|lb|oz|mm|cm|m|km|in|inch|inche|ft|feet|yd|mi|mile|sq|sqft|m2|m3|ha|acre|ml|cl|l|gal",
          "ns|us|\u00B5s|ms|s|sec|second|min|minute|h|hr|hour|d|day|wk|week|mo|month|y|yr|year",
          "byte|kb|mb|gb|tb|kib|mib|gib|tib|hz|khz|mhz|ghz|w|kw|mw|kwh|mwh|kcal|mph|px",
          "k|mn|bn|thousand|million|billion|trillion|percent|per|x|st|nd|rd|th|\u4E07|\u5104|\u4EBF|\u5343");

  /** Prefixes that make a value inexact. A triangle is a minus in Japan, and a rise elsewhere. */
  private static final String BOUNDS = "<>\u2264\u2265~\u2248\u00B1\u25B2\u25B3\u25BC";

  private static final String MEASURE_SYMBOLS = "%\u2030\u00B0'\"\u2032\u2033*+/\u00B1";

  private Units() {}

  static Kind kindOf(NumberText number) {
    if (number.unitLength == 0) {
      return number.digits.isTooLong() ? Kind.NUMBER_LIKE : Kind.NUMBER;
    }
    if (number.hasPrefix && BOUNDS.indexOf(number.unit[0]) >= 0) {
      return Kind.NUMBER_LIKE;
    }
    if (number.isCompound || number.digits.isTooLong()) {
      // Feet and inches, or a fraction, start with few digits. Telephone numbers have more.
      // Neither starts as 0x1F or BTC2L does.
      boolean small =
          number.digits.wholeCount <= 2
              && !number.digits.hasLeadingZero()
              && number.digits.significant() > 0
              && !mayBeLabel(number);
      // After an amount there may be a footnote or a power of ten, as in 1,234[1] and 1.0D+03.
      boolean amount =
          number.digits.decimalMark != 0 && !number.hasPrefix && "-._".indexOf(number.unit[0]) < 0;
      return (amount || (small && number.sign == 0 && isKnown(number)))
          ? Kind.NUMBER_LIKE
          : Kind.CODE;
    }
    Kind kind = isPlain(number) ? Kind.NUMBER : isKnown(number) ? Kind.MEASURE : Kind.TAGGED;
    // The hyphen of INV-12 is no minus.
    boolean hyphenated = number.hasPrefix && number.sign == '-' && number.digits.isBare();
    return (kind == Kind.TAGGED && hyphenated) ? Kind.CODE : kind;
  }

  /** Whether the unit is a percent sign, a currency's sign as in $ and R$, or a currency's code. */
  private static boolean isPlain(NumberText number) {
    char[] unit = number.unit;
    int capitals = 0;
    while (capitals < number.unitLength && unit[capitals] >= 'A' && unit[capitals] <= 'Z') {
      capitals++;
    }
    if (capitals == number.unitLength - 1) {
      return isCurrencySign(unit[capitals]) || (unit[0] == '%' && !number.hasPrefix);
    }
    return capitals == number.unitLength && isCurrencyCode(number) && !mayBeLabel(number);
  }

  private static boolean isKnown(NumberText number) {
    char[] unit = number.unit;
    int wordEnd = 0;
    while (wordEnd < number.unitLength && unit[wordEnd] != ' ' && unit[wordEnd] != '/') {
      if (isCurrencySign(unit[wordEnd++])) {
        return true;
      }
    }
    if (isCurrencyCode(number) || CURRENCY_NAMES.find(unit, 0, wordEnd) != Vocabulary.UNKNOWN) {
      // The gene variant rs123 and the trading pair BTC2L/EUR are names.
      return !(mayBeLabel(number)
          && (Character.isLowerCase(unit[0])
              || (wordEnd < number.unitLength
                  && Character.isUpperCase(unit[number.unitLength - 1])
                  && !isCurrencyCode(number))));
    }
    if (number.hasPrefix) {
      return number.hasUnit("'"); // A spreadsheet's guard, which keeps a number as text.
    }
    // Capitals are as often a stock code's, a seat's or a street's: 85123M, 12K, 5th Avenue.
    boolean hasMoreWords = wordEnd + 1 < number.unitLength && unit[wordEnd] == ' ';
    boolean mayBeName =
        number.digits.isBare()
            && (hasMoreWords
                ? Character.isUpperCase(unit[wordEnd + 1])
                : wordEnd == 1 && Character.isUpperCase(unit[0]));
    return !mayBeName
        && (MEASURE_SYMBOLS.indexOf(unit[0]) >= 0
            || MEASURES.find(unit, 0, wordEnd) != Vocabulary.UNKNOWN);
  }

  /** Whether a prefix is joined to bare digits, as in the labels PHP5 and CAD101. */
  private static boolean mayBeLabel(NumberText number) {
    return number.hasPrefix && number.unitIsJoined && number.digits.isBare();
  }

  private static boolean isCurrencyCode(NumberText number) {
    return CURRENCY_CODES.find(number.unit, 0, number.unitLength) != Vocabulary.UNKNOWN;
  }

  private static boolean isCurrencySign(char character) {
    return character == '$'
        || (character >= 0x80 && Character.getType(character) == Character.CURRENCY_SYMBOL);
  }
}
