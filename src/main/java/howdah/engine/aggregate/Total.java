package howdah.engine.aggregate;

import howdah.engine.value.Decimal;
import howdah.engine.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate of one group. A mapper adds values and sends a partial total; the reducer merges
 * those and, where the aggregate needs them, then sees the values in order. None of it takes null.
 */
abstract class Total {
  /** Roughly what a total costs in memory, beside what {@link #add} reports. */
  static final int OVERHEAD = 64;

  /** Returns how many more bytes are now held. */
  abstract int add(Value value);

  void merge(Value partial) {
    add(partial);
  }

  /** Sees a value so many times. Values come in ascending order, and one may come again. */
  void see(Value value, long times) {}

  abstract Value partial(Value scratch);

  Value result(Value scratch) {
    return partial(scratch);
  }

  static class Counted extends Total {
    long count;

    @Override
    int add(Value value) {
      count++;
      return 0;
    }

    @Override
    void merge(Value partial) {
      count += partial.number().toBigDecimal().longValueExact();
    }

    @Override
    Value partial(Value scratch) {
      return scratch.setNumber(count);
    }
  }

  static final class Sum extends Total {
    private final Decimal sum = new Decimal();
    private boolean any;

    @Override
    int add(Value value) {
      sum.add(value.number());
      int held = any ? 0 : 4 * (value.end() - value.start());
      any = true;
      return held;
    }

    @Override
    Value partial(Value scratch) {
      scratch.setNumber().set(sum);
      return any ? scratch : scratch.setNull();
    }
  }

  static final class Extreme extends Total {
    private static final int VALUE_OVERHEAD = 128;

    private final Value best = new Value();
    private final boolean numeric;
    private final int direction;

    Extreme(boolean numeric, int direction) {
      this.numeric = numeric;
      this.direction = direction;
    }

    @Override
    int add(Value value) {
      boolean first = best.isNull();
      if (!first && direction * value.compare(best, numeric) <= 0) {
        return 0;
      }
      int before = first ? -VALUE_OVERHEAD : best.bytes().length;
      best.copy(value);
      return best.bytes().length - before;
    }

    @Override
    Value partial(Value scratch) {
      return best;
    }
  }

  /** Adds each value to another total once. */
  static final class Distinct extends Counted {
    private final Total once;
    private @Nullable Value previous;

    Distinct(Total once) {
      this.once = once;
    }

    @Override
    void see(Value value, long times) {
      if (previous == null) {
        previous = new Value();
      } else if (value.compare(previous, false) == 0) {
        return; // Equal numbers are spelled alike.
      }
      previous.copy(value);
      once.add(value);
    }

    @Override
    Value result(Value scratch) {
      return once.result(scratch);
    }
  }
}
