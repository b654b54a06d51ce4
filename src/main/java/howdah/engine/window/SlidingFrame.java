package howdah.engine.window;

import howdah.engine.spill.Scratch;
import howdah.engine.value.Decimal;
import howdah.engine.value.Value;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/** An aggregate that sees each row enter its frame once, and leave it once. */
abstract class SlidingFrame extends Frame {
  private long entered;
  private long left;

  SlidingFrame(WindowFunction function, Partition partition) {
    super(function, partition);
  }

  /** The value is not null. */
  abstract void enter(long row, Value value) throws IOException;

  abstract void leave(long row) throws IOException;

  abstract Value total() throws IOException;

  @Override
  final Value valueFor(Partition.Cursor current) throws IOException {
    for (; entered < to(); entered++) {
      Value value = argumentAt(entered);
      if (!value.isNull()) {
        enter(entered, value);
      }
    }
    for (; left < from(); left++) {
      leave(left);
    }
    return total();
  }

  @Override
  void reset() throws IOException {
    super.reset();
    entered = 0;
    left = 0;
  }

  /** A count or a sum. Numbers are exact, so one that leaves can be taken off again. */
  static final class Sum extends SlidingFrame {
    private final boolean adds;
    private final Decimal sum = new Decimal();
    private final Decimal negated = new Decimal();
    private final Value leaving = new Value();

    /** The frame's two ends may lie in different blocks, so each has a cursor. */
    private final Partition.Cursor oldest;

    private long count;

    Sum(WindowFunction function, Partition partition) {
      super(function, partition);
      oldest = partition.cursor();
      adds = function.kind == WindowFunction.Kind.SUM;
    }

    @Override
    void enter(long row, Value value) {
      count++;
      if (adds) {
        sum.add(value.number());
      }
    }

    @Override
    void leave(long row) throws IOException {
      Value value = oldest.moveTo(row).read(argument, leaving);
      if (value.isNull()) {
        return;
      }
      count--;
      if (adds) {
        negated.set(value.number());
        negated.negate();
        sum.add(negated);
      }
    }

    @Override
    Value total() {
      if (!adds) {
        return result.setNumber(count);
      }
      result.setNumber().set(sum);
      return count == 0 ? result.setNull() : result;
    }

    @Override
    void reset() throws IOException {
      super.reset();
      count = 0;
      sum.set(0);
    }
  }

  /**
   * A minimum or a maximum. It keeps, best first, each value that is better than all that entered
   * after it, since only such a one can still become the best.
   */
  static final class Extreme extends SlidingFrame {
    private final Candidates candidates;
    private final int direction;

    Extreme(WindowFunction function, Partition partition, Scratch scratch, long memory) {
      super(function, partition);
      candidates = new Candidates(type, scratch, memory);
      direction = function.kind == WindowFunction.Kind.MAX ? 1 : -1;
    }

    @Override
    void enter(long row, Value value) throws IOException {
      while (!candidates.isEmpty() && direction * value.compare(candidates.last().value) >= 0) {
        candidates.dropLast();
      }
      if (slides() || candidates.isEmpty()) {
        candidates.addLast(row, value);
      }
    }

    @Override
    void leave(long row) throws IOException {
      if (!candidates.isEmpty() && candidates.first().row == row) {
        candidates.dropFirst();
      }
    }

    @Override
    Value total() throws IOException {
      return candidates.isEmpty() ? result.setNull() : candidates.first().value;
    }

    @Override
    void reset() throws IOException {
      super.reset();
      candidates.clear();
    }
  }

  /**
   * The n-th value that is not null, from the frame's start or its end. The n values at that end
   * are in memory. From the start, those that entered after them wait their turn.
   */
  static final class Present extends SlidingFrame {
    private final Deque<Candidates.Candidate> nearest = new ArrayDeque<>();
    private final Candidates waiting;
    private final boolean fromEnd;

    Present(WindowFunction function, Partition partition, Scratch scratch, long memory) {
      super(function, partition);
      waiting = new Candidates(type, scratch, memory);
      fromEnd = function.kind == WindowFunction.Kind.NTH_LAST_PRESENT;
    }

    @Override
    void enter(long row, Value value) throws IOException {
      if (fromEnd && nearest.size() == n) {
        nearest.removeFirst();
      }
      if (nearest.size() < n) {
        nearest.addLast(new Candidates.Candidate(row, value));
      } else if (slides()) {
        waiting.addLast(row, value);
      }
    }

    @Override
    void leave(long row) throws IOException {
      if (!nearest.isEmpty() && nearest.getFirst().row == row) {
        nearest.removeFirst();
        if (!waiting.isEmpty()) {
          nearest.addLast(waiting.first());
          waiting.dropFirst();
        }
      }
    }

    @Override
    Value total() {
      return nearest.size() < n
          ? result.setNull()
          : (fromEnd ? nearest.getFirst() : nearest.getLast()).value;
    }

    @Override
    void reset() throws IOException {
      super.reset();
      nearest.clear();
      waiting.clear();
    }
  }
}
