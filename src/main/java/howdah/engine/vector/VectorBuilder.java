package howdah.engine.vector;

import howdah.engine.value.Type;
import howdah.engine.value.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gathers copies of cells into a vector. It takes its type from its first value, and holds numbers
 * in longs for as long as they fit. A vector that it has built is not changed by later cells.
 */
public final class VectorBuilder {
  private static final int FEWEST_ROWS = 16;

  private Type type = Type.NULL;

  /** Null until the first value. */
  private @Nullable Store store;

  private boolean @Nullable [] nulls;
  private int size;
  private int capacity;
  private int likelyRows;
  private int likelyText;

  public VectorBuilder() {
    this(0);
  }

  public VectorBuilder(int likelyRows) {
    this.likelyRows = likelyRows;
  }

  public int size() {
    return size;
  }

  public void appendNulls(int count) {
    if (store != null && count > 0) {
      roomFor(type, count);
      Arrays.fill(marks(), size, size + count, true);
    }
    size += count;
  }

  /** Appends a value of {@code column}, or its spelling. */
  public void append(Type column, Value value) {
    if (value.isNull()) {
      appendNulls(1);
      return;
    } else if (!roomFor(column, 1).write(size, value.readAs(column))) {
      widen().write(size, value);
    }
    size++;
  }

  public void appendText(char[] text, int start, int end) {
    ((Store.OfTexts) roomFor(Type.STRING, 1)).write(size++, text, start, end);
  }

  public void append(Vector source) {
    append(source, Positions.between(0, source.size), 0, source.size);
  }

  /** Appends the cells at {@code rows[from]} up to {@code rows[to]}. */
  public void append(Vector source, int[] rows, int from, int to) {
    if (source.type == Type.NULL) {
      appendNulls(to - from);
    } else if (roomFor(source.type, to - from).write(size, source, rows, from, to)) {
      for (int i = from; source.nulls != null && i < to; i++) {
        if (source.nulls[rows[i]]) {
          marks()[size - from + i] = true;
        }
      }
      size += to - from;
    } else {
      Value value = new Value();
      for (int i = from; i < to; i++) {
        append(type, source.get(rows[i], value));
      }
    }
  }

  private Store roomFor(Type column, int more) {
    Store own = store != null ? store : open(column, more);
    if (column != type && !column.isHeldAs(type)) {
      throw new IllegalStateException("A column of " + type + " was given " + column);
    } else if (more > capacity - size) {
      capacity = Math.max(size + more, capacity + (capacity >> 1));
      own.resize(capacity);
      nulls = nulls == null ? null : Arrays.copyOf(nulls, capacity);
    }
    return own;
  }

  private Store open(Type column, int more) {
    Store opened = column == Type.STRING ? new Store.OfTexts(likelyText) : new Store.OfLongs();
    type = column;
    store = opened;
    capacity = Math.max(Math.max(FEWEST_ROWS, likelyRows), size + more);
    opened.resize(capacity);
    if (size > 0) {
      Arrays.fill(marks(), 0, size, true);
    }
    return opened;
  }

  private boolean[] marks() {
    if (nulls == null) {
      nulls = new boolean[capacity];
    }
    return nulls;
  }

  /** Goes over from longs to big numbers. */
  private Store widen() {
    Store wide = new Store.OfBigNumbers();
    wide.resize(capacity);
    Value value = new Value();
    for (int row = 0; row < size; row++) {
      if (!get(row, value).isNull()) {
        wide.write(row, value);
      }
    }
    store = wide;
    return wide;
  }

  public Value get(int row, Value into) {
    return store == null || (nulls != null && nulls[row])
        ? into.setNull()
        : store.read(row, type, into);
  }

  /** The heap that it takes. Nulls are counted as the cells that a first value would make them. */
  public long footprint() {
    return (long) Vector.BYTES_PER_CELL * Math.max(size, capacity)
        + (store == null ? 0 : store.extraBytes());
  }

  /** The cells so far. */
  public Vector build() {
    return store == null ? new Nulls(size) : store.build(type, size, nulls);
  }

  /** Gives the cells so far, and starts again, with room for about as many. */
  public Vector take() {
    Vector built = build();
    likelyRows = size;
    likelyText =
        store instanceof Store.OfTexts
            ? Math.min(((Store.OfTexts) store).length(), Batch.MOST_BYTES)
            : 0;
    type = Type.NULL;
    store = null;
    nulls = null;
    size = 0;
    capacity = 0;
    return built;
  }
}
