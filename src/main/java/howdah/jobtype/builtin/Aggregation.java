package howdah.jobtype.builtin;

import howdah.engine.sort.SortKey;
import howdah.jobtype.plan.Field;
import howdah.jobtype.plan.QueryType;
import howdah.jobtype.plan.Request;
import howdah.sql.binding.Clauses;
import howdah.sql.binding.Grouping;
import howdah.sql.binding.Item;
import howdah.sql.binding.Selection;
import howdah.sql.relation.Relation;
import java.util.List;

public final class Aggregation implements QueryType {
  private static final Field<List<String>> MEASURES =
      Field.texts(
              "measures",
              "Expressions of aggregates, among them count, sum, min, max, avg, median and stddev, such as [\"round(avg(salary), 2) as mean\"].")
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
  public Selection select(Request request) {
    Selection input = request.input();
    Clauses rows = request.over(input.columns());
    Grouping grouping = rows.groupBy(request.groups(rows));
    Clauses groups = rows.within(grouping);
    List<Item> measures = request.clauses(MEASURES).stream().map(groups::item).toList();
    List<Item> result = request.result(MEASURES, Relation.concat(grouping.groups(), measures));
    List<SortKey> order = groups.order(request.clauses(Request.ORDER_BY), result);
    return request.select(
        grouping.of(input.relation().where(request.where(rows))), result, order, false);
  }
}
