package howdah.sql.relation;

import static java.util.Objects.requireNonNull;

import howdah.engine.expression.Expression;
import howdah.engine.join.JoinKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Moves conditions towards the tables that they read, and puts joins in a good order. */
public final class Optimizer {
  /** The most nodes that a condition may gain when it is rewritten over an input's columns. */
  private static final int MOST_GROWTH = 200;

  private final Symbols symbols;
  private final Estimates estimates;
  private final Map<Relation.Shared, Integer> uses = new HashMap<>();
  private final Map<Relation.Shared, Relation> optimized = new HashMap<>();

  private Optimizer(Symbols symbols, Estimates estimates) {
    this.symbols = symbols;
    this.estimates = estimates;
  }

  /** A relation with the same rows, and in the same order if they have one. */
  public static Relation optimize(Relation relation, Symbols symbols, Estimates estimates) {
    Optimizer optimizer = new Optimizer(symbols, estimates);
    optimizer.countUses(relation);
    return optimizer.push(relation, List.of());
  }

  private void countUses(Relation relation) {
    symbols.spend(1);
    if (relation instanceof Relation.Shared shared && uses.merge(shared, 1, Integer::sum) == 1) {
      countUses(shared.definition());
    }
    for (Relation input : relation.inputs()) {
      countUses(input);
    }
  }

  /** Filters {@code relation} by {@code conditions}, each pushed as far down as it can go. */
  private Relation push(Relation relation, List<Expression> conditions) {
    symbols.spend(1L + conditions.size());
    if (relation instanceof Relation.Filter filter) {
      return push(
          filter.input(), Relation.concat(Conditions.split(filter.conditions()), conditions));
    } else if (relation instanceof Relation.Shared shared) {
      return pushIntoShared(shared, conditions);
    } else if (relation instanceof Relation.Join join) {
      return pushIntoJoin(join, conditions);
    }
    List<Expression> passing = new ArrayList<>();
    List<Expression> staying = new ArrayList<>();
    for (Expression condition : conditions) {
      below(relation, condition).ifPresentOrElse(passing::add, () -> staying.add(condition));
    }
    List<Expression> parts = Conditions.split(passing);
    return Shortcuts.apply(relation.mapInputs(input -> push(input, parts)), staying).where(staying);
  }

  /** The condition over the relation's inputs, if it may as well be tested there. */
  private Optional<Expression> below(Relation relation, Expression condition) {
    if (relation instanceof Relation.Project project) {
      return inTermsOf(project.cells(), condition);
    } else if (relation instanceof Relation.Grouped grouped && !grouped.keys().isEmpty()) {
      return symbols.readsOnly(condition, symbols.readBy(grouped.keys().keySet()))
          ? inTermsOf(grouped.keys(), condition)
          : Optional.empty();
    } else if (relation instanceof Relation.Expanded || relation instanceof Relation.Copies) {
      return Optional.of(condition)
          .filter(
              each ->
                  !symbols.readBy(List.of(each)).intersects(symbols.readBy(relation.newColumns())));
    } else if (relation instanceof Relation.Window window) {
      BitSet keys =
          symbols.readBy(window.partitionBy().stream().filter(Expression::isColumn).toList());
      return Optional.of(condition).filter(each -> symbols.readsOnly(each, keys));
    }
    return Optional.of(condition)
        .filter(each -> relation instanceof Relation.Sort || relation instanceof Relation.Union);
  }

  private Optional<Expression> inTermsOf(Map<Expression, Expression> cells, Expression condition) {
    return Optional.of(symbols.replace(condition, cells))
        .filter(
            each ->
                each.size() <= condition.size() + MOST_GROWTH
                    && each.depth() <= Expression.MOST_DEPTH);
  }

  /** A shared relation with one user need not be stored, and can take that user's conditions. */
  private Relation pushIntoShared(Relation.Shared shared, List<Expression> conditions) {
    if (isUsedOnce(shared)) {
      return push(shared.definition(), conditions);
    }
    Relation once = optimized.get(shared);
    if (once == null) {
      once = push(shared.definition(), List.of()).shared();
      optimized.put(shared, once);
    }
    return once.where(conditions);
  }

  private boolean isUsedOnce(Relation.Shared shared) {
    return uses.getOrDefault(shared, 0) == 1;
  }

  private Relation pushIntoJoin(Relation.Join written, List<Expression> conditions) {
    Relation.Join join = narrowed(written, conditions);
    if (join.kind() == JoinKind.INNER) {
      return orderJoins(join, conditions);
    }
    List<Expression> above = new ArrayList<>(conditions);
    List<Expression> on = withCommonParts(Conditions.split(join.conditions()));
    boolean full = join.kind() == JoinKind.FULL;
    Relation left = push(join.left(), full ? List.of() : takeThoseOf(join.left(), above));
    Relation right = push(join.right(), full ? List.of() : takeThoseOf(join.right(), on));
    return (join.kind().onlyDropsRows() && on.stream().noneMatch(Expression::canFail)
            ? filterEarly(join.kind(), left, right, on)
            : Relation.Join.of(join.kind(), left, right, on, join.newColumns()))
        .where(above);
  }

  /** Moves a semi or anti join below inner joins, unless they leave it fewer rows to test. */
  private Relation filterEarly(
      JoinKind kind, Relation rows, Relation partners, List<Expression> on) {
    if (rows instanceof Relation.Join inner && inner.kind() == JoinKind.INNER) {
      for (Relation side : inner.inputs()) {
        BitSet seen = symbols.readBy(Relation.concat(side.columns(), partners.columns()));
        if (estimates.of(side).rows() <= estimates.of(inner).rows()
            && on.stream().allMatch(each -> symbols.readsOnly(each, seen))) {
          Relation filtered = inner.with(side, filterEarly(kind, side, partners, on));
          estimates.note(filtered, estimates.of(inner).filtered());
          return filtered;
        }
      }
    }
    return Relation.Join.of(kind, rows, partners, on);
  }

  /** An outer join need not add the rows with nulls that the conditions would drop. */
  private Relation.Join narrowed(Relation.Join join, List<Expression> conditions) {
    if (join.kind() != JoinKind.LEFT && join.kind() != JoinKind.FULL) {
      return join;
    }
    boolean needsLeft = join.kind() == JoinKind.LEFT || rejectNulls(conditions, join.left());
    boolean needsRight = rejectNulls(conditions, join.right());
    if (needsLeft) {
      JoinKind kind = needsRight ? JoinKind.INNER : JoinKind.LEFT;
      return Relation.Join.of(kind, join.left(), join.right(), join.conditions());
    }
    return needsRight ? join.swapped(JoinKind.LEFT) : join;
  }

  private boolean rejectNulls(List<Expression> conditions, Relation side) {
    BitSet columns = symbols.readBy(side.columns());
    conditions.forEach(each -> symbols.spend(each.size()));
    return conditions.stream().anyMatch(each -> Conditions.rejectsNulls(each, columns));
  }

  private Relation orderJoins(Relation.Join join, List<Expression> given) {
    List<Relation> sides = new ArrayList<>();
    List<Expression> gathered = new ArrayList<>(given);
    gather(join, sides, gathered);
    List<Expression> conditions = withCommonParts(gathered);
    List<List<Expression>> own = new ArrayList<>();
    sides.forEach(side -> own.add(takeThoseOf(side, conditions)));
    for (int i = 0; i < sides.size(); i++) {
      sides.set(
          i, push(sides.get(i), Relation.concat(own.get(i), impliedFor(sides.get(i), conditions))));
    }
    return new JoinOrder(sides, conditions, symbols, estimates).choose();
  }

  /** Takes a tree of inner joins apart. Conditions from further down go in front. */
  private void gather(Relation relation, List<Relation> sides, List<Expression> conditions) {
    Relation next = relation instanceof Relation.Join join ? narrowed(join, conditions) : relation;
    if (next instanceof Relation.Shared shared && isUsedOnce(shared)) {
      gather(shared.definition(), sides, conditions);
    } else if (next instanceof Relation.Filter
        || (next instanceof Relation.Join join && join.kind() == JoinKind.INNER)) {
      conditions.addAll(0, Conditions.split(next.expressions(symbol -> true)));
      for (Relation input : next.inputs()) {
        gather(input, sides, conditions);
      }
    } else {
      sides.add(next);
    }
  }

  private static List<Expression> withCommonParts(List<Expression> conditions) {
    Set<Expression> all = new LinkedHashSet<>();
    for (Expression condition : conditions) {
      all.addAll(Conditions.commonTo(condition));
      all.add(condition);
    }
    return new ArrayList<>(all);
  }

  private List<Expression> impliedFor(Relation side, List<Expression> conditions) {
    BitSet columns = symbols.readBy(side.columns());
    return conditions.stream()
        .flatMap(
            each ->
                Conditions.impliedFor(
                    each, part -> !part.isConstant() && symbols.readsOnly(part, columns))
                    .stream())
        .toList();
  }

  /** Removes the conditions that read only this side from the list, and returns them. */
  private List<Expression> takeThoseOf(Relation side, List<Expression> conditions) {
    BitSet columns = symbols.readBy(side.columns());
    Map<Boolean, List<Expression>> byOwner =
        conditions.stream()
            .collect(Collectors.partitioningBy(each -> symbols.readsOnly(each, columns)));
    conditions.clear();
    conditions.addAll(requireNonNull(byOwner.get(false)));
    return requireNonNull(byOwner.get(true));
  }
}
