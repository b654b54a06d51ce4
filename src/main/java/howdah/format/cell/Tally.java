package howdah.format.cell;

import howdah.engine.spelling.Digits;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What has been seen of a column's cells of one {@link Kind}, or of several kinds together. */
@SuppressWarnings("EnumOrdinal") // Every cell of a file passes here, so arrays stand in for maps.
public final class Tally implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int TRAITS = Trait.values().length;

  public final FirstValues values = new FirstValues();
  public final FirstValues units = new FirstValues();

  /** How many digits the numbers have that are written with no decimal mark. */
  public final Widths wholeDigits = new Widths();

  /** For fractions that are not zero: their places, the padded ones' places, and precisions. */
  final Widths fractionDigits = new Widths();

  final Widths paddedFractionDigits = new Widths();
  final Widths precisions = new Widths();

  private long count;
  private @Nullable Witness first;
  private int traitsOfSome;
  private int traitsOfAll = -1;

  /** The first value to have each trait. */
  private final @Nullable Witness[] witnesses = new Witness[TRAITS];

  void add(Cell cell, int file, long line) {
    if (count == 0 || (cell.traits & ~traitsOfSome) != 0) {
      remember(new Witness(file, line, cell), cell.traits);
    }
    traitsOfAll &= cell.traits;
    addValue(cell.text, cell.start, cell.end);
    if (cell.kind.hasNumber()) {
      addNumber(cell);
    }
  }

  void addValue(char[] text, int start, int end) {
    count++;
    values.add(text, start, end);
  }

  boolean addIfRepeated(char[] text, int start, int end) {
    boolean isRepeated = !values.hasMore() && values.contains(text, start, end);
    count += isRepeated ? 1 : 0;
    return isRepeated;
  }

  private void remember(Witness witness, int traits) {
    first = Witness.earlier(first, witness);
    for (int fresh = traits & ~traitsOfSome; fresh != 0; fresh &= fresh - 1) {
      witnesses[Integer.numberOfTrailingZeros(fresh)] = witness;
    }
    traitsOfSome |= traits;
  }

  private void addNumber(Cell cell) {
    Digits digits = cell.number.digits;
    if (cell.number.unitLength > 0) {
      units.add(cell.number.unit, 0, cell.number.unitLength);
    }
    if (digits.decimalMark == 0) {
      wholeDigits.add(digits.count);
    } else if (!digits.isWhole(digits.decimalMark)) {
      fractionDigits.add(digits.count - digits.wholeCount);
      precisions.add(digits.precision());
      if (cell.has(Trait.PADDED_FRACTION)) {
        paddedFractionDigits.add(digits.count - digits.wholeCount);
      }
    }
  }

  void shiftLines(long lines) {
    first = first == null ? null : first.after(lines);
    for (int i = 0; i < TRAITS; i++) {
      Witness witness = witnesses[i];
      witnesses[i] = witness == null ? null : witness.after(lines);
    }
  }

  void merge(Tally later) {
    count += later.count;
    first = Witness.earlier(first, later.first);
    traitsOfSome |= later.traitsOfSome;
    traitsOfAll &= later.traitsOfAll;
    for (int i = 0; i < TRAITS; i++) {
      witnesses[i] = Witness.earlier(witnesses[i], later.witnesses[i]);
    }
    values.merge(later.values);
    units.merge(later.units);
    wholeDigits.merge(later.wholeDigits);
    fractionDigits.merge(later.fractionDigits);
    paddedFractionDigits.merge(later.paddedFractionDigits);
    precisions.merge(later.precisions);
  }

  public long count() {
    return count;
  }

  public @Nullable Witness first() {
    return first;
  }

  /** The first value that has the trait. */
  public @Nullable Witness first(Trait trait) {
    return witnesses[trait.ordinal()];
  }

  public boolean some(Trait trait) {
    return (traitsOfSome & trait.bit()) != 0;
  }

  /** Whether there are values, and all have the trait. */
  public boolean all(Trait trait) {
    return count > 0 && (traitsOfAll & trait.bit()) != 0;
  }
}
