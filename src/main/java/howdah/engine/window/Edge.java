package howdah.engine.window;

import howdah.engine.expression.Expression;
import howdah.engine.sort.SortKey;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Where a window's frame starts or ends, as seen from the current row. */
public final class Edge implements Serializable {
  private static final long serialVersionUID = 1;

  enum Unit {
    FIRST,
    LAST,
    ROWS,
    /** Groups of peers, which are rows that the window's order does not tell apart. */
    PEERS,
    VALUES
  }

  public static final Edge FIRST = new Edge(Unit.FIRST, 0, null, Expression.NULL);
  public static final Edge LAST = new Edge(Unit.LAST, 0, null, Expression.NULL);

  /** Further than any partition reaches, but safe to add to a row's number. */
  public static final long FARTHEST = 1L << 60;

  final Unit unit;

  /** For values, only its sign, which says on which side of the current row the bound lies. */
  final long offset;

  final @Nullable SortKey order;
  final Expression bound;

  private Edge(Unit unit, long offset, @Nullable SortKey order, Expression bound) {
    this.unit = unit;
    this.offset = offset;
    this.order = order;
    this.bound = bound;
  }

  /** So many rows after the current one, or before it if negative. */
  public static Edge rows(long offset) {
    return new Edge(Unit.ROWS, offset, null, Expression.NULL);
  }

  public static Edge peers(long offset) {
    return new Edge(Unit.PEERS, offset, null, Expression.NULL);
  }

  /** Where the order reaches the bound, which is computed from the current row. */
  public static Edge values(SortKey order, Expression bound, int direction) {
    return new Edge(Unit.VALUES, direction, order, bound);
  }

  Edge map(UnaryOperator<Expression> change) {
    return order == null ? this : new Edge(unit, offset, order.map(change), change.apply(bound));
  }

  private List<Object> parts() {
    return Arrays.asList(unit, offset, order, bound);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Edge && parts().equals(((Edge) other).parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }
}
