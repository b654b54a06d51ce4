package howdah.engine.aggregate;

import static java.util.Objects.requireNonNull;

import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Longs;
import howdah.engine.vector.Vector;
import howdah.engine.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One running total for each group of a hash table. Nulls are passed over. */
abstract class Totals {
  enum Kind {
    COUNT,
    SUM,
    MIN,
    MAX;

    /** The kind that makes one total of several partial ones. */
    Kind merging() {
      return this == COUNT ? SUM : this;
    }
  }

  /** Is told how many more bytes a group's total takes, where that depends on its values. */
  interface Growth {
    void add(int group, long bytes);
  }

  static Totals of(Kind kind, Growth growth) {
    return kind == Kind.COUNT
        ? new Counts()
        : kind == Kind.SUM ? new Sums(growth) : new Extremes(kind == Kind.MAX, growth);
  }

  abstract void resize(int groups);

  /** {@code groups} has each row's group. */
  abstract void add(int[] groups, Vector values);

  /** Each group can be read once. */
  abstract Vector read(int from, int to);

  private static final class Counts extends Totals {
    private long[] counts = {};

    @Override
    void resize(int groups) {
      counts = Arrays.copyOf(counts, groups);
    }

    @Override
    void add(int[] groups, Vector values) {
      for (int row = 0; row < values.size; row++) {
        counts[groups[row]] += values.isNull(row) ? 0 : 1;
      }
    }

    @Override
    Vector read(int from, int to) {
      return Longs.of(Arrays.copyOfRange(counts, from, to));
    }
  }

  /**
   * Holds each total in two parts: a long at a scale that all groups share, and a {@link Value} for
   * whatever that cannot hold, such as a string or a sum that has overflowed.
   */
  private abstract static class InTwoParts extends Totals {
    long[] longs = {};
    boolean[] hasLong = {};
    private final Growth growth;
    private final Value scratch = new Value();
    private @Nullable Value @Nullable [] rest;
    private Type type = Type.NULL;
    private int scale;

    InTwoParts(Growth growth) {
      this.growth = growth;
    }

    /** The values have the totals' scale. */
    abstract void addLongs(int[] groups, Longs values);

    abstract void combine(Value total, Value next);

    @Override
    final void resize(int groups) {
      longs = Arrays.copyOf(longs, groups);
      hasLong = Arrays.copyOf(hasLong, groups);
      rest = rest == null ? null : Arrays.copyOf(rest, groups);
    }

    @Override
    final void add(int[] groups, Vector values) {
      type = type == Type.NULL ? values.type : type;
      Longs scaled =
          values instanceof Longs
              ? ((Longs) values).atScale(raiseScale(((Longs) values).scale))
              : null;
      if (scaled != null) {
        addLongs(groups, scaled);
        return;
      }
      for (int row = 0; row < values.size; row++) {
        if (!values.isNull(row)) {
          addToRest(groups[row], values.get(row, scratch));
        }
      }
    }

    /** Raises the scale to at least {@code wanted}, and returns it. */
    private int raiseScale(int wanted) {
      if (wanted > scale) {
        long factor = Decimal.powerOfTen(wanted - scale);
        long most = Long.MAX_VALUE / factor;
        for (int group = 0; group < longs.length; group++) {
          if (longs[group] > most || longs[group] < -most) {
            moveToRest(group);
          }
          longs[group] *= factor;
        }
        scale = wanted;
      }
      return scale;
    }

    final void moveToRest(int group) {
      if (hasLong[group]) {
        scratch.setNumber(type).setScaled(longs[group], scale);
        addToRest(group, scratch);
        longs[group] = 0;
        hasLong[group] = false;
      }
    }

    private void addToRest(int group, Value value) {
      rest = rest == null ? new Value[longs.length] : rest;
      Value total = rest[group];
      long before = total == null ? 0 : total.footprint();
      if (total == null) {
        total = new Value().copy(value);
        rest[group] = total;
      } else {
        combine(total, value);
      }
      if (total.footprint() != before) {
        growth.add(group, total.footprint() - before);
      }
    }

    @Override
    final Vector read(int from, int to) {
      if (rest == null) {
        int[] rows = new int[to - from];
        Arrays.setAll(rows, i -> hasLong[from + i] ? from + i : -1);
        return new Longs(type, longs, scale, to, null).selectOrNull(rows, rows.length);
      }
      VectorBuilder totals = new VectorBuilder(to - from);
      for (int group = from; group < to; group++) {
        moveToRest(group);
        Value total = requireNonNull(rest)[group];
        totals.append(type, total == null ? scratch.setNull() : total);
        requireNonNull(rest)[group] = null;
      }
      return totals.build();
    }
  }

  private static final class Sums extends InTwoParts {
    Sums(Growth growth) {
      super(growth);
    }

    @Override
    void addLongs(int[] groups, Longs values) {
      for (int row = 0; row < values.size; row++) {
        if (!values.isNull(row)) {
          int group = groups[row];
          long value = values.values[row];
          long sum = longs[group] + value;
          if (((longs[group] ^ sum) & (value ^ sum)) < 0) {
            moveToRest(group);
            sum = value;
          }
          longs[group] = sum;
          hasLong[group] = true;
        }
      }
    }

    @Override
    void combine(Value total, Value next) {
      total.number().add(next.number());
    }
  }

  private static final class Extremes extends InTwoParts {
    private final boolean greatest;

    Extremes(boolean greatest, Growth growth) {
      super(growth);
      this.greatest = greatest;
    }

    @Override
    void addLongs(int[] groups, Longs values) {
      for (int row = 0; row < values.size; row++) {
        int group = groups[row];
        long value = values.values[row];
        if (!values.isNull(row)
            && (!hasLong[group] || (greatest ? value > longs[group] : value < longs[group]))) {
          longs[group] = value;
          hasLong[group] = true;
        }
      }
    }

    @Override
    void combine(Value total, Value next) {
      if ((greatest ? next.compare(total) : total.compare(next)) > 0) {
        total.copy(next);
      }
    }
  }
}
