package howdah.engine.window;

import howdah.engine.value.Value;
import java.io.IOException;

/**
 * Follows one edge of a frame through a partition. As the current row goes on, it never goes back.
 */
final class Boundary {
  private final Edge edge;
  private final Partition partition;
  private final Partition.Cursor cursor;

  /** For an edge of values, the columns that have each row's value and its bound. */
  private final int valueColumn;

  private final int boundColumn;
  private final Value value = new Value();
  private final Value bound = new Value();
  private final int direction;

  /** A row on the edge is inside the frame, so it lies before the end and not before the start. */
  private final boolean isEnd;

  private long position;

  Boundary(Edge edge, boolean isEnd, Partition partition) {
    this.edge = edge;
    this.isEnd = isEnd;
    this.partition = partition;
    cursor = partition.cursor();
    valueColumn = edge.order == null ? -1 : partition.measures().columnOf(edge.order.expression());
    boundColumn = partition.measures().columnOfBound(edge.bound);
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
    if (current.read(valueColumn, value).isNull() || row.read(valueColumn, value).isNull()) {
      return Long.compare(row.peerGroup(), current.peerGroup());
    }
    // A bound beyond the calendar is further than any row's value.
    return current.read(boundColumn, bound).isNull()
        ? (int) -edge.offset
        : direction * value.compare(bound);
  }
}
