package howdah.task;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.engine.pass.Count;
import howdah.engine.pass.Stage;
import howdah.engine.value.Type;
import howdah.format.row.Row;
import howdah.format.row.RowChecksum;
import howdah.jobtype.plan.Input;
import howdah.storage.Column;
import howdah.testing.Client;
import howdah.testing.Dice;
import howdah.testing.Plans;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import org.apache.hadoop.mapreduce.TaskCounter;

class PlanRunnerTest {
  private static final Input TABLE =
      new Input(
          "ds_1", Stream.of("k", "a", "b").map(name -> Column.of(name, Type.INTEGER)).toList());

  private final InProcess host = new InProcess(any -> TABLE.columns());

  PlanRunnerTest() throws IOException {}

  @AfterProperty
  void deleteFiles() {
    host.close();
  }

  private static List<Stage> plan(String type, JsonNode params) {
    return Plans.of(type, params, Collections.nCopies(type.equals("select") ? 1 : 2, TABLE))
        .stages();
  }

  /** Few values, so that keys and whole rows repeat. */
  private static String rows(Dice dice) {
    Supplier<String> cell = () -> dice.oneIn(8) ? "\\N" : String.valueOf(dice.below(4) - 1);
    return String.join("", dice.some(0, 40, () -> String.join("\t", dice.some(3, 3, cell)) + "\n"));
  }

  @Property(seed = "1", tries = 150)
  void aJoinWithALimitGivesTheFirstRowsOfTheSameJoinWithout(@ForAll Random random)
      throws IOException, InterruptedException {
    Dice dice = new Dice(random);
    List<String> tables = List.of(rows(dice), rows(dice));
    Supplier<String> term = () -> dice.pick("k", "a", "b", "a_2", "b_2", "a + b_2");
    ObjectNode params =
        Client.JSON.createObjectNode().put("with", "ds_1").put("kind", dice.pick("inner", "left"));
    params.putArray("on").add("k");
    dice.some(1, 4, term).stream().distinct().forEach(params.putArray("columns")::add);
    if (dice.oneIn(2)) {
      dice.some(1, 2, () -> term.get() + dice.pick("", " desc"))
          .forEach(params.putArray("orderBy")::add);
    }
    if (dice.oneIn(2)) {
      params.put("where", dice.pick("a > a_2", "b = 1", "b_2 <> 0"));
    }
    int limit = dice.below(60);

    List<String> all = host.inOneProcess(plan("join", params), tables, 1000, 1 << 20);
    List<String> first =
        host.inOneProcess(
            plan("join", params.put("limit", limit)),
            tables,
            20 + dice.below(200),
            1L << (6 + dice.below(8)));

    assertThat(first).as(params.toString()).isEqualTo(all.stream().limit(limit).toList());
  }

  @Example
  void aJoinIsDoneInMemoryExactlyWhenItsSecondSideTurnsOutToFit()
      throws IOException, InterruptedException {
    List<String> tables = List.of("1\t0\t0\n".repeat(30), "1\t7\t0\n" + "1\t1\t1\n".repeat(5000));
    String params =
        "{tables: {t: 'ds_1'}, query: 'select sum(t.a) from input join t using (k) where t.b = %d'}";

    assertThat(
            host.inOneProcess(
                plan("sql", Client.parse(params.formatted(0))), tables, 1 << 20, 1 << 16))
        .containsExactly("210");
    assertThat(shuffledRecords()).as("only the one partial sum").isOne();
    assertThat(
            host.inOneProcess(
                plan("sql", Client.parse(params.formatted(1))), tables, 1 << 20, 1 << 16))
        .containsExactly("150000");
    assertThat(shuffledRecords()).as("the rows of both sides").isEqualTo(5030);
  }

  private long shuffledRecords() {
    return host.counter(TaskCounter.class.getName(), TaskCounter.MAP_OUTPUT_RECORDS.name())
        .getValue();
  }

  @Property(seed = "2", tries = 30)
  void theChecksumOfATableOfTextIsTheSameReadInAnySplits(@ForAll Random random)
      throws IOException, InterruptedException {
    Dice dice = new Dice(random);
    String table = rows(dice);
    RowChecksum written = new RowChecksum();
    Row row = new Row();
    for (int at = 0; at < table.length(); at = row.end()) {
      written.add(row.parse(table.getBytes(UTF_8), at), row.end());
    }

    host.inOneProcess(
        plan("select", Client.parse("{orderBy: ['a']}")),
        List.of(table),
        1 + 4L * dice.below(12),
        1 << 20);

    assertThat(host.counter(Count.INTERNAL, Count.read(0)).getValue()).isEqualTo(written.value());
  }
}
