package howdah.engine.aggregate;

import howdah.engine.expression.Expression;
import howdah.engine.sort.SortKey;
import howdah.engine.value.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A function over the values of a group: those that are not null, or those that its {@link
 * Sequence} says. A mean is a sum over a count.
 */
public final class Aggregate implements Serializable {
  private static final long serialVersionUID = 1;

  public enum Kind {
    COUNT,
    COUNT_DISTINCT,
    SUM,
    SUM_DISTINCT,
    MIN,
    MAX,
    PERCENTILE,
    SEQUENCE
  }

  private final Kind kind;
  private final Expression argument;
  private final @Nullable Percentile percentile;
  private final @Nullable Sequence sequence;

  public Aggregate(Kind kind, Expression argument) {
    this(kind, argument, null, null);
  }

  public Aggregate(Percentile percentile, Expression argument) {
    this(Kind.PERCENTILE, argument, percentile, null);
  }

  public Aggregate(Sequence sequence, Expression argument) {
    this(Kind.SEQUENCE, argument, null, sequence);
  }

  private Aggregate(
      Kind kind,
      Expression argument,
      @Nullable Percentile percentile,
      @Nullable Sequence sequence) {
    this.sequence = sequence;
    this.kind = kind;
    this.argument = argument;
    this.percentile = percentile;
  }

  public static Aggregate countOfRows() {
    return new Aggregate(Kind.COUNT, Expression.integer(1));
  }

  /** The same function, with each of its expressions changed. */
  public Aggregate map(UnaryOperator<Expression> change) {
    return new Aggregate(
        kind, change.apply(argument), percentile, sequence == null ? null : sequence.map(change));
  }

  /** All that it computes from a row. */
  public List<Expression> expressions() {
    List<Expression> all = new ArrayList<>(Collections.singletonList(argument));
    if (sequence != null) {
      all.add(sequence.condition);
      sequence.order.forEach(key -> all.add(key.expression()));
    }
    return all;
  }

  /** Whether its value depends on the order of rows that its own order leaves open. */
  public boolean showsTies() {
    return sequence != null && sequence.showsTies();
  }

  /**
   * The same, with such rows in the order of the input, or else in that of the {@code further}
   * keys.
   */
  public Aggregate breakingTies(boolean byInputOrder, List<SortKey> further) {
    return sequence != null && showsTies()
        ? new Aggregate(sequence.breakingTies(byInputOrder, further), argument)
        : this;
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
    } else if (sequence != null
        && (sequence.result == Sequence.Result.TEXT || sequence.result == Sequence.Result.LIST)) {
      return Type.STRING;
    }
    boolean sum = kind == Kind.SUM || kind == Kind.SUM_DISTINCT;
    return isCount() || (sum && argument.type() == Type.NULL) ? Type.INTEGER : argument.type();
  }

  /** Whether the reducer must see the values themselves, and not only totals of them. */
  boolean needsValues() {
    return kind == Kind.COUNT_DISTINCT
        || kind == Kind.SUM_DISTINCT
        || kind == Kind.PERCENTILE
        || kind == Kind.SEQUENCE;
  }

  @Nullable Sequence sequence() {
    return sequence;
  }

  @Nullable Percentile percentile() {
    return percentile;
  }

  /**
   * How its values are totalled. A percentile or a sequence has one value, once that has been
   * found.
   */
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
        && Objects.equals(percentile, ((Aggregate) other).percentile)
        && Objects.equals(sequence, ((Aggregate) other).sequence);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, argument);
  }
}
