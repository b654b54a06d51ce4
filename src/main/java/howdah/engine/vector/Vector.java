package howdah.engine.vector;

import howdah.engine.value.Type;
import howdah.engine.value.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one column. Its arrays may be longer than its size, and hold any value in a row that
 * is null. Equal values need not be held alike: {@link Longs} differ in their scales, and numbers
 * that they cannot hold are {@link BigNumbers}.
 */
public abstract class Vector {
  /** What a number takes, or the two offsets of a string. */
  public static final int BYTES_PER_CELL = 8;

  /** It is {@link Type#NULL} only for {@link Nulls}, which stand in a column of any type. */
  public final Type type;

  public final int size;

  /** Null if no cell is. */
  public final boolean @Nullable [] nulls;

  Vector(Type type, int size, boolean @Nullable [] nulls) {
    this.type = type;
    this.size = size;
    this.nulls = nulls;
  }

  /** A vector of the one value. */
  public static Vector of(Type type, Value value) {
    VectorBuilder one = new VectorBuilder();
    one.append(type, value);
    return one.build();
  }

  public final boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  /** Reads a cell into the value, which may then refer to this vector's bytes. */
  public final Value get(int row, Value into) {
    return isNull(row) ? into.setNull() : valueAt(row, into);
  }

  abstract Value valueAt(int row, Value into);

  /** The cells in the first {@code count} of {@code rows}, in that order. */
  public abstract Vector select(int[] rows, int count);

  /** The same values, with other nulls. Each cell that is null here must stay so. */
  public abstract Vector withNulls(boolean @Nullable [] others);

  /** As {@link #select}, but a negative row gives null. */
  public final Vector selectOrNull(int[] rows, int count) {
    int[] present = new int[count];
    boolean[] absent = new boolean[count];
    int missing = 0;
    for (int i = 0; i < count; i++) {
      absent[i] = rows[i] < 0 || isNull(rows[i]);
      present[i] = Math.max(rows[i], 0);
      missing += absent[i] ? 1 : 0;
    }
    return missing == count
        ? new Nulls(count)
        : select(present, count).withNulls(missing == 0 ? null : absent);
  }

  /** Puts this vector's cells at {@code rows}, among {@code total} that are otherwise null. */
  public final Vector spread(int[] rows, int total) {
    int[] sources = new int[total];
    Arrays.fill(sources, -1);
    for (int i = 0; i < size; i++) {
      sources[rows[i]] = i;
    }
    return selectOrNull(sources, total);
  }

  public final Vector slice(int from, int to) {
    return to - from == size ? this : select(Positions.between(from, to), to - from);
  }

  /** The first cell, so many times. */
  public Vector repeat(int count) {
    return select(new int[count], count);
  }

  /** Compares two cells that are not null, of vectors whose types are held alike. */
  public int compare(int row, Vector other, int otherRow) {
    return get(row, new Value()).compare(other.get(otherRow, new Value()));
  }

  /** Howdah's order of any two cells, in which nulls come last in both directions. */
  public final int order(int row, Vector other, int otherRow, boolean descending) {
    if (isNull(row) || other.isNull(otherRow)) {
      return Boolean.compare(isNull(row), other.isNull(otherRow));
    }
    int order = compare(row, other, otherRow);
    return descending ? -order : order;
  }

  /** What a copy of one cell takes. */
  public int bytesAt(int row) {
    return BYTES_PER_CELL;
  }

  /** No cell has more {@link #bytesAt} than this, which is quick to find. */
  public int mostBytesOfACell() {
    return BYTES_PER_CELL;
  }

  /** What a copy of all cells takes. */
  public long bytes() {
    return (long) BYTES_PER_CELL * size;
  }

  /** The same cells in a column of {@code wanted}, by way of their spelling if that is needed. */
  public final Vector as(Type wanted) {
    if (type == Type.NULL || wanted == Type.NULL || type.isHeldAs(wanted)) {
      return this;
    }
    VectorBuilder converted = new VectorBuilder();
    Value value = new Value();
    for (int row = 0; row < size; row++) {
      converted.append(
          wanted,
          get(row, value).isNull()
              ? value
              : value.setText(value.bytes(), value.start(), value.end()));
    }
    return converted.build();
  }

  final boolean @Nullable [] nullsAt(int[] rows, int count) {
    if (nulls == null) {
      return null;
    }
    boolean[] selected = new boolean[count];
    boolean any = false;
    for (int i = 0; i < count; i++) {
      selected[i] = nulls[rows[i]];
      any |= selected[i];
    }
    return any ? selected : null;
  }

  /** Marks the rows in which either vector is null. */
  public static boolean @Nullable [] nullsOfEither(Vector a, Vector b) {
    if (a.nulls == null || b.nulls == null) {
      return a.nulls == null ? b.nulls : a.nulls;
    }
    boolean[] either = new boolean[a.size];
    for (int row = 0; row < either.length; row++) {
      either[row] = a.nulls[row] || b.nulls[row];
    }
    return either;
  }
}
