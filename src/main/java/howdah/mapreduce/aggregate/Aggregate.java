package howdah.mapreduce.aggregate;

import howdah.mapreduce.expression.Expression;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A function over the values of a group that are not null. A mean is a sum over a count. */
public final class Aggregate implements Serializable {
  private static final long serialVersionUID = 1;

  public enum Kind {
    COUNT,
    COUNT_DISTINCT,
    SUM,
    MIN,
    MAX,
    MEDIAN
  }

  private final Kind kind;
  private final Expression argument;

  public Aggregate(Kind kind, Expression argument) {
    this.kind = kind;
    this.argument = argument;
  }

  Expression argument() {
    return argument;
  }

  /** Whether the reducer must see the values themselves, in order. */
  boolean needsValues() {
    return kind == Kind.COUNT_DISTINCT || kind == Kind.MEDIAN;
  }

  Total newTotal() {
    switch (kind) {
      case COUNT:
        return new Total.Counted();
      case COUNT_DISTINCT:
        return new Total.Distinct();
      case SUM:
        return new Total.Sum();
      case MEDIAN:
        return new Total.Median();
      default:
        return new Total.Extreme(argument.type().isNumber(), kind == Kind.MAX ? 1 : -1);
    }
  }

  static Total[] newTotals(List<Aggregate> aggregates) {
    Total[] totals = new Total[aggregates.size()];
    for (int i = 0; i < totals.length; i++) {
      totals[i] = aggregates.get(i).newTotal();
    }
    return totals;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Aggregate
        && kind == ((Aggregate) other).kind
        && argument.equals(((Aggregate) other).argument);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, argument);
  }
}
