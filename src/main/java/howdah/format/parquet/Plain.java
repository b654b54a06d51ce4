package howdah.format.parquet;

import howdah.engine.value.ByteLanes;
import howdah.engine.value.Bytes;
import howdah.engine.vector.Dictionary;
import howdah.engine.vector.Longs;
import howdah.engine.vector.PackedBits;
import howdah.engine.vector.Texts;
import howdah.engine.vector.Vector;
import java.util.Arrays;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * Parquet's plain encoding. Here and in the other encodings values are <em>raw</em>: a type of up
 * to 64 bits is those bits in {@link Longs}, any other is its bytes in {@link Texts}, and none is
 * null.
 */
final class Plain {
  private final PageBytes in;
  private final PrimitiveType leaf;
  private long bit;

  Plain(PageBytes in, PrimitiveType leaf) {
    this.in = in;
    this.leaf = leaf;
    bit = in.bit();
  }

  /** The bits that each of a type's values takes in a long, or zero if they are bytes. */
  static int bitsOf(PrimitiveType leaf) {
    switch (leaf.getPrimitiveTypeName()) {
      case BOOLEAN:
        return 1;
      case INT32:
      case FLOAT:
        return Integer.SIZE;
      case INT64:
      case DOUBLE:
        return Long.SIZE;
      default:
        return 0;
    }
  }

  Vector next(int count) {
    int width = bitsOf(leaf);
    if (width == 0) {
      return nextBytes(count);
    }
    in.checkReaches(bit + (long) width * count);
    long[] values = new long[count];
    in.bits.unpack(bit, width, 0, values, 0, count);
    bit += (long) width * count;
    return raw(values, leaf);
  }

  /** Gives numbers of 32 bits their sign, in place. */
  static Longs raw(long[] values, PrimitiveType leaf) {
    if (bitsOf(leaf) == Integer.SIZE) {
      for (int i = 0; i < values.length; i++) {
        values[i] = (int) values[i];
      }
    }
    return Longs.of(values);
  }

  private Texts nextBytes(int count) {
    PrimitiveTypeName type = leaf.getPrimitiveTypeName();
    int fixed =
        type == PrimitiveTypeName.BINARY
            ? -1
            : type == PrimitiveTypeName.INT96 ? 12 : leaf.getTypeLength();
    ByteLanes lanes = new ByteLanes();
    int[] starts = new int[count];
    int[] ends = new int[count];
    for (int i = 0; i < count; i++) {
      starts[i] = in.take(fixed >= 0 ? fixed : (int) lanes.at(in.array, in.take(Integer.BYTES)));
      ends[i] = in.position;
    }
    return Texts.of(new Dictionary(in.array, starts, ends, count));
  }

  static Bytes write(Vector raw, PrimitiveType leaf, Bytes out) {
    int width = bitsOf(leaf);
    if (width > 0) {
      long[] bits = Arrays.copyOf(((Longs) raw).values, raw.size);
      Arrays.setAll(bits, i -> bits[i] & -1L >>> (Long.SIZE - width));
      PackedBits.pack(bits, bits.length, 0, width, out);
      return out;
    }
    Texts texts = (Texts) raw;
    for (int i = 0; i < texts.size; i++) {
      if (leaf.getPrimitiveTypeName() == PrimitiveTypeName.BINARY) {
        PageBytes.appendFixed(out, texts.end(i) - texts.start(i), Integer.BYTES);
      }
      out.append(texts.dictionary.bytes, texts.start(i), texts.end(i));
    }
    return out;
  }
}
