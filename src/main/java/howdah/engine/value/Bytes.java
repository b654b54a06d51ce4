package howdah.engine.value;

import java.util.Arrays;
import org.apache.hadoop.io.WritableComparator;

/** A growing byte buffer that hot loops reuse, so that they allocate nothing for a row. */
public final class Bytes {
  private byte[] array = new byte[32];
  private int length;

  /** The backing array, valid up to {@link #length} and until the next append. */
  public byte[] array() {
    return array;
  }

  public int length() {
    return length;
  }

  public Bytes clear() {
    length = 0;
    return this;
  }

  /** Sets the length, after cutting short or writing into the room that {@link #reserve} made. */
  public void setLength(int length) {
    this.length = length;
  }

  /** Makes room for more bytes and returns the backing array. */
  public byte[] reserve(int more) {
    if (more > array.length - length) {
      array = Arrays.copyOf(array, Math.max(Math.addExact(length, more), length + (length >> 1)));
    }
    return array;
  }

  public Bytes append(int oneByte) {
    reserve(1)[length++] = (byte) oneByte;
    return this;
  }

  public Bytes append(byte[] source, int start, int end) {
    System.arraycopy(source, start, reserve(end - start), length, end - start);
    length += end - start;
    return this;
  }

  public Bytes append(byte[] source) {
    return append(source, 0, source.length);
  }

  /** Appends the spelling of a value that is not null. */
  public Bytes append(Value value) {
    return append(value.bytes(), value.start(), value.end());
  }

  public Bytes append(Bytes source) {
    return append(source.array, 0, source.length);
  }

  /** Appends the lowest {@code width} bytes of a number, the most significant first. */
  public Bytes appendFixed(long number, int width) {
    for (int shift = 8 * (width - 1); shift >= 0; shift -= 8) {
      append((int) (number >>> shift));
    }
    return this;
  }

  /** Reads what {@link #appendFixed} wrote. */
  public static long readFixed(byte[] source, int start, int width) {
    long number = 0;
    for (int i = start; i < start + width; i++) {
      number = number << 8 | (source[i] & 0xFF);
    }
    return number;
  }

  public boolean matches(byte[] other) {
    return compare(array, 0, length, other, 0, other.length) == 0;
  }

  public byte[] toArray() {
    return Arrays.copyOf(array, length);
  }

  /** Unsigned order, which for UTF-8 is the order of code points. */
  public static int compare(byte[] a, int aStart, int aEnd, byte[] b, int bStart, int bEnd) {
    // Most strings differ in their first byte.
    if (aStart < aEnd && bStart < bEnd && a[aStart] != b[bStart]) {
      return (a[aStart] & 0xFF) - (b[bStart] & 0xFF);
    }
    return WritableComparator.compareBytes(a, aStart, aEnd - aStart, b, bStart, bEnd - bStart);
  }
}
