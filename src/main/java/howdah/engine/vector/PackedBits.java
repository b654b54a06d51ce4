package howdah.engine.vector;

import howdah.engine.value.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Numbers of any one width in bits, laid end to end with the lowest bit first, as Parquet has them.
 * The bytes are read as longs, so that one short loop serves every width and every starting place.
 */
public final class PackedBits {
  private final long[] words;

  public PackedBits(byte[] bytes, int start, int end) {
    int whole = (end - start) / Long.BYTES;
    words = new long[whole + 2];
    ByteBuffer.wrap(bytes, start, end - start)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asLongBuffer()
        .get(words, 0, whole);
    for (int at = end - 1; at >= start + whole * Long.BYTES; at--) {
      words[whole] = words[whole] << Byte.SIZE | (bytes[at] & 0xFF);
    }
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

  /** The number that starts at a bit. */
  public long get(long bit, int width) {
    return wordAt(bit) & maskOf(width);
  }

  /** Reads numbers from {@code firstBit} on, and adds {@code base} to each. */
  public void unpack(long firstBit, int width, long base, long[] into, int from, int to) {
    long mask = maskOf(width);
    long bit = firstBit;
    for (int i = from; i < to; i++, bit += width) {
      into[i] = (wordAt(bit) & mask) + base;
    }
  }

  public void unpack(long firstBit, int width, int[] into, int from, int to) {
    long mask = maskOf(width);
    long bit = firstBit;
    for (int i = from; i < to; i++, bit += width) {
      into[i] = (int) (wordAt(bit) & mask);
    }
  }

  /** A shift uses only its count's lowest six bits, which are the bit's place in its word. */
  private long wordAt(long bit) {
    int word = (int) (bit >>> 6);
    return words[word] >>> bit | words[word + 1] << 1 << ~bit;
  }

  private static long maskOf(int width) {
    return width == 0 ? 0 : -1L >>> (Long.SIZE - width);
  }
}
