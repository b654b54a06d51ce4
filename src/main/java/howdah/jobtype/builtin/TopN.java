package howdah.jobtype.builtin;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.sort.SortKey;
import howdah.engine.value.Type;
import howdah.error.HowdahException;
import howdah.jobtype.plan.Field;
import howdah.jobtype.plan.QueryType;
import howdah.jobtype.plan.Request;
import howdah.sql.binding.Clauses;
import howdah.sql.binding.Item;
import howdah.sql.binding.Selection;
import howdah.sql.binding.Term;
import howdah.sql.relation.Relation;
import java.util.ArrayList;
import java.util.List;

public final class TopN implements QueryType {
  private static final Field<List<String>> ORDER_BY = Request.ORDER_BY.required();
  private static final Field<Long> N =
      Field.whole("n", 1, "How many rows of each group to keep.").withDefault(5);
  private static final Field<List<String>> COLUMNS =
      Field.texts(
          "columns", "The columns or expressions after the rank. By default all but groupBy's.");

  @Override
  public String name() {
    return "top-n";
  }

  @Override
  public String description() {
    return "Ranks the rows of each group and keeps the first n. The example suits samples/temperatures.csv.";
  }

  @Override
  public List<Field<?>> parameters() {
    return List.of(Request.GROUP_BY, ORDER_BY, N, COLUMNS, Request.WHERE);
  }

  @Override
  public String example() {
    return """
        {"groupBy": ["c1"], "orderBy": ["c2"], "n": 5}""";
  }

  @Override
  public Selection select(Request request) {
    long n = request.params().get(N);
    if (n > request.limits().n()) {
      throw HowdahException.overLimit(
          request.params().path(N),
          "it is over the limit of "
              + request.limits().n()
              + ". To order every row, use a select job.");
    }
    Selection input = request.input();
    Clauses scope = request.over(input.columns());
    List<Item> groups = request.groups(scope);
    List<Expression> groupBy = Item.expressions(groups);
    List<Item> others =
        input.columns().stream().filter(column -> !groupBy.contains(column.expression())).toList();
    Expression rank = request.symbols().create("rank", Type.INTEGER);
    List<Item> items = new ArrayList<>(groups);
    items.add(new Item("rank", Term.of(rank)));
    items.addAll(request.columns(COLUMNS, scope, others));
    List<Item> shown = new ArrayList<>(request.result(COLUMNS, items));
    Item ranks = shown.remove(groups.size());
    List<SortKey> order = scope.order(request.clauses(ORDER_BY), shown);

    // The columns are computed before the ranks, since they break the ties.
    Selection rows =
        Selection.of(
            input.relation().where(request.where(scope)), shown, order, false, request.symbols());
    Relation.Sort sort = (Relation.Sort) rows.relation();
    List<Expression> partitionBy = sort.columns().subList(0, groups.size());
    Relation ranked =
        Relation.Window.numbering(sort.input(), partitionBy, sort.keys(), rank, false)
            .where(List.of(Expression.test(Operator.LESS_OR_EQUAL, rank, Expression.integer(n))));
    List<Item> result = new ArrayList<>(rows.columns());
    result.add(groups.size(), ranks);
    return new Selection(ranked, result);
  }
}
