package howdah;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Dice;
import howdah.testing.DuckDb;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.UserFolder;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What one query publishes on different days reads as one table. */
class PartitionTypesIT {
  private final Client api = Replica.shared().client();
  @AutoClose private final UserFolder folder = new UserFolder(Sandbox.shared());
  @TempDir Path local;

  private ObjectNode request(String partition, String query, String... declared) {
    ObjectNode request = Client.JSON.createObjectNode().put("type", "sql");
    request.putObject("params").put("query", query);
    Stream.of(declared)
        .forEach(
            request
                    .putObject("output")
                    .put("path", folder.path + "/" + partition)
                    .putArray("columns")
                ::add);
    return request;
  }

  private void publish(String partition, String query, String... declared) {
    api.succeed(api.submit(request(partition, query, declared)));
  }

  private String refusal(String partition, String query, String... declared) throws IOException {
    JsonNode error = api.finish(api.submit(request(partition, query, declared))).get("error");
    assertThat(error.path("code").asText()).as(error::toString).isEqualTo("UNWRITABLE_VALUE");
    assertThat(folder.hdfs.exists(folder.at(partition))).isFalse();
    return error.get("detail").asText();
  }

  /** A glob of local copies of the table's files. */
  private String files() throws IOException {
    Path copy = local.resolve(UUID.randomUUID().toString());
    folder.hdfs.copyToLocalFile(
        false, folder.at(""), new org.apache.hadoop.fs.Path(copy.toUri()), true);
    return "'" + copy + "/**/*.parquet'";
  }

  /** Each column that some file has, with each way in which it is stored. */
  private List<String> storedTypes() throws IOException {
    return DuckDb.run(
            "select distinct concat_ws(' ', name, type, precision || ',' || scale) from parquet_schema("
                + files()
                + ") where type is not null order by 1")
        .stream()
        .map(row -> row.get(0))
        .toList();
  }

  private String rows() {
    return api.preview(folder.dataset(api, "", "")).toString();
  }

  @Test
  void aTypeIsTheDeclaredOneThenTheCastsThenTheUsualOne() throws IOException {
    String query =
        "select a, b, c, d, x / 3 as e, x / 3 as f, x / 3 as g from (select x, cast(x as decimal(5,1)) a, cast(x as decimal(9,2)) b, x c, x d from (values (%s)) t (x)) u";
    for (String x : List.of("1.5", "100.25")) {
      publish(
          "dt=" + x.length(),
          query.formatted(x),
          "a:decimal(18,3)",
          "D:double",
          "f:decimal(6,2)",
          "g:integer");
    }

    assertThat(storedTypes())
        .containsExactly(
            "a FIXED_LEN_BYTE_ARRAY 18,3",
            "b FIXED_LEN_BYTE_ARRAY 9,2",
            "c FIXED_LEN_BYTE_ARRAY 38,18",
            "d DOUBLE",
            "e FIXED_LEN_BYTE_ARRAY 38,18",
            "f FIXED_LEN_BYTE_ARRAY 6,2",
            "g INT64");
    assertThat(rows())
        .isEqualTo(
            "[[1.5, 1.5, 1.5, 1.5, 0.5, 0.5, 1, 3], [100.3, 100.25, 100.25, 100.25, 33.416666666666666667, 33.42, 33, 6]]");
  }

  @Test
  void aPartitionTakesItsNeighboursTypesAtAnyDepth() throws IOException {
    folder.put(
        "y=2023/m=12/a.parquet",
        DuckDb.parquet(
            "select 1::int as n, 1.25::decimal(9,2) as total, 0.5::double as share, timestamp_ms '2023-12-31 10:00' as seen, 7 as note"));

    publish(
        "y=2024/m=01",
        "select 2 as n, 5 as total, 1 / 3 as share, timestamp '2024-01-01 10:00' as seen, null as note");

    assertThat(
            DuckDb.run(
                "select count(distinct (name, duckdb_type)) from parquet_schema("
                    + files()
                    + ") where type is not null"))
        .containsExactly(List.of("5"));
    assertThat(rows()).endsWith("[2, 5, 0.3333333333333333, 2024-01-01T10:00:00, null, 2024, 1]]");
    assertThat(refusal("y=2024/m=02", "select 1.125 as total"))
        .contains("1.125 does not fit decimal(9,2)", "output.columns");
    assertThat(refusal("y=2024/m=02", "select 1 / 3 as n")).contains("does not fit int32");
    assertThat(refusal("y=2024/m=02", "select * from (values (1000000000), (3000000000)) t (n)"))
        .contains("3000000000 does not fit int32");
    assertThat(refusal("y=2024/m=02", "select 'x' as total"))
        .contains("string here, but decimal(9,2) in", "m=01");
    assertThat(refusal("y=2024/m=02", "select 1 as total", "total:decimal(9,3)"))
        .contains("decimal(9,3) here");
  }

  @Test
  void partitionsThatAlreadyDisagreeAreNamed() throws IOException {
    folder
        .put("dt=1/a.parquet", DuckDb.parquet("select 1.5::decimal(18,1) as total"))
        .put("dt=2/a.parquet", DuckDb.parquet("select 1.25::decimal(18,2) as total"));

    assertThat(refusal("dt=3", "select 1 as total"))
        .contains("decimal(18,2) in", "dt=2", "decimal(18,1) in", "dt=1");
  }

  @Test
  void aQuotientIsNotRoundedToAWholeNumberForItsNeighbours() throws IOException {
    publish("dt=1", "select 3 as mean", "mean:decimal(18,0)");

    assertThat(refusal("dt=2", "select 5 / 4 as mean")).contains("1.25");
  }

  @Test
  void aColumnWithValuesInASmallerFileOnlyBindsLaterDays() throws IOException {
    folder
        .put(
            "dt=1/a.parquet",
            DuckDb.parquet("select i, null::decimal(9,4) as off from range(1000) t(i)"))
        .put("dt=1/b.parquet", DuckDb.parquet("select 1::bigint as i, 1.5::decimal(9,4) as off"));

    assertThat(refusal("dt=2", "select 1 as i, 2.5 as off", "off:decimal(10,2)"))
        .contains("decimal(9,4)");
  }

  @Test
  void aColumnWithNoValuesBindsNoLaterDay() {
    publish("dt=1", "select 1 as n, null as note");
    publish("dt=2", "select 2 as n, 7 as note");

    assertThat(rows()).isEqualTo("[[1, null, 1], [2, 7, 2]]");
  }

  @Test
  void int96IsDeclaredOrTakenFromANeighbourAndKeepsItsMeaning() throws IOException {
    String query =
        "select timestamp '0001-01-01 10:00:00.000000001' as local, timestamptz '2024-01-01 10:00+02' as instant";
    publish("dt=1", query, "local:int96", "instant:int96");
    publish("dt=2", query);

    assertThat(storedTypes()).containsExactly("instant INT96", "local INT96");
    assertThat(rows())
        .isEqualTo(
            "[[0001-01-01T10:00:00.000000001, 2024-01-01T08:00:00Z, 1], [0001-01-01T10:00:00.000000001, 2024-01-01T08:00:00Z, 2]]");
  }

  @Test
  void theFilesLeaveOutAColumnThatTheFolderGivesWithTheSameValue() throws IOException {
    publish("dt=2024-01-31/h=09", "select date '2024-01-31' as dt, 1 as n, 9 as H");

    assertThat(storedTypes()).containsExactly("n INT64");
    assertThat(rows()).isEqualTo("[[1, 2024-01-31, 9]]");
    assertThat(refusal("dt=2024-02-01/h=09", "select date '2024-01-31' as dt, 1 as n"))
        .contains("'dt'", "2024-01-31", "another name");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "totl:double|Did you mean",
        "total|is not name:type",
        "total:decimal(39,2)|at most 38",
        "total:date|cannot be written as date"
      })
  void aDeclarationThatCannotHoldIsRefusedAtOnce(String declared, String mention) {
    api.post("jobs", request("dt=1", "select 1 as total", declared).toString())
        .isProblem(422, "INVALID_PARAMETER", "output.columns", mention);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void randomDaysReadAsOneTableInDuckDb(int seed) throws IOException {
    Dice dice = new Dice(new Random(seed));
    List<Supplier<String>> kinds = dice.some(2, 5, () -> randomColumn(dice));
    String header =
        IntStream.range(0, kinds.size()).mapToObj(i -> ",c" + i).collect(joining("", "id", "\n"));
    List<List<String>> expected = new ArrayList<>();
    for (int day = 0; day < 6; day++) {
      // The first day has values in every column, since nothing else could tell their types.
      boolean first = day == 0;
      List<Boolean> empty = kinds.stream().map(any -> !first && dice.below(3) == 0).toList();
      StringBuilder csv = new StringBuilder(header);
      for (int rows = first ? 3 : dice.below(4); rows > 0; rows--) {
        List<String> row = new ArrayList<>(List.of("" + expected.size()));
        IntStream.range(0, kinds.size())
            .forEach(i -> row.add(empty.get(i) ? null : kinds.get(i).get()));
        csv.append(
            row.stream().map(cell -> Objects.toString(cell, "")).collect(joining(",", "", "\n")));
        row.replaceAll(
            cell ->
                cell != null && cell.matches("-?[\\d.]+")
                    ? Dice.plain(new BigDecimal(cell))
                    : cell);
        row.add("" + (9 - day));
        expected.add(row);
      }
      // Each day sorts before the last, so that a reader starts from a day of any kind.
      api.succeed(
          api.submit(
              request("dt=" + (9 - day), "select * from input")
                  .put(
                      "input", Client.id(api.upload("name=day.csv&header=true", csv.toString())))));
    }

    assertThat(DuckDb.run("from read_parquet(" + files() + ") order by id")).isEqualTo(expected);
    assertThat(api.preview(folder.dataset(api, "", "")))
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  private static Supplier<String> randomColumn(Dice dice) {
    return dice.pick(
        List.<Supplier<String>>of(
            () -> "" + (dice.below(2_000_000) - 1_000_000),
            () ->
                BigDecimal.valueOf(
                        dice.below(2_000_000) - 1_000_000, dice.pick(List.of(1, 2, 4, 9)))
                    .toPlainString(),
            () -> LocalDate.ofEpochDay(dice.below(40_000) - 10_000).toString(),
            () ->
                DuckDb.spell(
                    LocalDateTime.ofEpochSecond(
                        dice.below(2_000_000_000), 1000 * dice.below(1_000_000), ZoneOffset.UTC)),
            () -> dice.pick("true", "false"),
            () -> dice.pick("tea", "Köln", "jam")));
  }
}
