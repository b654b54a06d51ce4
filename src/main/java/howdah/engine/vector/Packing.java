package howdah.engine.vector;

import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A batch as bytes, for the shuffle and for the local disk. Only the same build reads them back.
 */
@SuppressWarnings("EnumOrdinal")
public final class Packing {
  private static final Type[] TYPES = Type.values();

  /** Stands in place of the scale of {@link BigNumbers}. */
  private static final int BIG = -1;

  private Packing() {}

  public static Bytes pack(Batch batch, Bytes out) {
    out.appendFixed(batch.size, Integer.BYTES).appendFixed(batch.width(), Integer.BYTES);
    for (int index = 0; index < batch.width(); index++) {
      Vector column = batch.column(index);
      int start = out.appendFixed(0, Integer.BYTES).length();
      out.append(column.type.ordinal());
      if (column.type != Type.NULL) {
        packNulls(column, out);
        packValues(column, out);
      }
      ByteBuffer.wrap(out.array()).putInt(start - Integer.BYTES, out.length() - start);
    }
    return out;
  }

  private static void packNulls(Vector column, Bytes out) {
    out.append(column.nulls == null ? 0 : 1);
    for (int row = 0; column.nulls != null && row < column.size; row++) {
      out.append(column.nulls[row] ? 1 : 0);
    }
  }

  private static void packValues(Vector column, Bytes out) {
    if (column instanceof Longs) {
      packLongs(((Longs) column).values, column.size, out.append(((Longs) column).scale));
    } else if (column instanceof Texts) {
      Texts texts = (Texts) column;
      long[] lengths = new long[texts.size];
      Arrays.setAll(lengths, row -> texts.bytesAt(row) - Vector.BYTES_PER_CELL);
      packLongs(lengths, lengths.length, out);
      for (int row = 0; row < lengths.length; row++) {
        out.append(texts.dictionary.bytes, texts.start(row), texts.start(row) + (int) lengths[row]);
      }
    } else {
      out.append(BIG);
      for (int row = 0; row < column.size; row++) {
        BigDecimal number =
            column.isNull(row) ? BigDecimal.ZERO : ((BigNumbers) column).values[row];
        byte[] digits = number.unscaledValue().toByteArray();
        out.appendFixed(number.scale(), Integer.BYTES)
            .appendFixed(digits.length, Integer.BYTES)
            .append(digits);
      }
    }
  }

  /** Writes the least value, and then each one's distance from it in as few bits as all need. */
  private static void packLongs(long[] values, int count, Bytes out) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      least = Math.min(least, values[i]);
      greatest = Math.max(greatest, values[i]);
    }
    int width = PackedBits.widthOf(greatest - least);
    PackedBits.pack(values, count, least, width, out.appendFixed(least, Long.BYTES).append(width));
  }

  /**
   * The batch refers to {@code packed}, which must not change. A column is unpacked when it is
   * asked for.
   */
  public static Batch unpack(byte[] packed) {
    ByteBuffer in = ByteBuffer.wrap(packed);
    int size = in.getInt();
    int[] starts = new int[in.getInt()];
    for (int index = 0; index < starts.length; index++) {
      int length = in.getInt();
      starts[index] = in.position();
      in.position(starts[index] + length);
    }
    return new Batch(
        size,
        starts.length,
        index -> {
          in.position(starts[index]);
          Type type = TYPES[in.get()];
          return type == Type.NULL
              ? new Nulls(size)
              : unpackValues(in, type, size, unpackNulls(in, size));
        });
  }

  private static boolean @Nullable [] unpackNulls(ByteBuffer in, int size) {
    boolean[] nulls = in.get() == 0 ? null : new boolean[size];
    for (int row = 0; nulls != null && row < size; row++) {
      nulls[row] = in.get() != 0;
    }
    return nulls;
  }

  private static Vector unpackValues(
      ByteBuffer in, Type type, int size, boolean @Nullable [] nulls) {
    if (type == Type.STRING) {
      long[] lengths = unpackLongs(in, size);
      int[] starts = new int[size];
      int[] ends = new int[size];
      int at = in.position();
      for (int row = 0; row < size; row++) {
        starts[row] = at;
        at += (int) lengths[row];
        ends[row] = at;
      }
      in.position(at);
      return Texts.of(new Dictionary(arrayOf(in), starts, ends, size)).withNulls(nulls);
    }
    int scale = in.get();
    if (scale != BIG) {
      return new Longs(type, unpackLongs(in, size), scale, size, nulls);
    }
    BigDecimal[] numbers = new BigDecimal[size];
    for (int row = 0; row < size; row++) {
      int places = in.getInt();
      byte[] digits = new byte[in.getInt()];
      in.get(digits);
      numbers[row] = new BigDecimal(new BigInteger(digits), places);
    }
    return new BigNumbers(type, numbers, size, nulls);
  }

  private static long[] unpackLongs(ByteBuffer in, int count) {
    long least = in.getLong();
    int width = in.get();
    int end = in.position() + PackedBits.bytesFor(count, width);
    long[] values = new long[count];
    new PackedBits(arrayOf(in))
        .unpack((long) Byte.SIZE * in.position(), width, least, values, 0, count);
    in.position(end);
    return values;
  }

  @SuppressWarnings("ByteBufferBackingArray") // The buffer wraps the whole array.
  private static byte[] arrayOf(ByteBuffer in) {
    return in.array();
  }
}
