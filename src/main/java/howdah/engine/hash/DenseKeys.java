package howdah.engine.hash;

import howdah.engine.value.Value;
import howdah.engine.vector.Longs;
import howdah.engine.vector.Vector;
import java.math.BigDecimal;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct integers that lie close together, as ids and dates do, with no hashing. A bit
 * says whether an integer is there, and its number is how many bits are set before its own. That
 * takes a small part of a hash table's memory, so a look-up mostly stays in the cache.
 */
final class DenseKeys {
  private final long least;
  private final long[] bits;

  /** For each word of bits, how many are set in the words before it. */
  private final int[] before;

  final int size;

  private DenseKeys(Longs keys, long least, long span) {
    this.least = least;
    bits = new long[(int) (span >>> 6) + 1];
    for (int row = 0; row < keys.size; row++) {
      if (!keys.isNull(row)) {
        long offset = keys.values[row] - least;
        bits[(int) (offset >>> 6)] |= 1L << offset;
      }
    }
    before = new int[bits.length];
    int count = 0;
    for (int word = 0; word < bits.length; word++) {
      before[word] = count;
      count += Long.bitCount(bits[word]);
    }
    size = count;
  }

  /** Null unless the values are integers, and close enough together. Nulls are left out. */
  static @Nullable DenseKeys of(Vector column) {
    if (!(column instanceof Longs) || ((Longs) column).scale != 0) {
      return null;
    }
    Longs keys = (Longs) column;
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int row = 0; row < keys.size; row++) {
      if (!keys.isNull(row)) {
        least = Math.min(least, keys.values[row]);
        greatest = Math.max(greatest, keys.values[row]);
      }
    }
    // At most 24 bytes for each key, and 3 MiB more where the keys are not very few.
    long mostSpan = 128L * keys.size + Math.min(1L << 24, (long) keys.size << 17);
    return Long.compareUnsigned(greatest - least, mostSpan) < 0
        ? new DenseKeys(keys, least, greatest - least)
        : null;
  }

  /** Each cell's number, or {@link KeyTable#ABSENT}. What a null gets is not defined. */
  int[] find(Vector column) {
    if (column instanceof Longs && ((Longs) column).scale == 0) {
      long[] values = ((Longs) column).values;
      int[] numbers = new int[column.size];
      for (int row = 0; row < numbers.length; row++) {
        numbers[row] = numberOf(values[row]);
      }
      return numbers;
    }
    Value value = new Value();
    return IntStream.range(0, column.size)
        .map(
            row ->
                column.isNull(row)
                    ? KeyTable.ABSENT
                    : numberOf(column.get(row, value).number().toBigDecimal()))
        .toArray();
  }

  private int numberOf(BigDecimal number) {
    long whole = number.longValue();
    return number.compareTo(BigDecimal.valueOf(whole)) == 0 ? numberOf(whole) : KeyTable.ABSENT;
  }

  private int numberOf(long key) {
    long offset = key - least;
    long word = offset >>> 6;
    if (word >= bits.length) {
      return KeyTable.ABSENT;
    }
    long upToKey = bits[(int) word] << ~offset;
    return upToKey < 0 ? before[(int) word] + Long.bitCount(upToKey) - 1 : KeyTable.ABSENT;
  }
}
