package howdah.engine.aggregate;

import howdah.engine.expression.Expression;
import howdah.engine.value.Type;
import java.io.Serializable;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A function over the values of a group that are not null. A mean is a sum over a count. */
public final class Aggregate implements Serializable {
  private static final long serialVersionUID = 1;

  public enum Kind {
    COUNT,
    COUNT_DISTINCT,
    SUM,
    SUM_DISTINCT,
    MIN,
    MAX,
    PERCENTILE
  }

  private final Kind kind;
  private final Expression argument;
  private final @Nullable Percentile percentile;

  public Aggregate(Kind kind, Expression argument) {
    this(kind, argument, null);
  }

  public Aggregate(Percentile percentile, Expression argument) {
    this(Kind.PERCENTILE, argument, percentile);
  }

  private Aggregate(Kind kind, Expression argument, @Nullable Percentile percentile) {
    this.kind = kind;
    this.argument = argument;
    this.percentile = percentile;
  }

  public static Aggregate countOfRows() {
    return new Aggregate(Kind.COUNT, Expression.integer(1));
  }

  /** The same function of another argument. */
  public Aggregate map(UnaryOperator<Expression> change) {
    return new Aggregate(kind, change.apply(argument), percentile);
  }

  public Kind kind() {
    return kind;
  }

  public Expression argument() {
    return argument;
  }

  /** A count is 0 for no rows, where any other aggregate is null. */
  public boolean isCount() {
    return kind == Kind.COUNT || kind == Kind.COUNT_DISTINCT;
  }

  public Type type() {
    if (percentile != null && percentile.continuous) {
      return Type.DECIMAL;
    }
    boolean sum = kind == Kind.SUM || kind == Kind.SUM_DISTINCT;
    return isCount() || (sum && argument.type() == Type.NULL) ? Type.INTEGER : argument.type();
  }

  /** Whether the reducer must see the values themselves, and not only totals of them. */
  boolean needsValues() {
    return kind == Kind.COUNT_DISTINCT || kind == Kind.SUM_DISTINCT || kind == Kind.PERCENTILE;
  }

  @Nullable Percentile percentile() {
    return percentile;
  }

  /** How its values are totalled. A percentile has one value, once that has been found. */
  Totals.Kind totalled() {
    boolean sum = kind == Kind.SUM || kind == Kind.SUM_DISTINCT;
    return isCount()
        ? Totals.Kind.COUNT
        : sum ? Totals.Kind.SUM : kind == Kind.MAX ? Totals.Kind.MAX : Totals.Kind.MIN;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Aggregate
        && kind == ((Aggregate) other).kind
        && argument.equals(((Aggregate) other).argument)
        && Objects.equals(percentile, ((Aggregate) other).percentile);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, argument);
  }
}
