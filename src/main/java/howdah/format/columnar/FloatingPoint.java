package howdah.format.columnar;

import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import howdah.engine.vector.Longs;
import org.jspecify.annotations.Nullable;

/** Reads many floating-point numbers at once as the decimals that they were made from. */
public final class FloatingPoint {
  /**
   * Decimals of up to 15 digits all have different doubles, and those of up to 6 different floats.
   */
  private static final double DOUBLE_BOUND = 1e15;

  private static final double FLOAT_BOUND = 1e6;

  private FloatingPoint() {}

  /**
   * Each number's shortest decimal, or null unless all are short at one scale. A decimal that is
   * short and gives the same number back must be the shortest, since no other so short gives it.
   */
  public static @Nullable Longs toDecimals(double[] numbers, int count, boolean wereFloats) {
    double bound = wereFloats ? FLOAT_BOUND : DOUBLE_BOUND;
    long[] digits = new long[count];
    int scale = 0;
    double factor = 1;
    for (int row = 0; row < count; row++) {
      double scaled = Math.rint(numbers[row] * factor);
      if (!(Math.abs(scaled) < bound) || scale == Decimal.LONG_DIGITS) {
        return null;
      }
      digits[row] = (long) scaled;
      if ((wereFloats ? (float) (scaled / factor) : scaled / factor) != numbers[row]) {
        // Start again with one more place.
        scale++;
        factor *= 10;
        row = -1;
      }
    }
    return new Longs(Type.DECIMAL, digits, scale, count, null);
  }
}
