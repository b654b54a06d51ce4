package howdah.sql.relation;

import static java.util.Objects.requireNonNull;

import howdah.engine.aggregate.Aggregate;
import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.value.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Groups rows by several sets of keys, and reads them once. Each row is copied for each set, with
 * null for the keys that the set lacks, and the copies are grouped.
 *
 * @param sets each has the symbols of its keys
 * @param number the symbol for the number of a row's set
 */
public record GroupingSets(List<Set<Expression>> sets, Expression number, Symbols symbols) {
  /**
   * Aggregates that can be computed from their values for smaller groups, and by which function.
   */
  private static final Map<Aggregate.Kind, Aggregate.Kind> OF_PARTS =
      Map.of(
          Aggregate.Kind.COUNT,
          Aggregate.Kind.SUM,
          Aggregate.Kind.SUM,
          Aggregate.Kind.SUM,
          Aggregate.Kind.MIN,
          Aggregate.Kind.MIN,
          Aggregate.Kind.MAX,
          Aggregate.Kind.MAX);

  /** {@code value} in the rows of the sets that have the key, and {@code otherwise} in the rest. */
  public Expression ifGroupedBy(Expression key, Expression value, Expression otherwise) {
    symbols.spend(sets.size());
    List<Expression> having = numbersOf(set -> set.contains(key));
    return having.size() == sets.size()
        ? value
        : Expression.of(
            Operator.CASE,
            value.type(),
            List.of(
                Expression.of(Operator.IN, Type.BOOLEAN, Relation.concat(List.of(number), having)),
                value,
                otherwise));
  }

  private List<Expression> numbersOf(Predicate<Set<Expression>> test) {
    return IntStream.range(0, sets.size())
        .filter(i -> test.test(sets.get(i)))
        .mapToObj(Expression::integer)
        .toList();
  }

  /**
   * {@code finest} groups by all the keys together. The result has its columns, and {@link
   * #number}.
   */
  public Relation of(Relation.Grouped finest) {
    Map<Expression, Expression> keys = new LinkedHashMap<>();
    Map<Expression, Expression> copy = Relation.unchanged(List.of(number));
    finest
        .keys()
        .forEach(
            (key, value) -> {
              Expression beforeCopying = symbols.createFor(key);
              keys.put(beforeCopying, value);
              copy.put(key, ifGroupedBy(key, beforeCopying, Expression.NULL));
            });
    Map<Expression, Aggregate> aggregates = new LinkedHashMap<>();
    Map<Expression, Expression> ofNoRows = new HashMap<>(Map.of(number, number));
    Relation rows =
        finest.aggregates().values().stream().allMatch(each -> OF_PARTS.containsKey(each.kind()))
            ? totals(finest, keys, aggregates, ofNoRows)
            : arguments(finest, keys, aggregates);
    aggregates.values().forEach(each -> copy.putAll(Relation.unchanged(each.expressions())));
    Relation copies = new Relation.Project(new Relation.Copies(rows, sets.size(), number), copy);
    return new Relation.Grouped(
        withRowsForEmptySets(copies, ofNoRows),
        Relation.unchanged(Relation.concat(finest.keys().keySet(), List.of(number))),
        aggregates);
  }

  /**
   * Groups by all keys first, so that only the totals are copied. It adds the aggregates of those
   * to {@code aggregates}.
   */
  private Relation totals(
      Relation.Grouped finest,
      Map<Expression, Expression> keys,
      Map<Expression, Aggregate> aggregates,
      Map<Expression, Expression> ofNoRows) {
    Map<Expression, Aggregate> parts = new LinkedHashMap<>();
    finest
        .aggregates()
        .forEach(
            (symbol, aggregate) -> {
              Expression part = symbols.createFor(symbol);
              parts.put(part, aggregate);
              aggregates.put(
                  symbol, new Aggregate(requireNonNull(OF_PARTS.get(aggregate.kind())), part));
              if (aggregate.isCount()) {
                ofNoRows.put(part, Expression.integer(0));
              }
            });
    return new Relation.Grouped(finest.input(), keys, parts);
  }

  /**
   * Computes the keys and what the aggregates take. It adds the aggregates of those to {@code
   * aggregates}.
   */
  private Relation arguments(
      Relation.Grouped finest,
      Map<Expression, Expression> keys,
      Map<Expression, Aggregate> aggregates) {
    Map<Expression, Expression> symbolOf = new LinkedHashMap<>();
    finest
        .aggregates()
        .forEach(
            (symbol, aggregate) ->
                aggregates.put(
                    symbol,
                    aggregate.map(value -> symbolOf.computeIfAbsent(value, symbols::createFor))));
    Map<Expression, Expression> cells = new LinkedHashMap<>(keys);
    symbolOf.forEach((value, symbol) -> cells.put(symbol, value));
    return new Relation.Project(finest.input(), cells);
  }

  /**
   * A set without keys has its group even if there are no rows. So it gets one that no aggregate
   * sees.
   */
  private Relation withRowsForEmptySets(Relation copies, Map<Expression, Expression> ofNoRows) {
    List<List<Expression>> empty = numbersOf(Set::isEmpty).stream().map(List::of).toList();
    List<Expression> columns = copies.columns();
    List<Expression> cells =
        columns.stream()
            .map(each -> ofNoRows.getOrDefault(each, Expression.literal(null, each.type())))
            .toList();
    return empty.isEmpty()
        ? copies
        : new Relation.Union(
            List.of(
                copies,
                Relation.Project.of(
                    new Relation.Values(List.of(number), empty), List.of(), columns, cells)),
            columns);
  }
}
