package howdah.sql.relation;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.sort.SortKey;
import howdah.engine.window.WindowFunction;
import java.util.List;
import java.util.Set;

/** Work that a relation can leave undone, because of what lies just above or below it. */
final class Shortcuts {
  private Shortcuts() {}

  /** Simplifies {@code relation}, given the {@code conditions} that will filter its rows next. */
  static Relation apply(Relation relation, List<Expression> conditions) {
    if (relation instanceof Relation.Sort sort && isInOrderOfGroups(sort)) {
      return new Relation.Project(sort.input(), Relation.unchanged(sort.columns()));
    }
    return relation instanceof Relation.Window window
        ? withFirstRowsOnly(window, conditions)
        : relation;
  }

  /** Whether the sort is needless: groups already come in the order of their unique keys. */
  private static boolean isInOrderOfGroups(Relation.Sort sort) {
    if (sort.distinct()
        || sort.keys().stream().anyMatch(SortKey::descending)
        || !(sort.input() instanceof Relation.Project project)) {
      return false;
    }
    Relation below =
        project.input() instanceof Relation.Filter filter ? filter.input() : project.input();
    return below instanceof Relation.Grouped grouped
        && sort.keys().stream()
            .map(key -> project.cells().get(key.expression()))
            .toList()
            .equals(List.copyOf(grouped.keys().keySet()));
  }

  /** With {@code row_number() <= n}, mappers need send only n rows of each partition. */
  private static Relation withFirstRowsOnly(Relation.Window window, List<Expression> conditions) {
    if (window.functions().values().stream()
        .anyMatch(each -> each.kind() != WindowFunction.Kind.ROW_NUMBER)) {
      return window;
    }
    long most = window.rowsPerPartition();
    for (Expression condition : conditions) {
      List<Expression> sides = condition.arguments();
      if (Set.of(Operator.LESS_OR_EQUAL, Operator.LESS, Operator.EQUAL)
              .contains(condition.operator())
          && window.functions().containsKey(sides.get(0))
          && sides.get(1).operator() == Operator.LITERAL
          && String.valueOf(sides.get(1).text()).matches("\\d{1,18}")) {
        most = Math.min(most, Long.parseLong(sides.get(1).literal()));
      }
    }
    return new Relation.Window(
        window.input(),
        window.partitionBy(),
        window.orderBy(),
        window.functions(),
        window.keepsInputOrder(),
        most);
  }
}
