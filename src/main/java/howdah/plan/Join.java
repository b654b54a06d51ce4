package howdah.plan;

import static java.util.stream.Collectors.joining;

import howdah.error.Messages;
import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.expression.Operator;
import howdah.mapreduce.join.JoinPass;
import howdah.mapreduce.pass.Pass;
import howdah.mapreduce.shuffle.SortKey;
import howdah.plan.sql.Item;
import howdah.plan.sql.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

final class Join implements JobType {
  private static final Field<List<String>> ON =
      Field.texts(
              "on",
              "The keys, each a name that both tables have or an equation, such as [\"origin = faa\"].")
          .required();
  private static final Field<JoinPass.Kind> KIND =
      Field.choice(
              "kind",
              JoinPass.Kind.class,
              "Rows of the input that have a partner; all of them; or only those that have none.")
          .withDefault("inner");
  private static final Field<List<String>> COLUMNS =
      Field.texts(
          "columns",
          "Columns or expressions. By default the input's, then those of with but its keys. A repeated name gets _2.");

  @Override
  public String name() {
    return "join";
  }

  @Override
  public String description() {
    return "Pairs the rows of two tables whose keys are equal. The example suits samples/employees.csv with samples/departments.csv.";
  }

  @Override
  public List<Field<?>> parameters() {
    return List.of(Request.WITH, ON, KIND, COLUMNS, Request.WHERE, Request.ORDER_BY, Request.LIMIT);
  }

  @Override
  public String example() {
    return """
        {"with": "ds_PASTE_THE_OTHER_ID_HERE", "on": ["deptid"], "columns": ["empname", "deptname"]}""";
  }

  @Override
  public Plan plan(Request request) {
    Scope inputScope = request.scopeOf(0);
    Scope withScope = request.scopeOf(1);
    List<List<Expression>> keys =
        request.clauses(ON).stream().map(clause -> inputScope.keys(clause, withScope)).toList();
    List<Expression> withKeys = keys.stream().map(pair -> pair.get(1)).toList();
    List<Item> inputColumns = request.columnsOf(0);
    List<Item> withColumns = request.columnsOf(1);
    JoinPass.Kind kind = request.params().get(KIND);

    // The other table's keys are not shown unasked, and give way in a clash of names.
    List<Expression> keyColumns = withKeys.stream().map(Join::withoutCast).toList();
    List<Item> shown = new ArrayList<>(inputColumns);
    List<Item> unshown = new ArrayList<>();
    for (int i = 0; kind != JoinPass.Kind.ANTI && i < withColumns.size(); i++) {
      Item column = withColumns.get(i);
      (keyColumns.contains(column.expression()) ? unshown : shown)
          .add(column.movedTo(inputColumns.size() + i));
    }
    List<Item> defaults = Item.distinct(shown);
    Scope joined =
        new Scope(
            Item.distinct(Stream.concat(defaults.stream(), unshown.stream()).toList()),
            request.limits(),
            null);

    List<Item> result = request.result(COLUMNS, request.columns(COLUMNS, joined, defaults));
    List<SortKey> order = joined.order(request.clauses(Request.ORDER_BY), result);
    Expression where = request.where(joined);
    JoinPass.Side input =
        new JoinPass.Side(keys.stream().map(pair -> pair.get(0)).toList(), inputColumns.size());
    JoinPass.Side with = new JoinPass.Side(withKeys, withColumns.size());
    String keyNames =
        keys.stream()
            .map(pair -> nameOfKey(pair.get(0), inputColumns, pair.get(1), withColumns))
            .collect(joining(", "));
    long limit = request.limit();
    // A join that knows its limit need not form the pairs that lie beyond it.
    return Plan.ordered(
        request,
        result,
        order,
        (cells, unused) ->
            new JoinPass(
                kind,
                input,
                with,
                keyNames,
                order.isEmpty() || limit != Pass.NO_LIMIT
                    ? JoinPass.Output.ordered(where, cells, order, limit)
                    : JoinPass.Output.unordered(where, cells)));
  }

  /** It is made of the columns' names, so that a request's spelling does not change the plan. */
  private static String nameOfKey(
      Expression inputKey, List<Item> inputColumns, Expression withKey, List<Item> withColumns) {
    return Stream.of(namesIn(inputKey, inputColumns), namesIn(withKey, withColumns))
        .distinct()
        .collect(joining(" = "));
  }

  private static String namesIn(Expression key, List<Item> columns) {
    return key.operator() == Operator.COLUMN
        ? Messages.shorten(columns.get(key.index()).name())
        : key.arguments().stream()
            .map(argument -> namesIn(argument, columns))
            .filter(names -> !names.isEmpty())
            .distinct()
            .collect(joining(" and "));
  }

  /**
   * A column is still the key when it is cast to the other key's type, as a date to a timestamp.
   */
  private static Expression withoutCast(Expression key) {
    return key.operator() == Operator.CAST ? key.arguments().get(0) : key;
  }
}
