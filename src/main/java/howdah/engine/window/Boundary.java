package howdah.engine.window;

import howdah.engine.expression.Evaluator;
import howdah.engine.expression.Expression;
import howdah.engine.expression.InvalidValueException;
import howdah.engine.value.Value;
import java.io.IOException;

/**
 * Follows one edge of a frame through a partition. As the current row goes on, it never goes back.
 */
final class Boundary {
  private final Edge edge;
  private final Partition partition;
  private final Partition.Cursor cursor;
  private final Evaluator value;
  private final Evaluator bound;
  private final boolean numeric;
  private final int direction;

  /** A row on the edge is inside the frame, so it lies before the end and not before the start. */
  private final boolean isEnd;

  private long position;

  Boundary(Edge edge, boolean isEnd, Partition partition) {
    this.edge = edge;
    this.isEnd = isEnd;
    this.partition = partition;
    cursor = partition.cursor();
    value = Evaluator.of(edge.order == null ? Expression.NULL : edge.order.expression());
    bound = Evaluator.of(edge.bound);
    numeric = edge.bound.type().isNumber();
    direction = edge.order != null && edge.order.descending() ? -1 : 1;
  }

  /** How many of the partition's rows lie before it. */
  long position() {
    return position;
  }

  boolean moves() {
    return edge.unit != Edge.Unit.FIRST;
  }

  void reset() {
    position = 0;
  }

  /** Moves to its place for the current row. It returns false if that depends on rows to come. */
  boolean advance(Partition.Cursor current) throws IOException {
    switch (edge.unit) {
      case FIRST:
        return true;
      case LAST:
        position = partition.size();
        return partition.isComplete();
      case ROWS:
        long wanted = current.number() + edge.offset + (isEnd ? 1 : 0);
        position = Math.max(0, Math.min(wanted, partition.size()));
        return wanted <= partition.size() || partition.isComplete();
      default:
        while (position < partition.size() && liesBefore(cursor.moveTo(position), current)) {
          position++;
        }
        return position < partition.size() || partition.isComplete();
    }
  }

  private boolean liesBefore(Partition.Cursor row, Partition.Cursor current) {
    int order = compare(row, current);
    return isEnd ? order <= 0 : order < 0;
  }

  /** A null is no distance from a value, so then only the rows' places in the order count. */
  private int compare(Partition.Cursor row, Partition.Cursor current) {
    if (edge.unit != Edge.Unit.VALUES) {
      return Long.compare(row.peerGroup(), current.peerGroup() + edge.offset);
    }
    Value own = value.evaluate(row.row());
    try {
      Value reach = own.isNull() ? own : bound.evaluate(current.row());
      return reach.isNull()
          ? Long.compare(row.peerGroup(), current.peerGroup())
          : direction * own.compare(reach, numeric);
    } catch (InvalidValueException beyondTheCalendar) {
      // A bound such as a week after 9999-12-31 is further than any row's value.
      return (int) -edge.offset;
    }
  }
}
