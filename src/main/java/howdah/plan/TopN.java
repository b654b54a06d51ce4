package howdah.plan;

import howdah.error.HowdahException;
import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.row.Type;
import howdah.mapreduce.shuffle.SortKey;
import howdah.mapreduce.topn.TopNPass;
import howdah.plan.sql.Item;
import howdah.plan.sql.Scope;
import howdah.table.Column;
import java.util.ArrayList;
import java.util.List;

final class TopN implements JobType {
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
  public Plan plan(Request request) {
    long n = request.params().get(N);
    if (n > request.limits().n()) {
      throw HowdahException.overLimit(
          request.params().path(N),
          "it is over the limit of "
              + request.limits().n()
              + ". To order every row, use a select job.");
    }
    Scope scope = request.scopeOf(0);
    List<Item> groups = request.groups(scope);
    List<Expression> groupBy = Item.expressions(groups);
    List<Item> others =
        request.columnsOf(0).stream()
            .filter(column -> !groupBy.contains(column.expression()))
            .toList();
    List<Item> columns = request.columns(COLUMNS, scope, others);

    List<Item> items = new ArrayList<>(groups);
    items.add(Item.of(Column.of("rank", Type.INTEGER), 0));
    items.addAll(columns);
    List<Item> result = request.result(COLUMNS, items);
    List<Item> beforeRanking = new ArrayList<>(result);
    beforeRanking.remove(groups.size());
    List<SortKey> order = scope.order(request.clauses(ORDER_BY), beforeRanking);
    return Plan.of(
        request,
        result,
        new TopNPass(request.where(scope), groupBy, order, Item.expressions(columns), n));
  }
}
