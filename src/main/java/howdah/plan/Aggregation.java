package howdah.plan;

import howdah.mapreduce.aggregate.AggregatePass;
import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.shuffle.SortKey;
import howdah.plan.sql.Grouping;
import howdah.plan.sql.Item;
import howdah.plan.sql.Scope;
import java.util.List;
import java.util.stream.Stream;

final class Aggregation implements JobType {
  private static final Field<List<String>> MEASURES =
      Field.texts(
              "measures",
              "Expressions of count, sum, min, max, avg and median, such as [\"round(avg(salary), 2) as mean\"].")
          .required();

  @Override
  public String name() {
    return "aggregate";
  }

  @Override
  public String description() {
    return "Computes measures for each group of rows, or for all rows. The example suits samples/employees.csv.";
  }

  @Override
  public List<Field<?>> parameters() {
    return List.of(Request.GROUP_BY, MEASURES, Request.WHERE, Request.ORDER_BY, Request.LIMIT);
  }

  @Override
  public String example() {
    return """
        {"groupBy": ["deptid"], "measures": ["count(*) as staff", "median(salary) as median"], "orderBy": ["median desc"]}""";
  }

  @Override
  public Plan plan(Request request) {
    Scope rows = request.scopeOf(0);
    List<Item> groupBy = request.groups(rows);
    Grouping grouping = new Grouping(rows, groupBy);
    Scope groups = grouping.scope();
    List<Item> result =
        request.result(
            MEASURES,
            Stream.concat(
                    grouping.groups().stream(),
                    request.clauses(MEASURES).stream().map(groups::item))
                .toList());
    List<SortKey> order = groups.order(request.clauses(Request.ORDER_BY), result);
    request.checkWidth(request.params().path(MEASURES), grouping.aggregates().size() / 2);
    Expression where = request.where(rows);
    return Plan.ordered(
        request,
        result,
        order,
        (cells, limit) ->
            new AggregatePass(
                where, Item.expressions(groupBy), grouping.aggregates(), cells, limit));
  }
}
