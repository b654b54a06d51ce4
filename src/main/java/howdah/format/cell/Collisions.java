package howdah.format.cell;

import howdah.engine.spelling.Digits;
import howdah.engine.value.Bytes;
import howdah.engine.value.Value;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Looks for two cells that differ as codes and are equal as numbers, such as 1.1 and 1.10. That
 * takes memory for every value, so it is done only for a column whose tally shows it possible.
 */
public final class Collisions implements Serializable {
  private static final long serialVersionUID = 1;

  /** Versions and codes have few places, so a column with more is one of measurements. */
  private static final int MOST_PLACES = 4;

  private final int capacity;

  /** The first spelling of each number, until two collide or there are too many. */
  private final Map<String, Witness> spellings = new LinkedHashMap<>();

  private Witness[] pair = {};
  private String numberOfPair = "";
  private boolean gaveUp;

  Collisions(int capacity) {
    this.capacity = capacity;
  }

  /** Programs write fixed places, fixed significant digits or no padding, and none can collide. */
  public static boolean arePossible(Tally numbers) {
    boolean fractions =
        numbers.paddedFractionDigits.greatest() > numbers.fractionDigits.least()
            && numbers.fractionDigits.greatest() <= MOST_PLACES
            && numbers.precisions.varies();
    boolean exponents = numbers.some(Trait.BARE_EXPONENT) && !numbers.some(Trait.FRACTION);
    return (fractions || exponents) && !numbers.some(Trait.QUANTITY);
  }

  void add(Cell cell, int file, long line) {
    Digits digits = cell.number.digits;
    // A fraction of zeros is passed over, since 5 and 5.0 are the same even as versions. Of whole
    // numbers, only one with a single significant digit can equal one that is written like 1e3.
    boolean mayCollide =
        digits.decimalMark == 0
            ? digits.significant() == 1 && !digits.hasLeadingZero()
            : !digits.isWhole(digits.decimalMark);
    if (mayCollide && !isOver() && cell.number.sign == 0) {
      Bytes value = new Bytes().append(digits.decimalMark);
      cell.number.spell(digits.decimalMark, value);
      add(new Value().setText(value).text(), new Witness(file, line, cell));
    }
  }

  private void add(String number, Witness spelling) {
    Witness earlier = spellings.putIfAbsent(number, spelling);
    if (earlier != null && !sameButForALeadingZero(earlier.value, spelling.value)) {
      pair = new Witness[] {earlier, spelling};
      numberOfPair = number;
    }
    gaveUp = spellings.size() > capacity;
  }

  private static boolean sameButForALeadingZero(String a, String b) {
    return a.equals(b) || a.equals("0" + b) || b.equals("0" + a);
  }

  void shiftLines(long lines) {
    spellings.replaceAll((number, witness) -> witness.after(lines));
    Arrays.setAll(pair, i -> pair[i].after(lines));
  }

  void merge(Collisions later) {
    for (Map.Entry<String, Witness> entry : later.spellings.entrySet()) {
      if (!isOver()) {
        add(entry.getKey(), entry.getValue());
      }
    }
    if (!isOver() && later.pair.length > 0) {
      add(later.numberOfPair, later.pair[1]);
    }
  }

  private boolean isOver() {
    return gaveUp || pair.length > 0;
  }

  /** Two values that collide, or none. */
  public List<Witness> pair() {
    return Collections.unmodifiableList(Arrays.asList(pair));
  }

  /** Whether there were too many values to rule a collision out. */
  public boolean gaveUp() {
    return gaveUp;
  }
}
