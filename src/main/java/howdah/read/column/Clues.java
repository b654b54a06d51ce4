package howdah.read.column;

import howdah.format.cell.Kind;
import howdah.format.cell.Profile;
import howdah.format.cell.Tally;
import howdah.format.cell.Trait;
import howdah.format.cell.Witness;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one column of one file shows of its decimal mark, or of its order of dates. Files may differ
 * in these, so each file's clues are kept when the profiles are merged.
 *
 * @param forUsual the first value that allows only the {@code usual} convention
 * @param forOpposite the first value that allows only the opposite convention
 * @param ambiguous the first value that the two conventions read differently
 * @param mayBeLists whether every decimal comma could as well separate two numbers, as in 2,10
 * @param listsRise whether the second of those numbers is always the larger, as in most lists
 * @param mayBeThousands whether dots stand only where thousands marks would
 */
record Clues(
    Convention usual,
    @Nullable Witness forUsual,
    @Nullable Witness forOpposite,
    @Nullable Witness ambiguous,
    boolean mayBeLists,
    boolean listsRise,
    boolean mayBeThousands) {
  static final Clues NO_MARKS = new Clues(Convention.POINT, null, null, null, false, false, false);
  static final Clues NO_ORDERS = new Clues(Convention.DMY, null, null, null, false, false, false);

  static Clues ofMarks(Profile profile) {
    Tally numbers = profile.of(Kind.NUMBER, Kind.MEASURE, Kind.TAGGED);
    // A program that writes a bare 965 does not write 1.100, and seldom always three decimals.
    int widest = numbers.wholeDigits.greatest();
    boolean mixed =
        numbers.some(Trait.BARE_ABOVE_ZERO)
            && widest <= 4
            && (widest > 1 || numbers.some(Trait.PADDED_FRACTION));
    Clues clues =
        new Clues(
            Convention.POINT,
            numbers.first(Trait.POINT_ONLY),
            numbers.first(Trait.COMMA_ONLY),
            Witness.earlier(
                numbers.first(Trait.AMBIGUOUS_POINT), numbers.first(Trait.AMBIGUOUS_COMMA)),
            numbers.some(Trait.COMMA_ONLY)
                && !numbers.some(Trait.NO_LIST)
                && !numbers.some(Trait.QUANTITY),
            !numbers.some(Trait.NO_RISING_LIST),
            mixed && !numbers.some(Trait.AMBIGUOUS_COMMA));
    return clues.isEmpty() ? NO_MARKS : clues;
  }

  static Clues ofOrders(Profile profile) {
    Tally times = profile.of(Kind.TIME);
    Clues clues =
        new Clues(
            Convention.DMY,
            times.first(Trait.DAY_FIRST_ONLY),
            times.first(Trait.MONTH_FIRST_ONLY),
            times.first(Trait.AMBIGUOUS_ORDER),
            false,
            false,
            false);
    return clues.isEmpty() ? NO_ORDERS : clues;
  }

  private boolean isEmpty() {
    return forUsual == null && forOpposite == null && ambiguous == null;
  }

  boolean conflict() {
    return forUsual != null && forOpposite != null;
  }

  /** The convention that the column's own values show, if they show one and only one. */
  Optional<Convention> shown() {
    return (forUsual == null) == (forOpposite == null)
        ? Optional.empty()
        : Optional.of(forUsual != null ? usual : usual.opposite());
  }
}
