package howdah.sql.relation;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.value.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What can be told about conditions from their form. */
public final class Conditions {
  private Conditions() {}

  /** The parts that are joined by {@code and}, in order. */
  public static List<Expression> split(List<Expression> conditions) {
    List<Expression> parts = new ArrayList<>();
    for (Expression each : conditions) {
      parts.addAll(each.operator() == Operator.AND ? split(each.arguments()) : List.of(each));
    }
    return parts;
  }

  /** The conditions, of which there is at least one, joined by {@code and} or by {@code or}. */
  public static Expression connect(Operator operator, List<Expression> conditions) {
    return conditions.size() == 1
        ? conditions.get(0)
        : Expression.of(operator, Type.BOOLEAN, conditions);
  }

  /** Whether {@code condition} cannot hold for a row in which all of {@code symbols} are null. */
  static boolean rejectsNulls(Expression condition, BitSet symbols) {
    List<Expression> parts = condition.arguments();
    return switch (condition.operator()) {
      case AND -> parts.stream().anyMatch(part -> rejectsNulls(part, symbols));
      case OR -> parts.stream().allMatch(part -> rejectsNulls(part, symbols));
      case NOT ->
          isNullWith(
              parts.get(0).operator() == Operator.IS_NULL
                  ? parts.get(0).arguments().get(0)
                  : condition,
              symbols);
      default -> isNullWith(condition, symbols);
    };
  }

  private static boolean isNullWith(Expression expression, BitSet symbols) {
    for (int i = 0; i < expression.arguments().size(); i++) {
      if (expression.passesOnNullOf(i) && isNullWith(expression.arguments().get(i), symbols)) {
        return true;
      }
    }
    return expression.isColumn() && symbols.get(expression.index());
  }

  /** The conditions that all branches of an {@code or} share. They may give a join its key. */
  static List<Expression> commonTo(Expression condition) {
    List<List<Expression>> branches = safeBranchesOf(condition);
    Set<Expression> common = new LinkedHashSet<>(branches.isEmpty() ? List.of() : branches.get(0));
    branches.forEach(branch -> common.retainAll(new HashSet<>(branch)));
    return List.copyOf(common);
  }

  /** The condition on one table that an {@code or} implies, if each branch restricts that table. */
  static Optional<Expression> impliedFor(Expression condition, Predicate<Expression> isOfTable) {
    List<Expression> implied = new ArrayList<>();
    for (List<Expression> branch : safeBranchesOf(condition)) {
      List<Expression> own = branch.stream().filter(isOfTable).toList();
      if (own.isEmpty()) {
        return Optional.empty();
      }
      implied.add(connect(Operator.AND, own));
    }
    return implied.isEmpty() ? Optional.empty() : Optional.of(connect(Operator.OR, implied));
  }

  /** Each branch's parts, less those that can fail the job: earlier parts may be their guards. */
  private static List<List<Expression>> safeBranchesOf(Expression condition) {
    return condition.operator() != Operator.OR
        ? List.of()
        : condition.arguments().stream()
            .map(branch -> split(List.of(branch)).stream().filter(part -> !part.canFail()).toList())
            .toList();
  }
}
