package howdah.jobtype.builtin;

import howdah.engine.expression.Expression;
import howdah.engine.sort.SortKey;
import howdah.jobtype.plan.Field;
import howdah.jobtype.plan.QueryType;
import howdah.jobtype.plan.Request;
import howdah.sql.binding.Clauses;
import howdah.sql.binding.Item;
import howdah.sql.binding.Selection;
import howdah.sql.syntax.Clause;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

public final class Select implements QueryType {
  private static final Field<List<String>> COLUMNS =
      Field.texts(
          "columns", "Columns or expressions, such as \"salary * 12 as yearly\". By default all.");
  private static final Field<Boolean> DISTINCT =
      Field.flag("distinct", "Drop repeated rows.").withDefault(false);

  @Override
  public String name() {
    return "select";
  }

  @Override
  public String description() {
    return "Filters rows and computes columns, in the input's order or another. The example suits samples/employees.csv.";
  }

  @Override
  public List<Field<?>> parameters() {
    return List.of(COLUMNS, Request.WHERE, DISTINCT, Request.ORDER_BY, Request.LIMIT);
  }

  @Override
  public String example() {
    return """
        {"columns": ["empname", "salary"]}""";
  }

  @Override
  public Selection select(Request request) {
    Selection input = request.input();
    Clauses scope = request.over(input.columns());
    List<Item> result = request.result(COLUMNS, request.columns(COLUMNS, scope, input.columns()));
    List<Clause> clauses = request.clauses(Request.ORDER_BY);
    List<SortKey> order = scope.order(clauses, result);
    boolean distinct = request.params().get(DISTINCT);
    Set<Expression> known = new HashSet<>(Item.expressions(result));
    for (int i = 0; distinct && i < order.size(); i++) {
      if (!Selection.followsFrom(order.get(i).expression(), known)) {
        throw clauses
            .get(i)
            .refuse("with distinct, rows can be ordered only by the result's columns.");
      }
    }
    return request.select(input.relation().where(request.where(scope)), result, order, distinct);
  }
}
