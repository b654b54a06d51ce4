package howdah;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.engine.expression.InvalidValueException;
import howdah.engine.pass.Count;
import howdah.engine.value.RowTooLongException;
import howdah.engine.value.Type;
import howdah.jobtype.plan.Input;
import howdah.storage.Column;
import howdah.task.InProcess;
import howdah.testing.Client;
import howdah.testing.Plans;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Work that could grow faster than its job is counted, or must end in a limit's error. */
class CostsTest {
  private static final List<Column> NUMBERS = List.of(Column.of("id", Type.INTEGER));
  private static final List<Column> STRINGS = List.of(Column.of("s", Type.STRING));

  private static List<String> run(
      InProcess engine, List<Column> columns, String rows, String statement)
      throws IOException, InterruptedException {
    JsonNode params = Client.JSON.createObjectNode().put("query", statement);
    Input input = new Input("ds_1", columns, rows.lines().count());
    return engine.inOneProcess(
        Plans.of("sql", params, List.of(input)).stages(), List.of(rows), 1 << 24, 1 << 24);
  }

  private static String upTo(int count) {
    return IntStream.range(0, count).mapToObj(n -> n + "\n").collect(joining());
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.id = b.id or a.id = b.id + 1", "a.id in (b.id, b.id + 1)"})
  void aJoinOnAnyOfSeveralKeysFormsOnlyThePairsThatHaveOne(String on)
      throws IOException, InterruptedException {
    try (InProcess engine = new InProcess(any -> NUMBERS)) {
      assertThat(
              run(
                  engine,
                  NUMBERS,
                  upTo(10_000),
                  "select count(*) from input a join input b on " + on))
          .containsExactly("19999");
      assertThat(engine.count(Count.JOINED)).isEqualTo(19_999);
    }
  }

  @Test
  void aSubqueryIsComputedOnlyForTheKeysThatAreAskedFor() throws IOException, InterruptedException {
    try (InProcess engine = new InProcess(any -> NUMBERS)) {
      String statement =
          "select (select count(*) from input b where b.id = a.id) from input a where a.id = 7";

      assertThat(run(engine, NUMBERS, upTo(100_000), statement)).containsExactly("1");
      assertThat(
              engine
                  .counter(TaskCounter.class.getName(), TaskCounter.MAP_OUTPUT_RECORDS.name())
                  .getValue())
          .isLessThan(10);
    }
  }

  @Test
  void aggregatesThatTogetherAreFarOverTheLimitOnARowAreRefused() throws IOException {
    String maxima =
        IntStream.range(0, 10)
            .mapToObj(i -> "length(max(s || '" + i + "'))")
            .collect(joining(", "));

    try (InProcess engine = new InProcess(any -> STRINGS)) {
      assertThatThrownBy(
              () ->
                  run(
                      engine,
                      STRINGS,
                      "x".repeat(1_000_000) + "\n",
                      "select " + maxima + " from input"))
          .isInstanceOf(RowTooLongException.class)
          .hasMessageContaining("over the limit");
    }
  }

  @Test
  void aSearchThatReadsItsTextAgainForEachMatchIsEnded() throws IOException, InterruptedException {
    String rows = "a".repeat(100_000) + "\n";

    try (InProcess engine = new InProcess(any -> STRINGS)) {
      assertThat(
              run(
                  engine,
                  STRINGS,
                  rows,
                  "select length(regexp_replace(s, 'b|a', 'cc', 'g')) from input"))
          .containsExactly("200000");
      assertThatThrownBy(
              () ->
                  run(
                      engine,
                      STRINGS,
                      rows,
                      "select regexp_replace(s, 'a*b|a', '', 'g') from input"))
          .isInstanceOf(InvalidValueException.class)
          .hasMessageContaining("over the limit of 64 times");
    }
  }

  @Test
  void aSlidingSumFetchesEachBlockOnlyAFewTimes() throws IOException, InterruptedException {
    try (InProcess engine = new InProcess(any -> NUMBERS)) {
      assertThat(
              run(
                  engine,
                  NUMBERS,
                  upTo(50_000),
                  "select max(s) from (select sum(id) over (order by id rows 9999 preceding) s from input) t"))
          .containsExactly("449995000");
      assertThat(engine.reports).isLessThan(1000);
    }
  }
}
