package howdah.oracle;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.engine.pass.Stage;
import howdah.jobtype.plan.Input;
import howdah.task.InProcess;
import howdah.testing.Client;
import howdah.testing.Dice;
import howdah.testing.Plans;
import howdah.testing.Sql;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/**
 * Makes random tables and statements, and holds the rows of each statement's plan to PostgreSQL's
 * for the same text.
 */
final class SqlOracle implements AutoCloseable {
  private static final int STATEMENTS_FOR_EACH_SET_OF_TABLES = 20;

  /**
   * A statement repeats its parts, so now and then one is too long for anybody to find a fault in.
   */
  private static final int LONGEST = 4000;

  /** A statement on which Howdah and PostgreSQL agree. It has each table as CSV, by its name. */
  record Agreed(String statement, Map<String, String> tables, List<List<String>> rows) {}

  private final Dice dice;
  private final Sql postgres;
  private final boolean atEdges;
  private final InProcess engine = new InProcess(any -> RandomTables.COLUMNS);
  private final List<Input> inputs = new ArrayList<>();
  private final List<String> tables = new ArrayList<>();
  private final Map<String, String> asCsv = new HashMap<>();
  private final ObjectNode params = Client.JSON.createObjectNode();
  private int made;

  SqlOracle(long seed, Sql postgres) throws IOException {
    this(seed, postgres, false);
  }

  /**
   * {@code atEdges} is for {@link RandomTables#rowsAtEdges}, of which PostgreSQL's floats keep too
   * few digits.
   */
  SqlOracle(long seed, Sql postgres, boolean atEdges) throws IOException {
    this.atEdges = atEdges;
    dice = new Dice(new Random(seed));
    this.postgres = postgres;
  }

  /**
   * Fails unless the next statement gives the same rows here as in PostgreSQL, and in one order
   * however it is run.
   */
  Agreed checkNext() throws InterruptedException {
    while (true) {
      if (made++ % STATEMENTS_FOR_EACH_SET_OF_TABLES == 0) {
        makeTables();
      }
      RandomStatement statement = new RandomStatement(dice);
      Optional<List<List<String>>> expected =
          statement.text.length() > LONGEST || (atEdges && statement.text.contains("round("))
              ? Optional.empty()
              : inPostgres(statement.text);
      if (expected.isPresent()) {
        return new Agreed(statement.text, Map.copyOf(asCsv), check(statement, expected.get()));
      }
    }
  }

  @Override
  public void close() {
    engine.close();
  }

  private List<List<String>> check(RandomStatement statement, List<List<String>> expected)
      throws InterruptedException {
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
    return rows;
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
      List<List<String>> rows = atEdges ? RandomTables.rowsAtEdges(dice) : RandomTables.rows(dice);
      postgres.run(
          "create temporary table if not exists "
              + name
              + " (k integer, n numeric, d numeric, s text, day date)");
      postgres.run("delete from " + name);
      rows.forEach(
          row ->
              postgres.run(
                  "insert into "
                      + name
                      + " values (?::integer, ?::numeric, ?::numeric, ?, ?::date)",
                  row.toArray()));
      tables.add(text(rows, "\t", "\\N"));
      inputs.add(new Input("ds_" + name, RandomTables.COLUMNS, 1L << dice.below(32)));
      asCsv.put(name, "k,n,d,s,day\n" + text(rows, ",", "\"\""));
      params.withObjectProperty("tables").put(name, "ds_" + name);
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
