package howdah.engine.vector;

import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers that are each a long over ten to the power of one scale. */
public final class Longs extends Vector {
  public final long[] values;

  /** From 0 to {@link Decimal#LONG_DIGITS}. */
  public final int scale;

  public Longs(Type type, long[] values, int scale, int size, boolean @Nullable [] nulls) {
    super(type, size, nulls);
    this.values = values;
    this.scale = scale;
  }

  /** Integers that fill the array. */
  public static Longs of(long[] values) {
    return new Longs(Type.INTEGER, values, 0, values.length, null);
  }

  @Override
  Value valueAt(int row, Value into) {
    into.setNumber(type).setScaled(values[row], scale);
    return into;
  }

  @Override
  public Longs select(int[] rows, int count) {
    long[] selected = new long[count];
    for (int i = 0; i < count; i++) {
      selected[i] = values[rows[i]];
    }
    return new Longs(type, selected, scale, count, nullsAt(rows, count));
  }

  @Override
  public Vector repeat(int count) {
    long[] same = new long[count];
    Arrays.fill(same, values[0]);
    return isNull(0) ? new Nulls(count) : new Longs(type, same, scale, count, null);
  }

  @Override
  public Longs withNulls(boolean @Nullable [] others) {
    return new Longs(type, values, scale, size, others);
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    return other instanceof Longs && ((Longs) other).scale == scale
        ? Long.compare(values[row], ((Longs) other).values[otherRow])
        : super.compare(row, other, otherRow);
  }

  /** No value's magnitude is over two to the power of this. */
  public int bits() {
    long all = 0;
    for (int row = 0; row < size; row++) {
      all |= values[row] ^ (values[row] >> 63);
    }
    return Long.SIZE - Long.numberOfLeadingZeros(all);
  }

  /** The first row with the least value. There must be a row, and no null. */
  public int least() {
    int least = 0;
    for (int row = 1; row < size; row++) {
      least = values[row] < values[least] ? row : least;
    }
    return least;
  }

  /** As {@link #least}. */
  public int greatest() {
    int greatest = 0;
    for (int row = 1; row < size; row++) {
      greatest = values[row] > values[greatest] ? row : greatest;
    }
    return greatest;
  }

  /** The same numbers at a scale that is no smaller, or null if one would overflow. */
  public @Nullable Longs atScale(int larger) {
    if (larger == scale) {
      return this;
    }
    long factor = Decimal.powerOfTen(larger - scale);
    long most = Long.MAX_VALUE / factor;
    long[] scaled = new long[size];
    boolean overflows = false;
    for (int row = 0; row < size; row++) {
      overflows |= values[row] > most || values[row] < -most;
      scaled[row] = values[row] * factor;
    }
    return overflows ? null : new Longs(type, scaled, larger, size, nulls);
  }
}
