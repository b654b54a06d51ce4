package howdah.engine.expression;

import howdah.engine.vector.Longs;
import howdah.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/** The comparisons, each given by its answer where the left side is less, equal and greater. */
enum Comparison {
  EQUAL(0, 1, 0),
  NOT_EQUAL(1, 0, 1),
  LESS(1, 0, 0),
  LESS_OR_EQUAL(1, 1, 0),
  GREATER(0, 0, 1),
  GREATER_OR_EQUAL(0, 1, 1);

  /** The three answers as bits, from the lowest. */
  private final int answers;

  Comparison(int ifLess, int ifEqual, int ifGreater) {
    answers = ifLess | ifEqual << 1 | ifGreater << 2;
  }

  /** It is unknown where either side is null. */
  Vector of(Vector left, Vector right) {
    boolean[] nulls = Vector.nullsOfEither(left, right);
    long[] truths =
        left instanceof Longs && right instanceof Longs
            ? ofLongs((Longs) left, (Longs) right)
            : null;
    if (truths == null) {
      truths = new long[left.size];
      for (int row = 0; row < truths.length; row++) {
        if (nulls == null || !nulls[row]) {
          truths[row] = answers >> (Integer.signum(left.compare(row, right, row)) + 1) & 1;
        }
      }
    }
    return Logic.truths(truths, nulls);
  }

  private long @Nullable [] ofLongs(Longs left, Longs right) {
    int scale = Math.max(left.scale, right.scale);
    Longs a = left.atScale(scale);
    Longs b = right.atScale(scale);
    if (a == null || b == null) {
      return null;
    }
    long[] truths = new long[a.size];
    for (int row = 0; row < truths.length; row++) {
      long x = a.values[row];
      long y = b.values[row];
      truths[row] = answers >> (1 + isLess(y, x) - isLess(x, y)) & 1;
    }
    return truths;
  }

  /** One or zero, by arithmetic: the compiler would make a branch of {@code x < y}. */
  private static long isLess(long x, long y) {
    long difference = x - y;
    return (difference ^ ((x ^ y) & (difference ^ x))) >>> 63;
  }
}
