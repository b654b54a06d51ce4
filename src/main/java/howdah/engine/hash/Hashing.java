package howdah.engine.hash;

import howdah.engine.value.ByteLanes;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Longs;
import howdah.engine.vector.Texts;
import howdah.engine.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;

/** Hashes rows. Equal values get equal hashes, however their vectors hold them. */
public final class Hashing {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
  private static final long OF_NULL = 0x5851F42D4C957F2DL;

  private final long multiplier;

  /** With a seed that is random, no file can be made to collide. */
  public Hashing(long seed) {
    multiplier = new SplittableRandom(seed).nextLong() | 1;
  }

  public static Hashing random() {
    return new Hashing(ThreadLocalRandom.current().nextLong());
  }

  /** A hash for each row, of which the high bits are the best. */
  public long[] of(Batch keys) {
    long[] hashes = new long[keys.size];
    for (int index = 0; index < keys.width(); index++) {
      Vector column = keys.column(index);
      long[] codes = codesOf(column);
      for (int row = 0; row < hashes.length; row++) {
        hashes[row] = mix(hashes[row] + (column.isNull(row) ? OF_NULL : codes[row])) * GOLDEN_RATIO;
      }
    }
    return hashes;
  }

  /** For each row, one of {@code count} partitions. */
  public int[] partitionsOf(Batch keys, int count) {
    long[] hashes = of(keys);
    int[] partitions = new int[hashes.length];
    for (int row = 0; row < hashes.length; row++) {
      partitions[row] = (int) (((hashes[row] >>> 32) * count) >>> 32);
    }
    return partitions;
  }

  /** A long that stands for each value. An integer stands for itself. */
  private long[] codesOf(Vector column) {
    if (column instanceof Longs && ((Longs) column).scale == 0) {
      return ((Longs) column).values;
    }
    long[] codes = new long[column.size];
    if (column instanceof Longs) {
      Longs numbers = (Longs) column;
      Arrays.setAll(codes, row -> codeOf(numbers.values[row], numbers.scale));
    } else if (column instanceof Texts) {
      Texts texts = (Texts) column;
      ByteLanes lanes = new ByteLanes();
      for (int row = 0; row < codes.length; row++) {
        codes[row] =
            texts.isNull(row)
                ? 0
                : codeOf(lanes, texts.dictionary.bytes, texts.start(row), texts.end(row));
      }
    } else {
      Value value = new Value();
      Arrays.setAll(
          codes,
          row -> column.isNull(row) ? 0 : codeOf(column.get(row, value).number().toBigDecimal()));
    }
    return codes;
  }

  private long codeOf(long unscaled, int scale) {
    long digits = unscaled;
    int places = scale;
    for (; places > 0 && digits % 10 == 0; places--) {
      digits /= 10;
    }
    return digits + places * multiplier;
  }

  private long codeOf(BigDecimal number) {
    BigDecimal shortest = number.stripTrailingZeros();
    shortest = shortest.scale() < 0 ? shortest.setScale(0) : shortest;
    BigInteger digits = shortest.unscaledValue();
    if (digits.bitLength() < Long.SIZE) {
      return codeOf(digits.longValue(), shortest.scale());
    }
    byte[] bytes = digits.toByteArray();
    return codeOf(new ByteLanes(), bytes, 0, bytes.length) + shortest.scale();
  }

  private long codeOf(ByteLanes lanes, byte[] text, int start, int end) {
    long code = 0;
    int at = start;
    for (; at < end - Long.BYTES; at += Long.BYTES) {
      code = mix(code ^ lanes.at(text, at));
    }
    return code ^ ByteLanes.keep(lanes.at(text, at), end - at);
  }

  private long mix(long bits) {
    long mixed = bits * multiplier;
    return mixed ^ mixed >>> 32;
  }
}
