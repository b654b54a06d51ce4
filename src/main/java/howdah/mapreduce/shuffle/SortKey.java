package howdah.mapreduce.shuffle;

import howdah.mapreduce.expression.Expression;
import java.io.Serializable;

/** An expression to order by, with its direction. */
public final class SortKey implements Serializable {
  private static final long serialVersionUID = 1;

  private final Expression expression;
  private final boolean descending;

  public SortKey(Expression expression, boolean descending) {
    this.expression = expression;
    this.descending = descending;
  }

  public Expression expression() {
    return expression;
  }

  public boolean descending() {
    return descending;
  }
}
