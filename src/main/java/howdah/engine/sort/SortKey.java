package howdah.engine.sort;

import howdah.engine.expression.Expression;
import java.io.Serializable;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An expression to order by, with its direction. */
public final class SortKey implements Serializable {
  private static final long serialVersionUID = 1;

  private final Expression expression;
  private final boolean descending;

  public SortKey(Expression expression, boolean descending) {
    this.expression = expression;
    this.descending = descending;
  }

  public static SortKey ascending(Expression expression) {
    return new SortKey(expression, false);
  }

  /** The same direction for another expression. */
  public SortKey map(UnaryOperator<Expression> change) {
    return new SortKey(change.apply(expression), descending);
  }

  public Expression expression() {
    return expression;
  }

  public boolean descending() {
    return descending;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SortKey
        && descending == ((SortKey) other).descending
        && expression.equals(((SortKey) other).expression);
  }

  @Override
  public int hashCode() {
    return Objects.hash(expression, descending);
  }
}
