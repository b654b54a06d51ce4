package howdah.sql;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.engine.value.Type;
import howdah.error.Remedy;
import howdah.jobtype.plan.Input;
import howdah.jobtype.plan.Plan;
import howdah.storage.Column;
import howdah.task.InProcess;
import howdah.testing.Client;
import howdah.testing.Plans;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Plans and runs statements over two small tables. */
final class Statements {
  static final Input SALES =
      new Input(
          "ds_sales",
          List.of(
              Column.of("id", Type.INTEGER),
              Column.of("store", Type.STRING),
              Column.of("date", Type.DATE),
              Column.of("amount", Type.DECIMAL),
              Column.of("order", Type.INTEGER),
              Column.of("user.name", Type.STRING),
              new Column(
                  "size",
                  Type.STRING,
                  null,
                  "'9kg' (a.csv, line 2) is odd.",
                  false,
                  List.of(Remedy.type("size", Type.DECIMAL)),
                  null)),
          5);
  static final Input STORES =
      new Input(
          "ds_stores", List.of(Column.of("store", Type.STRING), Column.of("city", Type.STRING)), 3);

  private static final List<String> ROWS =
      Stream.of(
              """
              3 a 2024-01-05 10.5 7 a_b 9kg
              1 b 2024-02-07 20 7 axb 10
              2 a 2024-02-09 5 8 \\N 9
              5 a 2024-03-01 \\N 8 c 9
              4 \\N 2024-03-02 7 9 c 9
              """,
              """
              b Rome
              a Oslo
              c Bern
              """)
          .map(rows -> rows.replace(' ', '\t'))
          .toList();

  private static final String VALUES =
      "{since: '2024-03-01', n: 2, half: 0.5, ids: [1, 2], none: [], yes: true, nothing: null, nul: 'a\\u0000', trap: \"x' or '1'='1 :n\"}";

  private Statements() {}

  /** The tables are called sales and stores. */
  static Plan.OfStages plan(String query) {
    return plan(query, SALES, STORES);
  }

  static Plan.OfStages plan(String query, Input sales, Input stores) {
    ObjectNode params =
        Client.parse("{tables: {sales: 'x', stores: 'y'}, values: " + VALUES + "}").deepCopy();
    return Plans.of("sql", params.put("query", query), List.of(sales, stores));
  }

  /** Cells are parted by commas, and rows by semicolons. */
  static String run(String query) throws IOException, InterruptedException {
    try (InProcess engine = new InProcess(table -> (table == 0 ? SALES : STORES).columns())) {
      return engine.inOneProcess(plan(query).stages(), ROWS, 50, 1 << 20).stream()
          .map(line -> String.join(",", InProcess.cells(line)))
          .collect(joining("; "));
    }
  }
}
