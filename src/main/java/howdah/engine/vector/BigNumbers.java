package howdah.engine.vector;

import howdah.engine.value.Type;
import howdah.engine.value.Value;
import java.math.BigDecimal;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Numbers that no one scale fits into longs. All work on them goes a value at a time. */
public final class BigNumbers extends Vector {
  /** A {@link BigDecimal}, its {@link BigInteger} and that one's array. */
  private static final int OBJECT_BYTES = 104;

  final BigDecimal[] values;

  BigNumbers(Type type, BigDecimal[] values, int size, boolean @Nullable [] nulls) {
    super(type, size, nulls);
    this.values = values;
  }

  static int bytesOf(BigDecimal number) {
    return OBJECT_BYTES + number.unscaledValue().bitLength() / Byte.SIZE;
  }

  @Override
  Value valueAt(int row, Value into) {
    into.setNumber(type).set(values[row]);
    return into;
  }

  @Override
  public Vector select(int[] rows, int count) {
    BigDecimal[] selected = new BigDecimal[count];
    for (int i = 0; i < count; i++) {
      selected[i] = values[rows[i]];
    }
    return new BigNumbers(type, selected, count, nullsAt(rows, count));
  }

  @Override
  public Vector withNulls(boolean @Nullable [] others) {
    return new BigNumbers(type, values, size, others);
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    return other instanceof BigNumbers
        ? values[row].compareTo(((BigNumbers) other).values[otherRow])
        : super.compare(row, other, otherRow);
  }

  @Override
  public int bytesAt(int row) {
    return isNull(row) ? BYTES_PER_CELL : bytesOf(values[row]);
  }

  @Override
  public int mostBytesOfACell() {
    return IntStream.range(0, size).map(this::bytesAt).max().orElse(0);
  }

  @Override
  public long bytes() {
    return IntStream.range(0, size).mapToLong(this::bytesAt).sum();
  }

  /** For each value, a number of bytes that its spelling does not exceed. */
  public LongStream spelledLengths() {
    // A number may have a sign, a point and a leading zero. A timestamp has dashes and colons.
    int marks = type.isNumber() ? 3 : 20;
    return IntStream.range(0, size)
        .filter(row -> !isNull(row))
        .mapToObj(row -> values[row])
        .mapToLong(
            number ->
                marks
                    + Math.max((long) number.precision() - number.scale(), 0)
                    + Math.max(number.scale(), 0));
  }
}
