package howdah.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.engine.pass.Stage;
import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.format.row.RowFormat;
import howdah.jobtype.plan.Input;
import howdah.storage.Column;
import howdah.task.InProcess;
import howdah.testing.Cells;
import howdah.testing.Client;
import howdah.testing.Dice;
import howdah.testing.Plans;
import howdah.testing.RandomColumns;
import howdah.testing.Sandbox;
import howdah.testing.Sql;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds each operator to PostgreSQL's answers on tables that cross many batches and spill, with
 * runs of nulls, mixed scales and values around the ends of a long.
 */
class LargeTablesOracleTest {
  private static final int ROWS = 9000;
  private static final List<Column> COLUMNS =
      List.of(
          Column.of("id", Type.INTEGER),
          Column.of("k", Type.INTEGER),
          Column.of("n", Type.INTEGER),
          Column.of("d", Type.DECIMAL),
          Column.of("s", Type.STRING),
          Column.of("day", Type.DATE));

  private static final Dice DICE = new Dice(new Random(Long.getLong("seed", 1)));
  private static final Sql POSTGRES = Sandbox.postgres();
  private static final List<String> TABLES = new ArrayList<>();

  @BeforeAll
  static void makeTables() {
    for (String name : List.of("large_a", "large_b")) {
      List<List<String>> cells =
          new RandomColumns(DICE).rows(Column.types(COLUMNS).subList(2, 6), ROWS);
      List<List<String>> rows =
          IntStream.range(0, ROWS)
              .mapToObj(
                  id ->
                      Stream.concat(
                              Stream.of(
                                  String.valueOf(id),
                                  id % 700 < 40 ? null : String.valueOf(DICE.below(3000))),
                              cells.get(id).stream())
                          .toList())
              .toList();
      POSTGRES.run("drop table if exists " + name);
      POSTGRES.run(
          "create table "
              + name
              + " as select (r ->> 0)::bigint id, (r ->> 1)::bigint k, (r ->> 2)::numeric n, (r ->> 3)::numeric d, (r ->> 4) collate \"C\" s, (r ->> 5)::date as day from jsonb_array_elements(?::jsonb) r",
          Client.JSON.valueToTree(rows).toString());
      POSTGRES.run("create index on " + name + " (id)");
      POSTGRES.run("create index on " + name + " (k)");
      POSTGRES.run("analyze " + name);
      Batch batch = Cells.batch(Column.types(COLUMNS), rows);
      Bytes text = new Bytes();
      IntStream.range(0, ROWS).forEach(row -> RowFormat.appendRow(text, batch, row, new Value()));
      TABLES.add(new String(text.toArray(), UTF_8));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select id, n + d, n * d, -n, d - n, n % 7, d < n, d between -1 and n, coalesce(d, n, 0.5) from large_a",
        "select id, case when d > 0 then n when s < 'b' then d * 10 end, d in (0, -1, 9223372036854775808, 1.5), s in ('a', '', null) from large_a",
        "select sum(n), sum(d), min(n), max(d), min(s), max(day), count(d), count(distinct d), sum(distinct n) from large_a",
        "select k, sum(n), sum(d), min(d), max(s), count(distinct s), percentile_disc(0.3) within group (order by d) from large_a group by k",
        "select d, s, count(*) from large_a group by d, s",
        "select distinct n, day from large_a",
        "select count(*), sum(x) from (select n x from large_a union select d from large_b) u",
        "select id from large_a order by d desc nulls last, s, day desc nulls last, id limit 5000 offset 100",
        "select a.id, b.id, b.s from large_a a full join large_b b on a.k = b.k and a.d < b.d",
        "select a.id, b.d from large_a a left join (select d, count(*) from large_b group by d) b on a.n = b.d",
        "select a.id, b.id from large_a a left join large_b b on a.id = b.id or a.k = b.id + 1 or a.id = b.k where a.id < 600",
        "select a.id, b.n from large_a a join large_b b using (k) order by b.n desc nulls last, a.id limit 50",
        "select id from large_a a where id < 900 and not exists (select 1 from large_b b where b.k = a.k and b.s <> a.s)",
        "select id, (select sum(d) from large_b b where b.k = a.k) from large_a a where id < 500 and s is not null",
        "select id, sum(d) over (order by id), min(n) over (order by id rows between current row and 300 following), lag(s, 5000) over (order by id) from large_a",
        "select id, rank() over (partition by day order by d), max(s) over (partition by day), count(*) over (order by k range between 5 preceding and 1 following) from large_a",
        "select id from (select id, row_number() over (partition by k order by d, id) r from large_a) t where r <= 2"
      })
  void agreesInMemoryAndOnDisk(String statement) throws IOException, InterruptedException {
    List<String> expected = sorted(POSTGRES.run(statement));
    ObjectNode params = Client.JSON.createObjectNode().put("query", statement);
    params.putObject("tables").put("large_a", "ds_a").put("large_b", "ds_b");
    // The planner is told of more rows, so that it filters by keys.
    List<Stage> stages =
        Plans.of(
                "sql",
                params,
                List.of(new Input("ds_a", COLUMNS, 1 << 20), new Input("ds_b", COLUMNS, 1 << 20)))
            .stages();

    try (InProcess engine = new InProcess(any -> COLUMNS)) {
      List<String> lines = engine.inOneProcess(stages, TABLES, 1 << 22, 1 << 24);

      assertThat(sorted(lines.stream().map(InProcess::cells).toList())).isEqualTo(expected);
      assertThat(engine.inOneProcess(stages, TABLES, 100_000, 40_000)).isEqualTo(lines);
      assertThat(engine.asManyTasks(stages, TABLES, 100_001, 40_000, DICE)).isEqualTo(lines);
    }
  }

  private static List<String> sorted(List<List<String>> rows) {
    return rows.stream().map(String::valueOf).sorted().toList();
  }
}
