package howdah.sql.binding;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.sql.relation.Relation;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The condition of a {@code where}, a {@code having} or an {@code on}, with its subqueries. */
final class Filtering {
  private final List<Expression> plain = new ArrayList<>();
  private final List<Expression> withSubqueries = new ArrayList<>();
  private final Additions additions;
  private final Clause clause;
  private final Scope scope;

  Filtering(Clause clause, Scope scope, @Nullable Node condition) {
    additions = new Additions(scope.symbols());
    this.clause = clause;
    this.scope = scope.adding(additions, null);
    if (condition != null) {
      add(condition);
    }
  }

  private void add(Node condition) {
    if (condition.is(Operator.AND) && scope.grouping() == null) {
      condition.children().forEach(this::add);
    } else if (!new Subqueries(clause, scope).tryAsSemiJoin(condition)) {
      int before = additions.size();
      Expression bound = new Binder(clause, scope).condition(condition);
      (additions.size() == before ? plain : withSubqueries).add(bound);
    }
  }

  /** Conditions without subqueries come first, so that subqueries meet tables already joined. */
  Relation applyTo(Relation input) {
    return additions.addTo(input.where(plain)).where(withSubqueries);
  }
}
