package howdah.sql.relation;

import howdah.engine.aggregate.Aggregate;
import howdah.engine.expression.Expression;
import howdah.engine.expression.RowFunction;
import howdah.engine.join.JoinKind;
import howdah.engine.pass.Pass;
import howdah.engine.sort.SortKey;
import howdah.engine.window.WindowFunction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows that are read, or made from those of other relations. It is an immutable value. */
public sealed interface Relation {
  List<Expression> columns();

  default List<Relation> inputs() {
    return List.of();
  }

  /** The same operation on changed inputs, which have the same columns. */
  default Relation mapInputs(UnaryOperator<Relation> change) {
    return this;
  }

  /** The expressions that it evaluates over its inputs to give the {@code wanted} columns. */
  default List<Expression> expressions(Predicate<Expression> wanted) {
    return List.of();
  }

  /** The columns that this relation creates, as opposed to passing on from its inputs. */
  default List<Expression> newColumns() {
    return List.of();
  }

  /** Whether the rows come in the same order however they are computed. A join's rows do not. */
  default boolean isOrdered() {
    return true;
  }

  default Relation where(List<Expression> conditions) {
    return conditions.isEmpty() ? this : new Filter(this, conditions);
  }

  /** The same rows, computed once however often they are used. They must read no outer column. */
  default Relation shared() {
    return new Shared(this);
  }

  /** Each symbol with itself as its value, for a relation that passes them on. */
  static Map<Expression, Expression> unchanged(List<Expression> symbols) {
    Map<Expression, Expression> cells = new LinkedHashMap<>();
    symbols.forEach(symbol -> cells.put(symbol, symbol));
    return cells;
  }

  static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  private static <T> Stream<T> valuesOf(Map<Expression, T> bySymbol, Predicate<Expression> wanted) {
    return bySymbol.keySet().stream().filter(wanted).map(bySymbol::get);
  }

  private static List<Expression> expressionsOf(List<SortKey> keys) {
    return keys.stream().map(SortKey::expression).toList();
  }

  private static List<Expression> computedIn(Map<Expression, Expression> cells) {
    return cells.keySet().stream().filter(symbol -> !symbol.equals(cells.get(symbol))).toList();
  }

  /**
   * One of the plan's inputs, by its number, with a symbol for each of its columns.
   *
   * @param skipUnless rows for which this cannot hold may be left unread. It may read the columns
   *     of other tables.
   */
  record Read(
      int table, String name, long rows, List<Expression> columns, @Nullable Expression skipUnless)
      implements Relation {
    @Override
    public List<Expression> newColumns() {
      return columns;
    }
  }

  record Values(List<Expression> columns, List<List<Expression>> rows) implements Relation {
    public static final Values ONE_ROW = new Values(List.of(), List.of(List.of()));

    @Override
    public List<Expression> newColumns() {
      return columns;
    }
  }

  /** Stands for a relation that is computed once. It equals only itself. */
  final class Shared implements Relation {
    private final Relation definition;
    private final boolean ordered;

    private Shared(Relation definition) {
      this.definition = definition;
      ordered = definition.isOrdered();
    }

    public Relation definition() {
      return definition;
    }

    @Override
    public List<Expression> columns() {
      return definition.columns();
    }

    @Override
    public List<Expression> newColumns() {
      return columns();
    }

    @Override
    public boolean isOrdered() {
      return ordered;
    }
  }

  /** A relation with one input, whose order it keeps unless it says otherwise. */
  sealed interface Unary extends Relation {
    Relation input();

    @Override
    default List<Relation> inputs() {
      return List.of(input());
    }

    @Override
    default List<Expression> columns() {
      return concat(input().columns(), newColumns());
    }
  }

  /** Keeps the rows for which all conditions hold. */
  sealed interface Filtering extends Unary {
    List<Expression> conditions();

    @Override
    default List<Expression> expressions(Predicate<Expression> wanted) {
      return conditions();
    }

    @Override
    default boolean isOrdered() {
      return input().isOrdered();
    }
  }

  /** Each condition is tested only on the rows that have passed the conditions before it. */
  record Filter(Relation input, List<Expression> conditions) implements Filtering {
    @Override
    public Relation mapInputs(UnaryOperator<Relation> change) {
      return new Filter(change.apply(input), conditions);
    }
  }

  /**
   * A filter that the optimizer neither moves nor moves any other condition past.
   *
   * @param counted whether the rows that it drops count as filtered in the job's counts
   */
  record FixedFilter(Relation input, List<Expression> conditions, boolean counted)
      implements Filtering {
    @Override
    public Relation mapInputs(UnaryOperator<Relation> change) {
      return new FixedFilter(change.apply(input), conditions, counted);
    }
  }

  /** Gives each of its symbols the value of an expression. */
  record Project(Relation input, Map<Expression, Expression> cells) implements Unary {
    /** Passes on the {@code kept} columns, and adds {@code symbols} with their {@code values}. */
    public static Project of(
        Relation input, List<Expression> kept, List<Expression> symbols, List<Expression> values) {
      Map<Expression, Expression> cells = unchanged(kept);
      IntStream.range(0, symbols.size()).forEach(i -> cells.put(symbols.get(i), values.get(i)));
      return new Project(input, cells);
    }

    @Override
    public List<Expression> columns() {
      return List.copyOf(cells.keySet());
    }

    @Override
    public Relation mapInputs(UnaryOperator<Relation> change) {
      return new Project(change.apply(input), cells);
    }

    @Override
    public List<Expression> expressions(Predicate<Expression> wanted) {
      return valuesOf(cells, wanted).toList();
    }

    @Override
    public List<Expression> newColumns() {
      return computedIn(cells);
    }

    @Override
    public boolean isOrdered() {
      return input.isOrdered();
    }
  }

  /** A row for each group, in the order of the keys. With no keys there is always one row. */
  record Grouped(
      Relation input, Map<Expression, Expression> keys, Map<Expression, Aggregate> aggregates)
      implements Unary {
    @Override
    public List<Expression> columns() {
      return concat(keys.keySet(), aggregates.keySet());
    }

    @Override
    public Relation mapInputs(UnaryOperator<Relation> change) {
      return new Grouped(change.apply(input), keys, aggregates);
    }

    @Override
    public List<Expression> expressions(Predicate<Expression> wanted) {
      return concat(
          keys.values(),
          valuesOf(aggregates, wanted).flatMap(each -> each.expressions().stream()).toList());
    }

    @Override
    public List<Expression> newColumns() {
      return concat(computedIn(keys), aggregates.keySet());
    }

    /** Whether an aggregate, such as {@code string_agg}, takes its values in the input's order. */
    public boolean keepsInputOrder() {
      return aggregates.values().stream().anyMatch(Aggregate::showsTies) && input.isOrdered();
    }

    /** For each count, an expression that turns its null after an outer join into 0. */
    public Map<Expression, Expression> countsOrZero() {
      Map<Expression, Expression> counts = new LinkedHashMap<>();
      aggregates.forEach(
          (symbol, aggregate) -> {
            if (aggregate.isCount()) {
              counts.put(symbol, Expression.call("coalesce", symbol, Expression.integer(0)));
            }
          });
      return counts;
    }
  }

  /**
   * The input's rows with the functions' values, by partition and then in the window's order.
   *
   * @param keepsInputOrder whether peers stay in the input's order, if it has one. Otherwise they
   *     go by their columns.
   * @param rowsPerPartition how many rows of each are wanted
   */
  record Window(
      Relation input,
      List<Expression> partitionBy,
      List<SortKey> orderBy,
      Map<Expression, WindowFunction> functions,
      boolean keepsInputOrder,
      long rowsPerPartition)
      implements Unary {
    /** Numbers the rows of each partition. */
    public static Window numbering(
        Relation input,
        List<Expression> partitionBy,
        List<SortKey> orderBy,
        Expression number,
        boolean keepsInputOrder) {
      WindowFunction rowNumber = WindowFunction.numbering(WindowFunction.Kind.ROW_NUMBER);
      return new Window(
          input, partitionBy, orderBy, Map.of(number, rowNumber), keepsInputOrder, Pass.NO_LIMIT);
    }

    @Override
    public Relation mapInputs(UnaryOperator<Relation> change) {
      return new Window(
          change.apply(input), partitionBy, orderBy, functions, keepsInputOrder, rowsPerPartition);
    }

    @Override
    public List<Expression> expressions(Predicate<Expression> wanted) {
      return concat(
          concat(partitionBy, expressionsOf(orderBy)),
          valuesOf(functions, wanted)
              .flatMap(function -> function.expressions().stream())
              .toList());
    }

    @Override
    public List<Expression> newColumns() {
      return List.copyOf(functions.keySet());
    }
  }

  /** The given {@code columns} of the input, sorted by {@code keys} and then by {@code columns}. */
  record Sort(Relation input, List<SortKey> keys, List<Expression> columns, boolean distinct)
      implements Unary {
    public static Sort distinct(Relation input, List<Expression> columns) {
      return new Sort(input, List.of(), columns, true);
    }

    @Override
    public Relation mapInputs(UnaryOperator<Relation> change) {
      return new Sort(change.apply(input), keys, columns, distinct);
    }

    @Override
    public List<Expression> expressions(Predicate<Expression> wanted) {
      return concat(expressionsOf(keys), columns);
    }
  }

  /** Skips {@code offset} rows and keeps the next {@code count}. The input must be ordered. */
  record Limit(Relation input, long offset, long count) implements Unary {
    /** How many of the input's rows it looks at. */
    public long end() {
      return count > Pass.NO_LIMIT - offset ? Pass.NO_LIMIT : offset + count;
    }

    @Override
    public Relation mapInputs(UnaryOperator<Relation> change) {
      return new Limit(change.apply(input), offset, count);
    }
  }

  /**
   * Each row once for each value that the functions give for it, with the values' {@code number}
   * from 1.
   *
   * @param keepsEveryRow whether a row without values stays, with nulls
   */
  record Expanded(
      Relation input,
      Map<Expression, RowFunction> functions,
      Expression number,
      boolean keepsEveryRow)
      implements Unary {
    @Override
    public Relation mapInputs(UnaryOperator<Relation> change) {
      return new Expanded(change.apply(input), functions, number, keepsEveryRow);
    }

    @Override
    public List<Expression> expressions(Predicate<Expression> wanted) {
      return functions.values().stream().flatMap(each -> each.arguments().stream()).toList();
    }

    @Override
    public List<Expression> newColumns() {
      return concat(functions.keySet(), List.of(number));
    }

    @Override
    public boolean isOrdered() {
      return input.isOrdered();
    }
  }

  /**
   * Each row several times, with the copy's {@code number} from 0. Only rows of the same number
   * have an order, so they must be grouped by it next.
   */
  record Copies(Relation input, int count, Expression number) implements Unary {
    @Override
    public Relation mapInputs(UnaryOperator<Relation> change) {
      return new Copies(change.apply(input), count, number);
    }

    @Override
    public List<Expression> newColumns() {
      return List.of(number);
    }

    @Override
    public boolean isOrdered() {
      return input.isOrdered();
    }
  }

  /**
   * The rows of the first input, then those that {@code step} makes of them, and so on until it
   * makes none.
   *
   * @param step reads the round before as table 0, and each further input as the table of its
   *     number
   * @param cells the columns that are taken from each input
   */
  record Recursive(
      String name,
      List<Relation> inputs,
      List<List<Expression>> cells,
      Relation step,
      boolean distinct)
      implements Relation {
    @Override
    public List<Expression> columns() {
      return cells.get(0);
    }

    @Override
    public Relation mapInputs(UnaryOperator<Relation> change) {
      return new Recursive(name, inputs.stream().map(change).toList(), cells, step, distinct);
    }

    @Override
    public List<Expression> expressions(Predicate<Expression> wanted) {
      return cells.stream().flatMap(List::stream).toList();
    }
  }

  /** Each word in {@code text} with its count, by word. {@code pass} makes the counting pass. */
  record Words(
      Relation input, Expression text, Function<Expression, Pass> pass, List<Expression> columns)
      implements Unary {
    @Override
    public Relation mapInputs(UnaryOperator<Relation> change) {
      return new Words(change.apply(input), text, pass, columns);
    }

    @Override
    public List<Expression> expressions(Predicate<Expression> wanted) {
      return List.of(text);
    }

    @Override
    public List<Expression> newColumns() {
      return columns;
    }
  }

  /** The rows of each input in turn. Every input has at least the symbols in {@code columns}. */
  record Union(List<Relation> inputs, List<Expression> columns) implements Relation {
    @Override
    public Relation mapInputs(UnaryOperator<Relation> change) {
      List<Relation> changed = new ArrayList<>();
      for (Relation input : inputs) {
        changed.add(change.apply(input));
      }
      return new Union(changed, columns);
    }

    @Override
    public boolean isOrdered() {
      return inputs.stream().allMatch(Relation::isOrdered);
    }
  }

  /**
   * Rows pair if all the conditions hold.
   *
   * @param columns for a mark join, the last is the mark
   */
  record Join(
      JoinKind kind,
      Relation left,
      Relation right,
      List<Expression> conditions,
      List<Expression> columns)
      implements Relation {
    /** For any kind but a mark join. */
    public static Join of(
        JoinKind kind, Relation left, Relation right, List<Expression> conditions) {
      return of(kind, left, right, conditions, List.of());
    }

    /** {@code marks} has one symbol for a mark join, and is empty for any other kind. */
    public static Join of(
        JoinKind kind,
        Relation left,
        Relation right,
        List<Expression> conditions,
        List<Expression> marks) {
      List<Expression> columns = concat(left.columns(), kind.pairs() ? right.columns() : marks);
      return new Join(kind, left, right, conditions, columns);
    }

    /** A join of this kind with the sides the other way round. */
    Join swapped(JoinKind other) {
      return of(other, /* left= */ right, /* right= */ left, conditions);
    }

    /** This join with {@code side} replaced by {@code other}, which has the same columns. */
    @SuppressWarnings("ReferenceEquality") // The two sides may be equal.
    Join with(Relation side, Relation other) {
      return new Join(
          kind, side == left ? other : left, side == left ? right : other, conditions, columns);
    }

    @Override
    public List<Relation> inputs() {
      return List.of(left, right);
    }

    @Override
    public Relation mapInputs(UnaryOperator<Relation> change) {
      return new Join(kind, change.apply(left), change.apply(right), conditions, columns);
    }

    @Override
    public List<Expression> expressions(Predicate<Expression> wanted) {
      return conditions;
    }

    @Override
    public List<Expression> newColumns() {
      return kind == JoinKind.MARK ? List.of(columns.get(columns.size() - 1)) : List.of();
    }

    @Override
    public boolean isOrdered() {
      return false;
    }
  }
}
