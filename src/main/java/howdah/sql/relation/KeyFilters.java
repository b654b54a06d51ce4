package howdah.sql.relation;

import static java.util.Objects.requireNonNull;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.join.JoinKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Has the large side of a join drop, as soon as it is read, the rows whose keys the small side
 * lacks. So a subquery is computed only for the keys that are asked for. The small side is then
 * needed twice, and is stored.
 */
public final class KeyFilters {
  /** With fewer rows than this to drop from, a further stage would take longer than it saves. */
  private static final double FEWEST_ROWS = 50_000;

  /** How many times smaller a side must be: if conditions have thinned it, and if it is whole. */
  private static final double SMALLER_IF_FILTERED = 2;

  private static final double SMALLER_IF_WHOLE = 20;

  /** Each filter adds stages to the plan. */
  private static final int MOST_FILTERS = 16;

  /** A key with more nodes than this is not worth computing twice. */
  private static final int LARGEST_KEY = 10;

  private final Symbols symbols;
  private final Estimates estimates;
  private final Map<Relation.Shared, Relation> rewritten = new HashMap<>();
  private int filters;

  /** A side of a join that gives keys, and stands stored in the plan if they are taken. */
  private record Giver(Relation relation, Estimates.Estimate estimate) {}

  private KeyFilters(Symbols symbols, Estimates estimates) {
    this.symbols = symbols;
    this.estimates = estimates;
  }

  public static Relation add(Relation relation, Symbols symbols, Estimates estimates) {
    return new KeyFilters(symbols, estimates).rewrite(relation);
  }

  private Relation rewrite(Relation relation) {
    symbols.spend(1);
    if (relation instanceof Relation.Shared shared) {
      if (!rewritten.containsKey(shared)) {
        rewritten.put(shared, rewrite(shared.definition()).shared());
      }
      return requireNonNull(rewritten.get(shared));
    }
    Relation below = relation.mapInputs(this::rewrite);
    Relation result =
        below instanceof Relation.Join join && filters < MOST_FILTERS ? filterASide(join) : below;
    estimates.note(result, estimates.of(relation));
    return result;
  }

  /**
   * The right side of an outer, semi or anti join is always worth filtering, since it is the one
   * that is held. Any other side is only if it is grouped before the join drops its rows.
   */
  private Relation filterASide(Relation.Join join) {
    BitSet left = symbols.readBy(join.left().columns());
    BitSet right = symbols.readBy(join.right().columns());
    List<Equality> keys =
        join.conditions().stream()
            .filter(condition -> !condition.canFail())
            .flatMap(condition -> Equality.of(condition, left, right, symbols).stream())
            .filter(key -> !key.left().isConstant() && !key.right().isConstant())
            .toList();
    if (keys.isEmpty() || join.kind() == JoinKind.FULL) {
      return join;
    }
    Giver fromLeft = giver(join.left());
    List<Equality> turned =
        keys.stream()
            .map(
                key ->
                    new Equality(
                        /* left= */ key.right(), /* right= */ key.left(), key.nullsMatch()))
            .toList();
    Optional<Relation> fewerRight =
        filter(join.right(), turned, fromLeft, join.kind() != JoinKind.INNER);
    if (fewerRight.isPresent()) {
      return new Relation.Join(
          join.kind(), fromLeft.relation(), fewerRight.get(), join.conditions(), join.columns());
    } else if (join.kind() != JoinKind.INNER && join.kind() != JoinKind.SEMI) {
      return join;
    }
    Giver fromRight = giver(join.right());
    return filter(join.left(), keys, fromRight, false)
        .<Relation>map(
            fewer ->
                new Relation.Join(
                    join.kind(), fewer, fromRight.relation(), join.conditions(), join.columns()))
        .orElse(join);
  }

  private Giver giver(Relation side) {
    return new Giver(side instanceof Relation.Shared ? side : side.shared(), estimates.of(side));
  }

  /**
   * The relation with a filter as far down as the keys can be followed, if that pays.
   *
   * @param keys each with the relation's value on the left, and the giver's on the right
   * @param savesWork whether a row that is dropped here would otherwise be grouped or held
   */
  private Optional<Relation> filter(
      Relation relation, List<Equality> keys, Giver giver, boolean savesWork) {
    symbols.spend(1);

    if (keys.isEmpty()) {
      return Optional.empty();
    }
    return filterBelow(relation, keys, giver, savesWork)
        .or(() -> savesWork ? filterAbove(relation, keys, giver) : Optional.empty());
  }

  private Optional<Relation> filterBelow(
      Relation relation, List<Equality> keys, Giver giver, boolean savesWork) {
    if (relation instanceof Relation.Join join && join.kind() != JoinKind.FULL) {
      return (join.kind() == JoinKind.INNER ? join.inputs() : List.of(join.left()))
          .stream()
              .flatMap(
                  side ->
                      filter(side, among(side.columns(), keys), giver, savesWork)
                          .map(fewer -> sizedAs(join, join.with(side, fewer)))
                          .stream())
              .findFirst();
    }
    Optional<Relation> input = Optional.empty();
    if (relation instanceof Relation.Project project) {
      input = filter(project.input(), inTermsOf(project.cells(), keys), giver, savesWork);
    } else if (relation instanceof Relation.Grouped grouped && !grouped.keepsInputOrder()) {
      input = filter(grouped.input(), inTermsOf(grouped.keys(), keys), giver, true);
    } else if (relation instanceof Relation.Sort sort) {
      input = filter(sort.input(), keys, giver, savesWork || sort.distinct());
    } else if (relation instanceof Relation.Filter filter
        && !(filter.input() instanceof Relation.Read)) {
      // A table's own filter stays first, since the job counts the rows that it drops.
      input = filter(filter.input(), keys, giver, savesWork);
    }
    return input.map(fewer -> sizedAs(relation, relation.mapInputs(any -> fewer)));
  }

  private Optional<Relation> filterAbove(Relation relation, List<Equality> keys, Giver giver) {
    double rows = estimates.of(relation).rows();
    Estimates.Estimate given = giver.estimate();
    boolean isFiltered = 2 * given.rows() < given.unfiltered();
    if (rows < FEWEST_ROWS
        || given.rows() * (isFiltered ? SMALLER_IF_FILTERED : SMALLER_IF_WHOLE) > rows) {
      return Optional.empty();
    }
    filters++;
    // The keys get symbols of their own, since a subquery may have the giver's among its columns.
    Map<Expression, Expression> cells = new LinkedHashMap<>();
    List<Expression> conditions = new ArrayList<>();
    for (Equality key : keys) {
      Expression symbol = symbols.createFor(key.right());
      cells.put(symbol, key.right());
      conditions.add(
          Expression.test(
              key.nullsMatch() ? Operator.NOT_DISTINCT : Operator.EQUAL, key.left(), symbol));
    }
    return Optional.of(
        Relation.Join.of(
            JoinKind.KEY_FILTER,
            relation,
            new Relation.Project(giver.relation(), cells),
            conditions));
  }

  private Relation sizedAs(Relation before, Relation after) {
    estimates.note(after, estimates.of(before));
    return after;
  }

  private List<Equality> among(Collection<Expression> columns, List<Equality> keys) {
    BitSet allowed = symbols.readBy(columns);
    return keys.stream().filter(key -> symbols.readsOnly(key.left(), allowed)).toList();
  }

  /** The keys that follow from the cells' inputs by a few steps that cannot fail. */
  private List<Equality> inTermsOf(Map<Expression, Expression> cells, List<Equality> keys) {
    return among(cells.keySet(), keys).stream()
        .map(key -> new Equality(symbols.replace(key.left(), cells), key.right(), key.nullsMatch()))
        .filter(
            key ->
                key.left().size() <= LARGEST_KEY
                    && !key.left().isConstant()
                    && !key.left().canFail())
        .toList();
  }
}
