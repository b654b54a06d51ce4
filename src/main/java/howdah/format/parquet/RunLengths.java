package howdah.format.parquet;

import howdah.engine.value.Bytes;
import howdah.engine.vector.PackedBits;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Parquet's encoding of small numbers, in which runs of one number alternate with packed bits. */
final class RunLengths {
  private static final int GROUP = 8;

  /** Other writers pack no more at once, so some readers may not take more. */
  private static final int MOST_PACKED = 63 * GROUP;

  private static final int SHORTEST_RUN = 32;

  private final PageBytes in;
  private final int width;
  private long left;
  private boolean isPacked;
  private int repeated;
  private long bit;

  RunLengths(PageBytes in, int width) {
    if (width > Integer.SIZE) {
      throw new IllegalArgumentException("A page's numbers are too wide");
    }
    this.in = in;
    this.width = width;
  }

  /** Passes over so many numbers, if they are known to all be {@code number}. */
  boolean skipRunOf(int number, int count) {
    startRun();
    boolean isRun = !isPacked && repeated == number && left >= count;
    left -= isRun ? count : 0;
    return isRun;
  }

  int[] next(int count) {
    int[] numbers = new int[count];
    for (int at = 0; at < count; ) {
      startRun();
      int end = at + (int) Math.min(left, count - at);
      if (isPacked) {
        in.checkReaches(bit + (long) width * (end - at));
        in.bits.unpack(bit, width, numbers, at, end);
        bit += (long) width * (end - at);
      } else {
        Arrays.fill(numbers, at, end, repeated);
      }
      left -= end - at;
      at = end;
    }
    return numbers;
  }

  private void startRun() {
    while (left == 0) {
      long header = in.varint() & 0xFFFF_FFFFL;
      isPacked = (header & 1) == 1;
      left = isPacked ? (header >>> 1) * GROUP : header >>> 1;
      bit = in.bit();
      if (isPacked) {
        // Some writers leave out the padding of a page's last group.
        in.take((int) Math.min((header >>> 1) * width, in.end - in.position));
      } else {
        repeated = (int) in.fixed(PackedBits.bytesFor(1, width));
      }
    }
  }

  /**
   * {@code endOfRun} gives the place after the run that starts at a place, or any beyond the last.
   */
  static void write(
      int count, int width, IntUnaryOperator numberAt, IntUnaryOperator endOfRun, Bytes out) {
    long[] packed = new long[MOST_PACKED];
    for (int at = 0; at < count; ) {
      int end = Math.min(count, endOfRun.applyAsInt(at));
      if (end - at >= SHORTEST_RUN || end == count) {
        PageBytes.appendFixed(
            PageBytes.appendVarint(out, 2L * (end - at)),
            numberAt.applyAsInt(at),
            PackedBits.bytesFor(1, width));
        at = end;
        continue;
      }
      int size = 0;
      do {
        for (int groupEnd = size + GROUP; size < groupEnd; size++, at++) {
          packed[size] = at < count ? numberAt.applyAsInt(at) : 0;
        }
      } while (size < MOST_PACKED && at < count && endOfRun.applyAsInt(at) - at < SHORTEST_RUN);
      PackedBits.pack(packed, size, 0, width, PageBytes.appendVarint(out, 2L * (size / GROUP) + 1));
    }
  }
}
