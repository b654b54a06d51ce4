package howdah.dataset.read;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What has been seen of one column of one file: counts, and the first value to show each thing. */
final class Profile {
  /** What the numbers, or the dates, of a column say about the {@link Way} to read them. */
  static final class Evidence {
    long count;
    @Nullable Witness onlyFirst;
    @Nullable Witness onlySecond;
    @Nullable Witness ambiguous;

    /** The first thing in the column that is not one of these, nor missing. */
    @Nullable Witness stranger;
  }

  final SourceFile file;
  private final int position;
  final Evidence numbers = new Evidence();
  final Evidence dates = new Evidence();

  /** Whether any cell is not {@link Cell.Kind#EMPTY}. */
  boolean used;

  long values;
  long numeric;

  /** The lengths of the values if all are digits alone. */
  int fewestDigits = Integer.MAX_VALUE;

  int mostDigits;
  @Nullable Witness codeLike;

  /** The first amount in each currency. */
  final Map<Character, Witness> currencies = new LinkedHashMap<>(2);

  private char latestCurrency;

  Profile(SourceFile file, int position) {
    this.file = file;
    this.position = position;
  }

  Evidence of(Cell.Kind kind) {
    return kind == Cell.Kind.NUMBER ? numbers : dates;
  }

  /** Takes note of this column's cell of the record, which has just been read. */
  void add(Cell cell, Records record) {
    Cell.Kind kind = cell.kind();
    used |= kind != Cell.Kind.EMPTY;
    if (kind == Cell.Kind.EMPTY || kind == Cell.Kind.MARKER) {
      return;
    }
    if (kind.isValue()) {
      values++;
      numeric += kind.isNumeric() ? 1 : 0;
      fewestDigits = Math.min(fewestDigits, cell.digitsOnly());
      mostDigits = Math.max(mostDigits, cell.digitsOnly());
    }
    weigh(numbers, kind == Cell.Kind.NUMBER, cell, record);
    weigh(dates, kind == Cell.Kind.DATE, cell, record);
    if (kind == Cell.Kind.NUMBER) {
      NumberText number = cell.number(Way.FIRST);
      if (number.codeLike && codeLike == null) {
        codeLike = witness(record);
      }
      if (number.currency != 0 && number.currency != latestCurrency) {
        latestCurrency = number.currency;
        currencies.putIfAbsent(number.currency, witness(record));
      }
    }
  }

  private void weigh(Evidence evidence, boolean isOne, Cell cell, Records record) {
    if (!isOne) {
      if (evidence.stranger == null) {
        evidence.stranger = witness(record);
      }
      return;
    }
    evidence.count++;
    if (evidence.onlyFirst == null && !cell.allows(Way.SECOND)) {
      evidence.onlyFirst = witness(record);
    } else if (evidence.onlySecond == null && !cell.allows(Way.FIRST)) {
      evidence.onlySecond = witness(record);
    } else if (evidence.ambiguous == null && cell.isAmbiguous()) {
      evidence.ambiguous = witness(record);
    }
  }

  private Witness witness(Records record) {
    return Witness.of(file, record, position);
  }

  /**
   * A stray word is allowed, but nothing else numeric: 10.100.100.100 among addresses is no number.
   */
  boolean isMostly(Cell.Kind kind) {
    return of(kind).count == numeric && 2 * numeric >= values;
  }
}
