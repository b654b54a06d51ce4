package howdah.read.column;

import howdah.format.cell.Kind;
import howdah.format.cell.Tally;
import howdah.format.cell.Trait;
import java.util.regex.Pattern;

/** Tells codes, such as postcodes and telephone numbers, from quantities. */
final class Codes {
  private static final Pattern CODE_NAME =
      Pattern.compile(
          "(post|postal|zip|stock|bar|item|product)?code|zip|postal|plz|cep|sku|isbn|ean|upc|gtin|iban|ssn"
              + "|(tele|cell)?phone|tel|telefon|fax|mobile|ver|version|section");
  private static final Pattern ID_NAME =
      Pattern.compile("id|key|no|nr|num|number|#|ref|reference|serial|account|invoice|ticket|part");

  /** A number of this many digits is more often a telephone or account number than an amount. */
  private static final int LONG_CODE = 7;

  private static final int SHORTEST_STOCK_CODE = 4;

  private final ColumnEvidence column;
  private final Tally numbers;
  private final long lettered;
  private final boolean hasCodeName;

  Codes(ColumnEvidence column) {
    this.column = column;
    numbers = column.profile.of(Kind.NUMBER);
    lettered = column.profile.count(Kind.CODE, Kind.TAGGED);
    hasCodeName =
        column.isNamed(CODE_NAME) || column.name.matches("(?i).*phone[ _]?n(o|umber)\\.?");
  }

  /** Whether the column's name is a usual one for codes, such as {@code zip} or {@code sku}. */
  boolean areNamed() {
    return hasCodeName;
  }

  /** Whether a column that cannot be read as numbers without doubt is plainly text. */
  boolean areCertain() {
    if (numbers.all(Trait.ADDRESS) && column.profile.count(Kind.MEASURE) == 0) {
      return true;
    }
    if (numbers.some(Trait.QUANTITY)) {
      return false;
    }
    boolean isLong = numbers.wholeDigits.least() >= LONG_CODE && !numbers.some(Trait.FRACTION);
    if (hasCodeName || (isLong && numbers.some(Trait.LONG_PLUS))) {
      return true;
    }
    if (!numbers.all(Trait.BARE) || column.profile.count(Kind.MEASURE, Kind.NUMBER_LIKE) > 0) {
      return false;
    }
    // Digits of one length sort the same as text and as numbers.
    boolean oneLength = !numbers.wholeDigits.varies();
    if (numbers.some(Trait.LEADING_ZERO)) {
      return oneLength || isLong;
    }
    return lettered > 0
        && ((oneLength && numbers.wholeDigits.least() >= SHORTEST_STOCK_CODE)
            || (isLong && 4 * lettered >= column.values()));
  }

  /** Whether a column that reads cleanly as numbers probably holds codes all the same. */
  boolean areLikely() {
    return numbers.all(Trait.ADDRESS)
        || (hasCodeName
            && !numbers.some(Trait.QUANTITY)
            && (numbers.some(Trait.SPACED) || numbers.some(Trait.FRACTION)));
  }

  /** Whether an unclear column plainly holds identifiers, so that its order means nothing. */
  boolean areIdentifiers() {
    boolean digitsAlone =
        numbers.count() > 0 && !numbers.some(Trait.QUANTITY) && !numbers.some(Trait.FRACTION);
    boolean spelledAsCodes =
        numbers.some(Trait.LEADING_ZERO)
            || numbers.some(Trait.BARE_EXPONENT)
            || column.profile.count(Kind.CODE) > 0
            || column.profile.of(Kind.TAGGED).some(Trait.PREFIX);
    return column.profile.count(Kind.MEASURE) == 0
        && (column.isNamed(ID_NAME)
            ? !numbers.some(Trait.QUANTITY)
            : digitsAlone && spelledAsCodes);
  }
}
