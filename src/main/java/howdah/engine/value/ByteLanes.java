package howdah.engine.value;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Looks at eight bytes at once, as the lanes of a {@code long} with the first byte lowest. A loop
 * over single bytes mispredicts a branch at the end of every word or cell; this finds the end with
 * arithmetic. For one thread.
 */
public final class ByteLanes {
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private byte[] array = {};
  private ByteBuffer view = ByteBuffer.wrap(array);

  /** The eight bytes from this offset, with zeros for those past the array's end. */
  @SuppressWarnings("ReferenceEquality") // The view is of that very array.
  public long at(byte[] source, int offset) {
    if (offset > source.length - Long.BYTES) {
      return nearEnd(source, offset);
    }
    if (array != source) {
      array = source;
      view = ByteBuffer.wrap(source).order(ByteOrder.LITTLE_ENDIAN);
    }
    return view.getLong(offset);
  }

  private static long nearEnd(byte[] source, int offset) {
    long lanes = 0;
    for (int i = source.length - 1; i >= offset; i--) {
      lanes = lanes << 8 | (source[i] & 0xFF);
    }
    return lanes;
  }

  /** Marks, with its high bit, each lane that holds this byte. */
  public static long holding(long lanes, char oneByte) {
    long difference = lanes ^ (ONES * oneByte);
    return ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
  }

  /**
   * Marks the first lane that is a space, a control character or not ASCII, and maybe later ones.
   */
  public static long notVisibleAscii(long lanes) {
    return ((lanes - ONES * '!') | lanes) & HIGH_BITS;
  }

  /** The first marked lane, or 8 if there is none. */
  public static int first(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }

  /** Keeps so many lanes, from 0 to 8, and clears the rest. */
  public static long keep(long lanes, int count) {
    return lanes & ~(-1L << (4 * count) << (4 * count));
  }
}
