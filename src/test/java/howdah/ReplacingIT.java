package howdah;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.UserFolder;
import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.permission.AclEntry;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Results divided among partitions, and results that take the place of a user's folders. */
class ReplacingIT {
  private static final String DAYS = "dt,v\n2024-01-02,1\n2024-01-01,2\n2024-01-02,3\n";

  private final Client api = Replica.shared().client();
  @AutoClose private final UserFolder folder = new UserFolder(Sandbox.shared());

  private Client.Reply send(JsonNode input, String engine, String output) {
    ObjectNode request = Client.request("select", input, engine, "{}");
    request.set(
        "output", ((ObjectNode) Client.parse("{" + output + "}")).put("path", folder.path + "/t"));
    return api.post("jobs", request.toString());
  }

  private JsonNode publish(String csv, String output) {
    return api.finish(send(api.csv(csv), "auto", output).expect(200, 202).json());
  }

  private String rows() {
    return api.preview(folder.dataset(api, "/t", "")).toString();
  }

  private static void assertFails(JsonNode job, String code, String detail) {
    assertThat(job.at("/error/code").asText()).as(job.toString()).isEqualTo(code);
    assertThat(job.at("/error/detail").asText()).contains(detail);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "csv"})
  void eachValueGetsAFolderWhoseFilesLackItsColumn(String format) throws IOException {
    api.succeed(publish(DAYS, "partitionBy: ['DT'], format: '" + format + "'"));

    assertThat(folder.list("t")).containsExactly("dt=2024-01-01", "dt=2024-01-02");
    assertThat(String.join(" ", folder.list("t/dt=2024-01-02")))
        .matches("_SUCCESS part-00000-\\w+\\." + format);
    assertThat(Client.schema(folder.dataset(api, "/t/dt=2024-01-02", ""))).isEqualTo("v:integer");
    assertThat(rows()).isEqualTo("[[2, 2024-01-01], [1, 2024-01-02], [3, 2024-01-02]]");
  }

  @Test
  void valuesStayTextInTheNamesOfFolders() throws IOException {
    api.succeed(
        publish("k,at,v\n../a=b:%41*,2024-01-31T09:05:00,1\n,,2\n", "partitionBy: ['k', 'at']"));

    assertThat(folder.list("t/k=..%2Fa%3Db%3A%2541%2A"))
        .containsExactly("at=2024-01-31 09%3A05%3A00");
    assertThat(rows()).isEqualTo("[[1, ../a=b:%41*, 2024-01-31T09:05:00], [2, null, null]]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " a", "__HIVE_DEFAULT_PARTITION__"})
  void aValueThatWouldBeReadBackAsAnotherIsRefused(String value) {
    JsonNode input =
        api.upload(
            "name=a.ndjson", "{\"k\": \"b\", \"v\": 1}\n{\"k\": \"" + value + "\", \"v\": 1}");

    assertFails(
        api.finish(send(input, "auto", "partitionBy: ['k']").json()),
        "UNWRITABLE_VALUE",
        "cannot name a folder");
  }

  @Test
  void aBackfillReplacesOnlyThePartitionsThatItHasAndOnlyIfAsked() {
    api.succeed(publish(DAYS, "partitionBy: ['dt']"));
    String before = rows();
    String mended = "dt,v\n2023-12-31,8\n2024-01-02,9\n";

    assertFails(publish(mended, "partitionBy: ['dt']"), "PATH_EXISTS", "dt=2024-01-02");
    assertThat(rows()).isEqualTo(before);

    api.succeed(publish(mended, "partitionBy: ['dt'], mode: 'replace'"));
    assertThat(rows()).isEqualTo("[[8, 2023-12-31], [2, 2024-01-01], [9, 2024-01-02]]");
  }

  @Test
  void aColumnChangesItsTypeOnlyInAllPartitionsAtOnce() {
    api.succeed(publish(DAYS, "partitionBy: ['dt']"));

    assertFails(
        publish("dt,v\n2024-01-02,x\n", "partitionBy: ['dt'], mode: 'replace'"),
        "UNWRITABLE_VALUE",
        "dt=2024-01-01");
    api.succeed(
        publish("dt,v\n2024-01-01,x\n2024-01-02,y\n", "partitionBy: ['dt'], mode: 'replace'"));

    assertThat(rows()).isEqualTo("[[x, 2024-01-01], [y, 2024-01-02]]");
  }

  @Test
  void aReplacedFolderIsKeptAside() throws IOException {
    folder.put("t/old.csv", "n\n1\n");

    api.succeed(publish("n\n2\n", "mode: 'replace'"));

    assertThat(rows()).isEqualTo("[[2]]");
    assertThat(folder.hdfs.globStatus(folder.at("_howdah-*/t/old.csv"))).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "t/below/a.csv | has the folder 'below'",
        "t/_temporary/a | has the folder '_temporary'",
        "t/report.docx | not named as a file of data",
        "t/a.csv._COPYING_ | still being written",
        "t/.hoodie_partition_metadata | Hudi",
        "_delta_log/0.json | Delta Lake",
        "t | not a folder"
      })
  void whateverIsInDoubtIsNotReplaced(String file, String reason) throws IOException {
    folder.put(file, "x");

    send(api.csv(DAYS), "auto", "mode: 'replace'").isProblem(409, "PATH_EXISTS", reason);

    assertThat(folder.hdfs.exists(folder.at(file))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "t/month=01/a.csv",
        "t/MONTH=1/a.csv",
        "t/day=1/a.csv",
        "t/part-00000",
        "t/orders.parquet",
        "t/month=2/day=1/a.csv"
      })
  void partitionsAreNotPutBesideFilesThatMayHaveTheSameRows(String file) throws IOException {
    folder.put(file, "v\n1\n");

    assertFails(
        publish("month,v\n1,2\n", "partitionBy: ['month'], mode: 'replace'"),
        "PATH_EXISTS",
        "one table");

    assertThat(folder.list("t")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "partitionBy: ['day'] | no column 'day'",
        "partitionBy: ['dt', 'DT'] | two levels",
        "partitionBy: ['dt', 'v'] | a column of their own",
        "mode: 'append' | only a table",
        "table: 't' | either a path or a table"
      })
  void anOutputThatCannotBeIsRefused(String output, String detail) {
    send(api.csv(DAYS), "auto", output).isProblem(422, "INVALID_PARAMETER", detail);
  }

  @Test
  void tooManyPartitionsAreRefusedBeforeAnyIsWritten() throws IOException {
    String csv =
        IntStream.rangeClosed(0, 10_000)
            .mapToObj(n -> n + ",1")
            .collect(joining("\n", "k,v\n", ""));

    assertFails(publish(csv, "partitionBy: ['k']"), "LIMIT_EXCEEDED", "10000 partitions");

    assertThat(folder.hdfs.globStatus(folder.at("t/{k=*,*/k=*}"))).isEmpty();
  }

  @Test
  void whileJobsReplaceOneFolderAtOnceEveryListingHasTheRowsOfOneOfThem() {
    IntFunction<String> csv =
        n -> IntStream.range(0, 5).mapToObj(k -> k + "," + n).collect(joining("\n", "k,v\n", ""));
    String output = "partitionBy: ['k'], mode: 'replace', format: 'csv'";
    api.succeed(publish(csv.apply(0), output));
    String table = api.newName();
    api.putTable(table, "{path: '" + folder.path + "/t'}").expect(201);

    List<JsonNode> jobs =
        IntStream.rangeClosed(1, 6).mapToObj(n -> api.csv(csv.apply(n))).toList().stream()
            .map(input -> send(input, "auto", output).json())
            .toList();

    do {
      assertThat(api.answer("select count(*), count(distinct v) from " + table))
          .containsExactly("5,1");
    } while (!jobs.stream().allMatch(job -> api.refresh(job).get("done").asBoolean()));
    jobs.forEach(api::succeed);
  }

  @Test
  void aPartitionIsNotMovedIntoAFolderThatWouldHaveGivenItOtherAccess() throws IOException {
    folder.hdfs.mkdirs(folder.at("t/k=a"));
    folder.hdfs.modifyAclEntries(
        folder.at("t/k=a"), AclEntry.parseAclSpec("default:other::---", true));

    assertFails(
        publish("k,dt,v\na,1,1\n", "partitionBy: ['k', 'dt']"), "PATH_NOT_ALLOWED", "default ACL");
  }
}
