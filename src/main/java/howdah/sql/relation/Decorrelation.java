package howdah.sql.relation;

import howdah.engine.aggregate.Aggregate;
import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.expression.RowFunction;
import howdah.engine.join.JoinKind;
import howdah.engine.sort.SortKey;
import howdah.engine.value.Type;
import howdah.engine.window.WindowFunction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Turns a subquery that reads the columns of an outer relation into one that can be joined with it.
 *
 * <p>The subquery is computed for all values of those columns at once, with the values as further
 * columns, its <em>keys</em>. Where its filter equates them with columns of its own, those are the
 * keys. Otherwise it is joined with the distinct values that the outer relation has. This follows
 * Neumann and Kemper, "Unnesting Arbitrary Queries" (2015).
 */
public final class Decorrelation {
  /** A rewritten subquery. {@code keys} has its stand-in for each of {@code outerColumns}. */
  private record Keyed(Relation relation, List<Expression> keys) {}

  private final Symbols symbols;
  private final List<Expression> outerColumns;
  private final BitSet outerSymbols;
  private final Relation outer;

  /** Whether the subquery can fail the job. Then it may run only for values in {@link #outer}. */
  private final boolean canFail;

  private Decorrelation(Relation outer, Relation inner, Symbols symbols) {
    this.symbols = symbols;
    this.outer = outer;
    BitSet free = symbols.freeIn(inner);
    symbols.spend(outer.columns().size());
    outerColumns = outer.columns().stream().filter(column -> free.get(column.index())).toList();
    outerSymbols = symbols.readBy(outerColumns);
    canFail = !outerColumns.isEmpty() && canFail(inner);
  }

  private boolean canFail(Relation relation) {
    List<Expression> computed = relation.expressions(symbol -> true);
    computed.forEach(each -> symbols.spend(each.size()));
    return relation instanceof Relation.Expanded
        || computed.stream().anyMatch(Expression::canFail)
        || relation.inputs().stream().anyMatch(this::canFail);
  }

  /**
   * Rewrites {@code join}, not a full one, so that its right side no longer reads {@code outer}.
   * {@code outer} is the left side or part of it, and should be shared, as it may be read again.
   */
  public static Relation of(Relation.Join join, Relation outer, Symbols symbols) {
    Decorrelation work = new Decorrelation(outer, join.right(), symbols);
    if (work.outerColumns.isEmpty()) {
      return join;
    }
    return forEachRow(join)
        .or(() -> work.liftFilter(join))
        .orElseGet(() -> work.joinOnKeys(join, work.push(join.right())));
  }

  /**
   * Joins {@code rows} with the aggregates of a subquery without groups. Where the subquery reads
   * no rows they are all null, even the counts: see {@link Relation.Grouped#countsOrZero}.
   */
  public static Relation ofTotals(
      Relation rows, Relation.Grouped totals, Relation outer, Symbols symbols) {
    Relation.Join join = Relation.Join.of(JoinKind.LEFT, rows, totals, List.of());
    Decorrelation work = new Decorrelation(outer, totals, symbols);
    return work.outerColumns.isEmpty() ? join : work.joinOnKeys(join, work.groupByKeys(totals));
  }

  /**
   * A right side that reads no table, as {@code unnest(tags)} does, needs no join: it is computed
   * from each row of the left.
   */
  private static Optional<Relation> forEachRow(Relation.Join join) {
    if (join.kind() == JoinKind.LEFT
        && join.conditions().stream().allMatch(Expression.truth(true)::equals)
        && join.right() instanceof Relation.Expanded values
        && Relation.Values.ONE_ROW.equals(values.input())) {
      return Optional.of(
          new Relation.Expanded(join.left(), values.functions(), values.number(), true));
    }
    return join.kind() == JoinKind.INNER
        ? startingFrom(join.left(), join.right()).map(rows -> rows.where(join.conditions()))
        : Optional.empty();
  }

  private static Optional<Relation> startingFrom(Relation left, Relation right) {
    if (right instanceof Relation.Project project) {
      Map<Expression, Expression> cells = Relation.unchanged(left.columns());
      cells.putAll(project.cells());
      return startingFrom(left, project.input()).map(input -> new Relation.Project(input, cells));
    } else if (right instanceof Relation.Filter || right instanceof Relation.Expanded) {
      return startingFrom(left, right.inputs().get(0)).map(input -> right.mapInputs(any -> input));
    }
    return Optional.of(left).filter(any -> Relation.Values.ONE_ROW.equals(right));
  }

  /** If only the subquery's top filters read the outer row, they become the join's conditions. */
  private Optional<Relation> liftFilter(Relation.Join join) {
    Relation inner = join.right();
    List<Expression> conditions = join.conditions();
    if (!join.kind().pairs() && inner instanceof Relation.Project project) {
      conditions = conditions.stream().map(each -> symbols.replace(each, project.cells())).toList();
      inner = project.input();
    }
    while (inner instanceof Relation.Filter filter) {
      conditions = Relation.concat(filter.conditions(), conditions);
      inner = filter.input();
    }
    return isCorrelated(inner)
        ? Optional.empty()
        : Optional.of(
            Relation.Join.of(join.kind(), join.left(), inner, conditions, join.newColumns()));
  }

  private Relation joinOnKeys(Relation.Join join, Keyed inner) {
    return Relation.Join.of(
        join.kind(),
        join.left(),
        inner.relation(),
        Relation.concat(sameKeys(outerColumns, inner.keys()), join.conditions()),
        join.newColumns());
  }

  private boolean isCorrelated(Relation relation) {
    return symbols.freeIn(relation).intersects(outerSymbols);
  }

  private Keyed push(Relation relation) {
    if (Relation.Values.ONE_ROW.equals(relation)) {
      // Without a join, the values that are made from each outer row keep their order.
      return domain();
    } else if (!isCorrelated(relation)) {
      Keyed domain = domain();
      return new Keyed(
          Relation.Join.of(JoinKind.INNER, relation, domain.relation(), List.of()), domain.keys());
    } else if (relation instanceof Relation.Filter filter) {
      Keyed input = keysFromEqualities(filter).orElseGet(() -> push(filter.input()));
      return new Keyed(input.relation().where(localize(filter.conditions(), input)), input.keys());
    } else if (relation instanceof Relation.Grouped grouped) {
      return grouped.keys().isEmpty() ? withEmptyGroups(grouped) : groupByKeys(grouped);
    } else if (relation instanceof Relation.Join join) {
      return pushIntoJoin(join);
    } else if (relation instanceof Relation.Union union) {
      return pushIntoUnion(union);
    } else if (relation instanceof Relation.Limit limit) {
      return limitForEachKey(limit);
    }
    Keyed input = push(relation.inputs().get(0));
    return new Keyed(withKeys(relation, input), input.keys());
  }

  /** Rebuilds a relation that has one input over {@code input}, so that it keeps the keys. */
  private Relation withKeys(Relation relation, Keyed input) {
    UnaryOperator<Expression> local = localizer(input);
    if (relation instanceof Relation.Project project) {
      return new Relation.Project(input.relation(), withKeys(project.cells(), input));
    } else if (relation instanceof Relation.Sort sort) {
      return new Relation.Sort(
          input.relation(),
          sort.keys().stream().map(key -> key.map(local)).toList(),
          Relation.concat(sort.columns(), input.keys()),
          sort.distinct());
    } else if (relation instanceof Relation.Copies) {
      return relation.mapInputs(any -> input.relation());
    } else if (relation instanceof Relation.Expanded expanded) {
      Map<Expression, RowFunction> functions = new LinkedHashMap<>(expanded.functions());
      functions.replaceAll((symbol, function) -> function.map(local));
      return new Relation.Expanded(
          input.relation(), functions, expanded.number(), expanded.keepsEveryRow());
    }
    Relation.Window window = (Relation.Window) relation;
    Map<Expression, WindowFunction> functions = new LinkedHashMap<>(window.functions());
    functions.replaceAll((symbol, function) -> function.map(local));
    return new Relation.Window(
        input.relation(),
        Relation.concat(input.keys(), localize(window.partitionBy(), input)),
        window.orderBy().stream().map(key -> key.map(local)).toList(),
        functions,
        window.keepsInputOrder(),
        window.rowsPerPartition());
  }

  private Map<Expression, Expression> withKeys(Map<Expression, Expression> cells, Keyed input) {
    UnaryOperator<Expression> local = localizer(input);
    Map<Expression, Expression> all = Relation.unchanged(input.keys());
    cells.forEach((symbol, value) -> all.put(symbol, local.apply(value)));
    return all;
  }

  /** The distinct values of the outer columns. */
  private Keyed domain() {
    Keyed values = withNewKeys(outer, List.of(), outerColumns);
    return new Keyed(Relation.Sort.distinct(values.relation(), values.keys()), values.keys());
  }

  /** Takes the keys from the filter's equalities. The filter stays, and drops null keys. */
  private Optional<Keyed> keysFromEqualities(Relation.Filter filter) {
    BitSet own = symbols.readBy(filter.input().columns());
    Map<Expression, Expression> equal = new HashMap<>();
    for (Expression condition : Conditions.split(filter.conditions())) {
      Equality.of(condition, outerSymbols, own, symbols)
          .ifPresent(equality -> equal.putIfAbsent(equality.left(), equality.right()));
    }
    if (canFail || !equal.keySet().containsAll(outerColumns) || isCorrelated(filter.input())) {
      return Optional.empty();
    }
    List<Expression> values = outerColumns.stream().map(equal::get).toList();
    return Optional.of(withNewKeys(filter.input(), filter.input().columns(), values));
  }

  private Keyed withNewKeys(Relation input, List<Expression> kept, List<Expression> values) {
    List<Expression> keys = outerColumns.stream().map(symbols::createFor).toList();
    return new Keyed(Relation.Project.of(input, kept, keys, values), keys);
  }

  private Keyed groupByKeys(Relation.Grouped grouped) {
    Keyed input = push(grouped.input());
    UnaryOperator<Expression> local = localizer(input);
    Map<Expression, Aggregate> aggregates = new LinkedHashMap<>(grouped.aggregates());
    aggregates.replaceAll((symbol, aggregate) -> aggregate.map(local));
    return new Keyed(
        new Relation.Grouped(input.relation(), withKeys(grouped.keys(), input), aggregates),
        input.keys());
  }

  /** An ungrouped aggregate gives a row even for outer values that match none of its input. */
  private Keyed withEmptyGroups(Relation.Grouped totals) {
    Keyed groups = groupByKeys(totals);
    Keyed domain = domain();
    Relation all =
        Relation.Join.of(
            JoinKind.LEFT,
            domain.relation(),
            groups.relation(),
            sameKeys(domain.keys(), groups.keys()));
    Map<Expression, Expression> cells =
        Relation.unchanged(Relation.concat(totals.columns(), domain.keys()));
    cells.putAll(totals.countsOrZero());
    return new Keyed(new Relation.Project(all, cells), domain.keys());
  }

  private Keyed pushIntoJoin(Relation.Join join) {
    if (join.kind() == JoinKind.INNER && !isCorrelated(join.left()) && isCorrelated(join.right())) {
      return pushIntoJoin(join.swapped(JoinKind.INNER));
    }
    Keyed left = push(join.left());
    List<Expression> conditions = localize(join.conditions(), left);
    if (join.kind() != JoinKind.FULL && !isCorrelated(join.right())) {
      return new Keyed(
          Relation.Join.of(
              join.kind(), left.relation(), join.right(), conditions, join.newColumns()),
          left.keys());
    }
    Keyed right = push(join.right());
    Relation joined =
        Relation.Join.of(
            join.kind(),
            left.relation(),
            right.relation(),
            Relation.concat(sameKeys(left.keys(), right.keys()), conditions),
            join.newColumns());
    if (join.kind() != JoinKind.FULL) {
      return new Keyed(joined, left.keys());
    }
    List<Expression> either =
        IntStream.range(0, outerColumns.size())
            .mapToObj(i -> Expression.call("coalesce", left.keys().get(i), right.keys().get(i)))
            .toList();
    return withNewKeys(joined, join.columns(), either);
  }

  private Keyed pushIntoUnion(Relation.Union union) {
    List<Expression> keys = outerColumns.stream().map(symbols::createFor).toList();
    List<Relation> branches = new ArrayList<>();
    for (Relation branch : union.inputs()) {
      Keyed keyed = push(branch);
      branches.add(Relation.Project.of(keyed.relation(), union.columns(), keys, keyed.keys()));
    }
    return new Keyed(new Relation.Union(branches, Relation.concat(union.columns(), keys)), keys);
  }

  /** Numbers each key's rows and filters by number. A sort just below the limit gives the order. */
  private Keyed limitForEachKey(Relation.Limit limit) {
    Relation.Sort sort =
        limit.input() instanceof Relation.Sort below && !below.distinct() ? below : null;
    Keyed input = push(sort == null ? limit.input() : sort.input());
    UnaryOperator<Expression> local = localizer(input);
    List<SortKey> order = new ArrayList<>();
    if (sort != null) {
      sort.keys().forEach(key -> order.add(key.map(local)));
    }
    if (sort != null || !input.relation().isOrdered()) {
      limit.columns().forEach(column -> order.add(SortKey.ascending(column)));
    }
    Expression number = symbols.create("limit", Type.INTEGER);
    Relation numbered =
        Relation.Window.numbering(input.relation(), input.keys(), order, number, true);
    return new Keyed(
        numbered.where(
            List.of(
                Expression.test(Operator.LESS_OR_EQUAL, number, Expression.integer(limit.end())),
                Expression.test(Operator.GREATER, number, Expression.integer(limit.offset())))),
        input.keys());
  }

  /** Rewrites an expression to read the keys in place of the outer columns. */
  private UnaryOperator<Expression> localizer(Keyed input) {
    Map<Expression, Expression> keys = new HashMap<>();
    IntStream.range(0, outerColumns.size())
        .forEach(i -> keys.put(outerColumns.get(i), input.keys().get(i)));
    return expression -> symbols.replace(expression, keys);
  }

  private List<Expression> localize(List<Expression> expressions, Keyed input) {
    return expressions.stream().map(localizer(input)).toList();
  }

  private static List<Expression> sameKeys(List<Expression> first, List<Expression> second) {
    return IntStream.range(0, first.size())
        .mapToObj(i -> Expression.test(Operator.NOT_DISTINCT, first.get(i), second.get(i)))
        .toList();
  }
}
