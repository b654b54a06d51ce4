package howdah.engine.aggregate;

import howdah.engine.expression.Expression;
import howdah.engine.sort.SortKey;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which of a group's rows an aggregate sees, in what order, and what it makes of their values. */
public final class Sequence implements Serializable {
  private static final long serialVersionUID = 1;

  public enum Result {
    /** The values, with a separator between. */
    TEXT,
    /** The values, as a JSON array. */
    LIST,
    /** The first value. */
    FIRST,
    /** The first of the values that are met most often. The order must be by the value alone. */
    COMMONEST
  }

  final Result result;
  final String separator;
  final Expression condition;
  final List<SortKey> order;
  final boolean distinct;
  final boolean tiesKeepTheirOrder;

  /**
   * The aggregate sees the rows for which {@code condition} holds. Rows that tie in {@code order}
   * go by their value.
   */
  public Sequence(
      Result result,
      String separator,
      Expression condition,
      List<SortKey> order,
      boolean distinct) {
    this(result, separator, condition, order, distinct, false);
  }

  private Sequence(
      Result result,
      String separator,
      Expression condition,
      List<SortKey> order,
      boolean distinct,
      boolean tiesKeepTheirOrder) {
    this.result = result;
    this.separator = separator;
    this.condition = condition;
    this.order = new ArrayList<>(order);
    this.distinct = distinct;
    this.tiesKeepTheirOrder = tiesKeepTheirOrder;
  }

  /**
   * Whether the order of rows that tie can show, so that two such aggregates should have the same.
   */
  boolean showsTies() {
    return !distinct && result != Result.COMMONEST;
  }

  /** The same, with ties in the order of the input, and otherwise by {@code further} keys. */
  Sequence breakingTies(boolean byInputOrder, List<SortKey> further) {
    List<SortKey> all = new ArrayList<>(order);
    all.addAll(byInputOrder ? Collections.emptyList() : further);
    return new Sequence(result, separator, condition, all, distinct, byInputOrder);
  }

  Sequence map(UnaryOperator<Expression> change) {
    return new Sequence(
        result,
        separator,
        change.apply(condition),
        order.stream().map(key -> key.map(change)).collect(Collectors.toList()),
        distinct,
        tiesKeepTheirOrder);
  }

  private List<Object> parts() {
    return Arrays.asList(result, separator, condition, order, distinct, tiesKeepTheirOrder);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Sequence && parts().equals(((Sequence) other).parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }
}
