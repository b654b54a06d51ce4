package howdah.engine.window;

import howdah.engine.spill.Scratch;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import java.io.IOException;

/** One function at work: its frame for the current row, and what it keeps from row to row. */
abstract class Frame {
  final Value result = new Value();

  /** The type of its values. */
  final Type type;

  final long n;
  private final Boundary start;
  private final Boundary end;
  private final Partition.Cursor cursor;
  final int argument;
  private final Value given = new Value();

  Frame(WindowFunction function, Partition partition) {
    n = function.n;
    start = new Boundary(function.start, false, partition);
    end = new Boundary(function.end, true, partition);
    cursor = partition.cursor();
    argument = partition.measures().columnOf(function.argument);
    type = function.kind.givesItsArgument() ? function.argument.type() : Type.DECIMAL;
  }

  /** The memory is what it may hold of the frame's values before it spills. */
  static Frame of(WindowFunction function, Partition partition, Scratch scratch, long memory) {
    switch (function.kind) {
      case COUNT:
      case SUM:
        return new SlidingFrame.Sum(function, partition);
      case MIN:
      case MAX:
        return new SlidingFrame.Extreme(function, partition, scratch, memory);
      case NTH_PRESENT:
      case NTH_LAST_PRESENT:
        return new SlidingFrame.Present(function, partition, scratch, memory);
      case NTH_VALUE:
      case LAST_VALUE:
        return new Picking(function, partition);
      default:
        return new Numbering(function, partition);
    }
  }

  /** Call it once for each row in turn, when {@link #advance} has returned true. */
  abstract Value valueFor(Partition.Cursor current) throws IOException;

  /** Returns whether all rows of the current row's frame have arrived. */
  final boolean advance(Partition.Cursor current) throws IOException {
    return start.advance(current) && end.advance(current);
  }

  /** Gets ready for the next partition. */
  void reset() throws IOException {
    start.reset();
    end.reset();
  }

  /** No later call reads a row before this one. */
  final long oldestNeeded() {
    return Math.min(end.position() - 1, start.moves() ? start.position() : Long.MAX_VALUE);
  }

  final boolean slides() {
    return start.moves();
  }

  /** The number of the frame's first row. */
  final long from() {
    return start.position();
  }

  /** The number after the frame's last row, which for an empty frame is {@link #from}. */
  final long to() {
    return Math.max(from(), end.position());
  }

  final Value argumentAt(long row) throws IOException {
    return cursor.moveTo(row).read(argument, given);
  }

  private static final class Numbering extends Frame {
    private final WindowFunction.Kind kind;
    private long peerGroup;
    private long rank;

    Numbering(WindowFunction function, Partition partition) {
      super(function, partition);
      kind = function.kind;
    }

    @Override
    Value valueFor(Partition.Cursor current) {
      if (current.number() == 0 || current.peerGroup() != peerGroup) {
        peerGroup = current.peerGroup();
        rank = current.number() + 1;
      }
      switch (kind) {
        case RANK:
          return result.setNumber(rank);
        case DENSE_RANK:
          return result.setNumber(peerGroup);
        case NTILE:
          return result.setNumber(partOf(current.number()) + 1);
        default:
          return result.setNumber(current.number() + 1);
      }
    }

    /** Where the rows do not divide evenly, the first parts have one more. */
    private long partOf(long row) {
      long smaller = to() / n;
      long larger = to() % n;
      return row < larger * (smaller + 1) ? row / (smaller + 1) : (row - larger) / smaller;
    }
  }

  private static final class Picking extends Frame {
    private final boolean picksLast;
    private long picked = -1;

    Picking(WindowFunction function, Partition partition) {
      super(function, partition);
      picksLast = function.kind == WindowFunction.Kind.LAST_VALUE;
    }

    /**
     * The value is kept, since the row of a frame that does not slide is dropped once it is read.
     */
    @Override
    Value valueFor(Partition.Cursor current) throws IOException {
      long row = picksLast ? to() - 1 : from() + n - 1;
      if (row < from() || row >= to()) {
        picked = -1;
        result.setNull();
      } else if (row != picked || current.number() == 0) {
        picked = row;
        result.copy(argumentAt(row));
      }
      return result;
    }
  }
}
