package howdah.format.cell;

import howdah.engine.spelling.DateOrder;
import howdah.engine.spelling.Digits;
import howdah.engine.spelling.NumberText;
import howdah.engine.spelling.TimeText;
import howdah.engine.value.Type;

/** Finds the {@link Trait}s of a number or a time, as bits of an int. */
final class Traits {
  private static final int TELEPHONE_DIGITS = 8;

  private Traits() {}

  static int of(NumberText number, Kind kind) {
    Digits digits = number.digits;
    boolean plainUnit = kind == Kind.NUMBER && number.unitLength > 0;
    boolean unmarked = digits.decimalMark == 0 && !digits.hasExponent;
    boolean bracketed = number.sign == '(' && digits.isBare() && number.unitLength == 0;
    int traits =
        Trait.LEADING_ZERO.bitIf(digits.hasLeadingZero())
            | Trait.PREFIX.bitIf(number.hasPrefix)
            | Trait.NO_UNIT.bitIf(number.unitLength == 0 && digits.significant() > 0)
            | Trait.BRACKETED.bitIf(bracketed)
            | Trait.QUANTITY.bitIf(plainUnit || number.isNegative())
            | Trait.LONG_PLUS.bitIf(
                number.sign == '+' && unmarked && digits.count >= TELEPHONE_DIGITS);
    if (digits.isBare()) {
      return traits
          | Trait.BARE.bitIf(number.sign == 0 && !plainUnit)
          | Trait.BARE_ABOVE_ZERO.bitIf(digits.significant() > 0);
    }
    if (digits.hasExponent) {
      boolean bare = digits.decimalMark == 0 && !digits.exponentHasSign;
      traits |=
          Trait.QUANTITY.bitIf(!bare)
              | Trait.BARE_EXPONENT.bitIf(bare)
              | Trait.ODD_EXPONENT.bitIf(bare && (digits.count > 1 || digits.significant() == 0));
    }
    if (digits.thousandsMark != 0) {
      boolean address = number.sign == 0 && number.unitLength == 0 && isAddress(digits);
      boolean spaced = digits.thousandsMark == ' ' && digits.decimalMark == 0;
      traits |=
          Trait.ADDRESS.bitIf(address)
              | Trait.SPACED.bitIf(spaced)
              | Trait.QUANTITY.bitIf(!address && !spaced);
    }
    return digits.decimalMark == 0 ? traits : traits | ofMark(digits, traits);
  }

  private static int ofMark(Digits digits, int others) {
    boolean point = digits.decimalMark == '.';
    boolean fraction = digits.count > digits.wholeCount;
    boolean padded =
        fraction && digits.digitAt(digits.count - 1) == 0 && !digits.isWhole(digits.decimalMark);
    int traits = Trait.FRACTION.bitIf(fraction) | Trait.PADDED_FRACTION.bitIf(padded);
    if (digits.isAmbiguous) {
      return traits | (point ? Trait.AMBIGUOUS_POINT : Trait.AMBIGUOUS_COMMA).bit();
    }
    if (point) {
      return traits | Trait.POINT_ONLY.bit();
    }
    boolean list =
        fraction
            && digits.wholeCount > 0
            && digits.digitAt(digits.wholeCount) != 0
            && digits.thousandsMark == 0
            && (others & Trait.QUANTITY.bit()) == 0;
    return traits
        | Trait.COMMA_ONLY.bit()
        | Trait.NO_LIST.bitIf(!list)
        | Trait.NO_RISING_LIST.bitIf(!list || !rises(digits));
  }

  /** Whether the digits after the mark make a larger whole number than those before it. */
  private static boolean rises(Digits digits) {
    int before = digits.wholeCount;
    int order = digits.count - before - before;
    for (int i = 0; order == 0 && i < before; i++) {
      order = digits.digitAt(before + i) - digits.digitAt(i);
    }
    return order > 0 && digits.digitAt(0) > 0;
  }

  /** Four groups with dots between, each at most 255 and none with a leading zero. */
  private static boolean isAddress(Digits digits) {
    if (digits.thousandsMark != '.'
        || digits.count != digits.wholeCount
        || (digits.count + 2) / 3 != 4) {
      return false;
    }
    for (int end = digits.count; end > 0; end -= 3) {
      int group = 0;
      for (int i = Math.max(0, end - 3); i < end; i++) {
        group = 10 * group + digits.digitAt(i);
      }
      if (group > 255 || (end > 3 && group < 100)) {
        return false;
      }
    }
    return true;
  }

  static int of(TimeText time) {
    Type type = time.type();
    if (type == Type.TIME) {
      return Trait.CLOCK_ONLY.bit();
    }
    return Trait.DAY_FIRST_ONLY.bitIf(!time.allows(DateOrder.MDY))
        | Trait.MONTH_FIRST_ONLY.bitIf(!time.allows(DateOrder.DMY))
        | Trait.AMBIGUOUS_ORDER.bitIf(time.isAmbiguous())
        | Trait.SHORT_YEAR.bitIf(time.hasShortYear())
        | Trait.TIMESTAMP.bitIf(type != Type.DATE)
        | Trait.NO_ZONE.bitIf(time.zone() == TimeText.Zone.NONE)
        | Trait.OFFSET.bitIf(time.zone() == TimeText.Zone.OFFSET)
        | Trait.ZONE_NAME.bitIf(time.zone() == TimeText.Zone.NAME)
        | Trait.UNKNOWN_ZONE.bitIf(!time.fits(Type.TIMESTAMPTZ));
  }
}
