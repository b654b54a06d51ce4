package howdah.engine.window;

import howdah.engine.expression.Expression;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A function of the rows in a frame. Those that are not here are made of these by the planner. */
public final class WindowFunction implements Serializable {
  private static final long serialVersionUID = 1;

  public enum Kind {
    ROW_NUMBER,
    RANK,
    DENSE_RANK,
    /** Which of n even parts of the frame the current row is in. */
    NTILE,
    COUNT,
    SUM,
    // All from here on give a value of their argument.
    MIN,
    MAX,
    /** The argument in the frame's row n, counting from 1. */
    NTH_VALUE,
    LAST_VALUE,
    /** The frame's n-th argument that is not null. */
    NTH_PRESENT,
    /** The same, counting from the frame's end. */
    NTH_LAST_PRESENT;

    boolean givesItsArgument() {
      return compareTo(MIN) >= 0;
    }
  }

  final Kind kind;
  final Expression argument;
  final long n;
  final Edge start;
  final Edge end;

  public WindowFunction(Kind kind, Expression argument, long n, Edge start, Edge end) {
    this.kind = kind;
    this.argument = argument;
    this.n = n;
    this.start = start;
    this.end = end;
  }

  /** One of the three functions that number rows, and so need no frame. */
  public static WindowFunction numbering(Kind kind) {
    return new WindowFunction(kind, Expression.NULL, 0, Edge.FIRST, Edge.rows(0));
  }

  public Kind kind() {
    return kind;
  }

  /** The same function, with each of its expressions changed. */
  public WindowFunction map(UnaryOperator<Expression> change) {
    return new WindowFunction(kind, change.apply(argument), n, start.map(change), end.map(change));
  }

  /** All that it computes from a row. */
  public List<Expression> expressions() {
    List<Expression> all = new ArrayList<>();
    all.add(argument);
    for (Edge edge : Arrays.asList(start, end)) {
      if (edge.order != null) {
        Collections.addAll(all, edge.order.expression(), edge.bound);
      }
    }
    return all;
  }

  private List<Object> parts() {
    return Arrays.asList(kind, argument, n, start, end);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof WindowFunction && parts().equals(((WindowFunction) other).parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }
}
