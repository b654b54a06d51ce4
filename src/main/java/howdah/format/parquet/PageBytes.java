package howdah.format.parquet;

import howdah.engine.value.Bytes;
import howdah.engine.vector.PackedBits;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;

/** Reads the bytes of an unpacked page in turn. */
final class PageBytes {
  final byte[] array;
  final int end;
  int position;

  final PackedBits bits;

  private PageBytes(byte[] array, int start, int end) {
    if (end < start) {
      throw new IllegalArgumentException("A page has a negative length in it");
    }
    this.array = array;
    bits = new PackedBits(array);
    this.end = end;
    position = start;
  }

  static PageBytes of(BytesInput bytes) throws IOException {
    if (bytes.size() == 0) {
      return new PageBytes(new byte[0], 0, 0);
    }
    ByteBuffer view = bytes.toInputStream().slice((int) bytes.size());
    return new PageBytes(
        view.array(), view.arrayOffset() + view.position(), view.arrayOffset() + view.limit());
  }

  /** Moves past so many bytes, and returns where they start. */
  int take(int length) {
    if (length < 0 || length > end - position) {
      throw new IllegalArgumentException("A page ends too soon");
    }
    position += length;
    return position - length;
  }

  /** The bytes that follow their own length, which takes four. */
  PageBytes section() {
    int length = (int) fixed(Integer.BYTES);
    return new PageBytes(array, take(length), position);
  }

  /** A number with its lowest byte first. */
  long fixed(int bytes) {
    long number = 0;
    for (int first = take(bytes), at = position - 1; at >= first; at--) {
      number = number << Byte.SIZE | (array[at] & 0xFF);
    }
    return number;
  }

  /** A number in seven bits to the byte. */
  long varint() {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = array[take(1)];
      number |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return number;
      }
    }
  }

  long signedVarint() {
    long zigzag = varint();
    return zigzag >>> 1 ^ -(zigzag & 1);
  }

  /** Where the position is among the {@link #bits}. */
  long bit() {
    return (long) Byte.SIZE * position;
  }

  /** Throws unless the page has this many bits. */
  void checkReaches(long bit) {
    if (bit > (long) Byte.SIZE * end) {
      throw new IllegalArgumentException("A page ends too soon");
    }
  }

  static Bytes appendFixed(Bytes out, long number, int bytes) {
    return out.appendFixed(Long.reverseBytes(number) >>> (Long.SIZE - Byte.SIZE * bytes), bytes);
  }

  static Bytes appendVarint(Bytes out, long number) {
    long rest = number;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      out.append((int) rest | 0x80);
    }
    return out.append((int) rest);
  }

  static Bytes appendSignedVarint(Bytes out, long number) {
    return appendVarint(out, number << 1 ^ number >> 63);
  }
}
