package howdah.sql.relation;

import static java.util.Objects.requireNonNull;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.join.JoinKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Orders inner joins. It always joins the two parts that should give the fewest rows, and puts the
 * smaller on the right, which is the side that may be held in memory.
 */
final class JoinOrder {
  private record Part(Relation relation, BitSet columns, Estimates.Estimate estimate) {}

  private record Candidate(Part first, Part second, Estimates.Estimate estimate, double cost) {}

  private record Condition(Expression expression, BitSet columns) {}

  private final Symbols symbols;
  private final Estimates estimates;
  private final List<Part> parts = new ArrayList<>();
  private final List<Condition> pending = new ArrayList<>();

  /** For each side of an equality, an upper bound on its number of distinct values. */
  private final Map<Expression, Double> distinct = new HashMap<>();

  /** Each condition reads more than one of the relations. */
  JoinOrder(
      List<Relation> relations, List<Expression> conditions, Symbols symbols, Estimates estimates) {
    this.symbols = symbols;
    this.estimates = estimates;
    for (Relation relation : relations) {
      parts.add(new Part(relation, symbols.readBy(relation.columns()), estimates.of(relation)));
    }
    conditions.forEach(each -> pending.add(new Condition(each, symbols.readBy(List.of(each)))));
  }

  Relation choose() {
    boundDistinctValues();
    while (parts.size() > 1) {
      join(cheapest());
    }
    return parts.get(0).relation();
  }

  /** Columns equated even indirectly have no more values than their smallest table has rows. */
  private void boundDistinctValues() {
    List<List<Expression>> equalities =
        pending.stream()
            .map(Condition::expression)
            .filter(
                each ->
                    each.operator() == Operator.EQUAL || each.operator() == Operator.NOT_DISTINCT)
            .map(Expression::arguments)
            .toList();
    for (List<Expression> sides : equalities) {
      for (Expression side : sides) {
        List<Part> read = partsReading(symbols.readBy(List.of(side)));
        distinct.put(
            side, read.stream().mapToDouble(part -> part.estimate().unfiltered()).max().orElse(1));
      }
    }
    for (boolean changed = true; changed; ) {
      changed = false;
      for (List<Expression> sides : equalities) {
        symbols.spend(sides.get(0).size() + sides.get(1).size());
        double least = Math.min(valuesOf(sides.get(0)), valuesOf(sides.get(1)));
        for (Expression side : sides) {
          changed |= requireNonNull(distinct.put(side, least)) > least;
        }
      }
    }
  }

  private double valuesOf(Expression side) {
    return requireNonNull(distinct.get(side));
  }

  private List<Part> partsReading(BitSet columns) {
    symbols.spend(1 + parts.size() / 16);
    return parts.stream().filter(part -> part.columns().intersects(columns)).toList();
  }

  /** Where no condition connects two parts, the two smallest are joined without one. */
  private Candidate cheapest() {
    Map<List<Integer>, List<Expression>> byPair = new LinkedHashMap<>();
    parts.sort(Comparator.comparingDouble(part -> part.estimate().rows()));
    IdentityHashMap<Part, Integer> positions = new IdentityHashMap<>();
    parts.forEach(part -> positions.put(part, positions.size()));
    for (Condition condition : pending) {
      List<Integer> pair = partsReading(condition.columns()).stream().map(positions::get).toList();
      if (pair.size() == 2) {
        byPair.computeIfAbsent(pair, first -> new ArrayList<>()).add(condition.expression());
      }
    }
    return byPair.entrySet().stream()
        .map(
            each ->
                weigh(
                    parts.get(each.getKey().get(1)),
                    parts.get(each.getKey().get(0)),
                    each.getValue()))
        .min(Comparator.comparingDouble(Candidate::cost))
        .orElseGet(() -> weigh(parts.get(1), parts.get(0), List.of()));
  }

  private Candidate weigh(Part larger, Part smaller, List<Expression> conditions) {
    double keys = 1;
    double widestKey = 1;
    double kept = 1;
    for (Expression condition : conditions) {
      Optional<Equality> key = Equality.of(condition, larger.columns(), smaller.columns(), symbols);
      if (key.isPresent()) {
        keys *= valuesOf(key.get().left());
        widestKey = Math.max(widestKey, valuesOf(key.get().left()));
      } else {
        kept = Estimates.KEPT_BY_ANOTHER_CONDITION;
      }
    }
    double first = larger.estimate().unfiltered();
    double second = smaller.estimate().unfiltered();
    // Several keys together have no more values than the smaller table has rows.
    keys = Math.min(keys, Math.max(widestKey, Math.min(first, second)));
    double pairs = larger.estimate().rows() * smaller.estimate().rows() / Math.max(1, keys);
    return new Candidate(
        larger, smaller, new Estimates.Estimate(pairs * kept, Math.max(first, second)), pairs);
  }

  @SuppressWarnings("ReferenceEquality") // Comparing two parts in full would take long.
  private void join(Candidate chosen) {
    BitSet columns = (BitSet) chosen.first().columns().clone();
    columns.or(chosen.second().columns());
    symbols.spend(columns.cardinality());
    Predicate<Condition> due = condition -> symbols.readsOnly(condition.expression(), columns);
    Relation joined =
        Relation.Join.of(
            JoinKind.INNER,
            chosen.first().relation(),
            chosen.second().relation(),
            pending.stream().filter(due).map(Condition::expression).toList());
    pending.removeIf(due);
    parts.removeIf(part -> part == chosen.first() || part == chosen.second());
    parts.add(new Part(joined, columns, estimates.note(joined, chosen.estimate())));
  }
}
