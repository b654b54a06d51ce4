package howdah.engine.vector;

import howdah.engine.value.Bytes;
import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import howdah.engine.value.Utf8;
import howdah.engine.value.Value;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The arrays in which a {@link VectorBuilder} gathers one kind of vector. The builder makes room
 * before it writes, and keeps track of the nulls. Rows that a vector was built from never change.
 */
abstract class Store {
  abstract void resize(int capacity);

  /** Writes a value that is not null, or returns false if this kind cannot hold it. */
  abstract boolean write(int at, Value value);

  /** Writes some of a vector's cells, or returns false if they must go a value at a time. */
  abstract boolean write(int at, Vector source, int[] rows, int from, int to);

  abstract Value read(int row, Type type, Value into);

  abstract Vector build(Type type, int size, boolean @Nullable [] nulls);

  /**
   * The heap that it takes beyond {@link Vector#BYTES_PER_CELL} for each row that it has room for.
   */
  abstract long extraBytes();

  static final class OfLongs extends Store {
    /** A little under two to the power of 63, to allow for the rounding of a double. */
    private static final double SURELY_A_LONG = 9.2e18;

    private long[] values = {};
    private int scale;

    @Override
    void resize(int capacity) {
      values = Arrays.copyOf(values, capacity);
    }

    @Override
    boolean write(int at, Value value) {
      Decimal number = value.number();
      if (number.isLong()) {
        return write(at, number.unscaled(), number.scale());
      }
      BigDecimal big = number.toBigDecimal();
      big = big.scale() > scale ? big.stripTrailingZeros() : big;
      big = big.scale() < 0 ? big.setScale(0) : big;
      return big.scale() <= Decimal.LONG_DIGITS
          && big.unscaledValue().bitLength() < Long.SIZE
          && write(at, big.unscaledValue().longValue(), big.scale());
    }

    private boolean write(int at, long digits, int places) {
      if (places == scale) {
        values[at] = digits;
        return true;
      } else if (places > scale) {
        return digits % 10 == 0
            ? write(at, digits / 10, places - 1)
            : rescale(at, places) && write(at, digits, places);
      }
      long factor = Decimal.powerOfTen(scale - places);
      values[at] = digits * factor;
      return Math.abs((double) digits * (double) factor) < SURELY_A_LONG;
    }

    private boolean rescale(int size, int larger) {
      Longs scaled = new Longs(Type.DECIMAL, values, scale, size, null).atScale(larger);
      if (scaled != null) {
        values = Arrays.copyOf(scaled.values, values.length);
        scale = larger;
      }
      return scaled != null;
    }

    @Override
    boolean write(int at, Vector source, int[] rows, int from, int to) {
      if (!(source instanceof Longs)) {
        return false;
      }
      Longs numbers = (Longs) source;
      if (numbers.scale != scale && !(numbers.scale > scale && rescale(at, numbers.scale))) {
        return false;
      }
      for (int i = from; i < to; i++) {
        values[at - from + i] = numbers.values[rows[i]];
      }
      return true;
    }

    @Override
    Value read(int row, Type type, Value into) {
      into.setNumber(type).setScaled(values[row], scale);
      return into;
    }

    @Override
    Vector build(Type type, int size, boolean @Nullable [] nulls) {
      return new Longs(type, values, scale, size, nulls);
    }

    @Override
    long extraBytes() {
      return 0;
    }
  }

  static final class OfBigNumbers extends Store {
    private BigDecimal[] values = {};
    private long bytes;

    @Override
    void resize(int capacity) {
      values = Arrays.copyOf(values, capacity);
    }

    @Override
    boolean write(int at, Value value) {
      values[at] = value.number().toBigDecimal();
      bytes += BigNumbers.bytesOf(values[at]);
      return true;
    }

    @Override
    boolean write(int at, Vector source, int[] rows, int from, int to) {
      return false;
    }

    @Override
    Value read(int row, Type type, Value into) {
      into.setNumber(type).set(values[row]);
      return into;
    }

    @Override
    Vector build(Type type, int size, boolean @Nullable [] nulls) {
      return new BigNumbers(type, values, size, nulls);
    }

    @Override
    long extraBytes() {
      return bytes;
    }
  }

  static final class OfTexts extends Store {
    private final Bytes text = new Bytes();
    private int[] starts = {};
    private int[] ends = {};
    private int[] numbering = {};

    OfTexts(int likelyBytes) {
      text.reserve(likelyBytes);
    }

    int length() {
      return text.length();
    }

    @Override
    void resize(int capacity) {
      starts = Arrays.copyOf(starts, capacity);
      ends = Arrays.copyOf(ends, capacity);
    }

    @Override
    boolean write(int at, Value value) {
      starts[at] = text.length();
      ends[at] = text.append(value).length();
      return true;
    }

    void write(int at, char[] characters, int start, int end) {
      starts[at] = text.length();
      ends[at] = Utf8.append(text, characters, start, end).length();
    }

    @Override
    boolean write(int at, Vector source, int[] rows, int from, int to) {
      Texts texts = (Texts) source;
      long length = 0;
      for (int i = from; i < to; i++) {
        length += texts.bytesAt(rows[i]) - Vector.BYTES_PER_CELL;
      }
      byte[] array = text.reserve(Math.toIntExact(length));
      int end = text.length();
      for (int i = from; i < to; i++) {
        int count = texts.bytesAt(rows[i]) - Vector.BYTES_PER_CELL;
        System.arraycopy(texts.dictionary.bytes, texts.start(rows[i]), array, end, count);
        starts[at - from + i] = end;
        end += count;
        ends[at - from + i] = end;
      }
      text.setLength(end);
      return true;
    }

    @Override
    Value read(int row, Type type, Value into) {
      return into.setText(text.array(), starts[row], ends[row]);
    }

    @Override
    Vector build(Type type, int size, boolean @Nullable [] nulls) {
      return new Texts(
          new Dictionary(text.array(), starts, ends, size), numbering(size), size, nulls);
    }

    /** A builder that is built from again and again, as a hash table's is, keeps its numbering. */
    private int[] numbering(int size) {
      if (numbering.length < size) {
        numbering = Positions.between(0, starts.length);
      }
      return numbering;
    }

    @Override
    long extraBytes() {
      return text.array().length + (long) Integer.BYTES * starts.length;
    }
  }
}
