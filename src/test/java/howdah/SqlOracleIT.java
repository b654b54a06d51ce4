package howdah;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.engine.pass.Stage;
import howdah.jobtype.plan.Input;
import howdah.task.InProcess;
import howdah.testing.Client;
import howdah.testing.Dice;
import howdah.testing.Plans;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.Sql;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Random statements over random tables give the rows that PostgreSQL gives for the same text, and
 * in one order however they are run. {@code -Dstatements=N -Dseed=N} runs more, or others.
 */
class SqlOracleIT {
  private static final int STATEMENTS = Integer.getInteger("statements", 600);
  private static final int STATEMENTS_FOR_EACH_SET_OF_TABLES = 20;

  /**
   * A statement repeats its parts, so now and then one is too long for anybody to find a fault in.
   */
  private static final int LONGEST = 4000;

  /** Running a statement through the service takes far longer than running its plan here. */
  private static final int THROUGH_THE_SERVICE_ONE_IN = 15;

  private final Dice dice = new Dice(new Random(Long.getLong("seed", 1)));
  private final Sql postgres = Sandbox.shared().sql("postgres");
  private final Client api = Replica.shared().client();
  @AutoClose private final InProcess engine = new InProcess();
  private final List<Input> inputs = new ArrayList<>();
  private final List<String> tables = new ArrayList<>();
  private final ObjectNode params = Client.JSON.createObjectNode();

  SqlOracleIT() throws IOException {}

  @Test
  void everyStatementAgrees() throws IOException, InterruptedException {
    int withRows = 0;
    int compared = 0;
    for (int made = 0; compared < STATEMENTS; made++) {
      if (made % STATEMENTS_FOR_EACH_SET_OF_TABLES == 0) {
        makeTables();
      }
      RandomStatement statement = new RandomStatement(dice);
      Optional<List<List<String>>> expected =
          statement.text.length() > LONGEST ? Optional.empty() : inPostgres(statement.text);
      if (expected.isPresent()) {
        check(statement, expected.get());
        compared++;
        withRows += expected.get().isEmpty() ? 0 : 1;
      }
    }
    System.out.printf("%d statements agree, of which %d have rows.%n", compared, withRows);
    assertThat(withRows).as("empty results would prove little").isGreaterThan(STATEMENTS / 2);
  }

  private void check(RandomStatement statement, List<List<String>> expected)
      throws IOException, InterruptedException {
    String description = statement.text + "\n" + String.join("--\n", tables);
    params.put("query", statement.text);
    List<String> lines;
    List<String> ofManyTasks;
    try {
      List<Stage> stages = Plans.of("sql", params, inputs).stages();
      lines = engine.inOneProcess(stages, tables, splitBytes(), memory());
      ofManyTasks = engine.asManyTasks(stages, tables, splitBytes(), memory(), dice);
    } catch (IOException | RuntimeException e) {
      throw new AssertionError(description, e);
    }
    List<List<String>> rows = lines.stream().map(InProcess::cells).toList();

    assertThat(statement.ordered ? rows : sorted(rows))
        .as(description)
        .isEqualTo(statement.ordered ? expected : sorted(expected));
    assertThat(ofManyTasks).as(description).isEqualTo(lines);
    if (dice.oneIn(THROUGH_THE_SERVICE_ONE_IN)) {
      ObjectNode request = Client.JSON.createObjectNode().put("type", "sql").set("params", params);
      assertThat(api.rows(api.submit(request))).as(description).isEqualTo(rows);
    }
  }

  private long splitBytes() {
    return dice.oneIn(2) ? 1 << 20 : 60 + dice.below(200);
  }

  /** With the least, everything spills and no join fits in memory. */
  private long memory() {
    return dice.oneIn(2) ? 1 << 20 : 100L << dice.below(5);
  }

  private static List<String> sorted(List<List<String>> rows) {
    return rows.stream().map(String::valueOf).sorted().toList();
  }

  /** PostgreSQL refuses a full join whose equality it has folded away. */
  private Optional<List<List<String>>> inPostgres(String statement) {
    try {
      return Optional.of(postgres.run(statement));
    } catch (AssertionError refusal) {
      if (refusal.getCause().getMessage().contains("FULL JOIN is only supported with")) {
        return Optional.empty();
      }
      throw refusal;
    }
  }

  /** The planner is told any number of rows, so that it orders joins in every way. */
  private void makeTables() {
    inputs.clear();
    tables.clear();
    postgres.run("set jit = off");
    for (String name : RandomTables.NAMES) {
      List<List<String>> rows = RandomTables.rows(dice);
      postgres.run(
          "create temporary table if not exists "
              + name
              + " (k integer, n integer, d numeric, s text, day date)");
      postgres.run("delete from " + name);
      rows.forEach(
          row ->
              postgres.run(
                  "insert into "
                      + name
                      + " values (?::integer, ?::integer, ?::numeric, ?, ?::date)",
                  row.toArray()));
      tables.add(text(rows, "\t", "\\N"));
      inputs.add(new Input("ds_" + name, RandomTables.COLUMNS, 1L << dice.below(32)));
      JsonNode dataset =
          api.upload(
              "name=t.csv&header=true&totals=keep&type=k:integer&type=n:integer&type=d:decimal&type=s:string&type=day:date",
              "k,n,d,s,day\n" + text(rows, ",", "\"\""));
      params.withObjectProperty("tables").put(name, Client.id(dataset));
    }
  }

  private static String text(List<List<String>> rows, String separator, String forNull) {
    return rows.stream()
        .map(
            row ->
                row.stream()
                    .map(cell -> cell == null ? forNull : cell)
                    .collect(joining(separator, "", "\n")))
        .collect(joining());
  }
}
