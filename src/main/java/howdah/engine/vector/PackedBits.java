package howdah.engine.vector;

import howdah.engine.value.ByteLanes;
import howdah.engine.value.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Numbers of any one width in bits, laid end to end with the lowest bit first, as Parquet has them.
 * Each is cut out of the eight bytes at its start, so one short loop serves every width.
 */
public final class PackedBits {
  private final byte[] bytes;
  private final ByteBuffer view;
  private final ByteLanes lanes = new ByteLanes();

  /** Bits are counted from the start of the array. */
  public PackedBits(byte[] bytes) {
    this.bytes = bytes;
    view = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** The bits that a number takes if it has no sign. */
  public static int widthOf(long unsigned) {
    return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
  }

  public static int bytesFor(int count, int width) {
    return (int) (((long) count * width + 7) / Byte.SIZE);
  }

  /** Appends each value less {@code base}. */
  public static void pack(long[] values, int count, long base, int width, Bytes out) {
    int length = bytesFor(count, width);
    long[] words = new long[length / Long.BYTES + 2];
    long bit = 0;
    for (int i = 0; i < count; i++, bit += width) {
      long value = values[i] - base;
      words[(int) (bit >>> 6)] |= value << bit;
      words[(int) (bit >>> 6) + 1] = value >>> 1 >>> ~bit;
    }
    int room = Long.BYTES * words.length;
    ByteBuffer.wrap(out.reserve(room), out.length(), room)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asLongBuffer()
        .put(words);
    out.setLength(out.length() + length);
  }

  /** Reads numbers from {@code firstBit} on, and adds {@code base} to each. */
  public void unpack(long firstBit, int width, long base, long[] into, int from, int to) {
    long mask = maskOf(width);
    long bit = firstBit;
    int i = from;
    for (int quick = from + quickly(firstBit, width, to - from); i < quick; i++, bit += width) {
      into[i] = (view.getLong((int) (bit >>> 3)) >>> (bit & 7) & mask) + base;
    }
    for (; i < to; i++, bit += width) {
      into[i] = (wordAt(bit) & mask) + base;
    }
  }

  public void unpack(long firstBit, int width, int[] into, int from, int to) {
    long mask = maskOf(width);
    long bit = firstBit;
    int i = from;
    for (int quick = from + quickly(firstBit, width, to - from); i < quick; i++, bit += width) {
      into[i] = (int) (view.getLong((int) (bit >>> 3)) >>> (bit & 7) & mask);
    }
    for (; i < to; i++, bit += width) {
      into[i] = (int) (wordAt(bit) & mask);
    }
  }

  /**
   * How many of the next numbers lie within the eight bytes at their start, and those in the array.
   */
  private int quickly(long firstBit, int width, int count) {
    long room = Byte.SIZE * ((long) bytes.length - Long.BYTES) - firstBit;
    boolean fits = width <= Long.SIZE - 7 || (firstBit | width) % Byte.SIZE == 0;
    return !fits || room < 0 ? 0 : (long) width * count <= room ? count : (int) (room / width);
  }

  private long wordAt(long bit) {
    int at = (int) (bit >>> 3);
    return lanes.at(bytes, at) >>> (bit & 7)
        | lanes.at(bytes, at + Long.BYTES) << 1 << (63 - (bit & 7));
  }

  private static long maskOf(int width) {
    return width == 0 ? 0 : -1L >>> (Long.SIZE - width);
  }
}
