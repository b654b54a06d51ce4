package howdah.clusters;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Docs;
import howdah.testing.DuckDb;
import howdah.testing.Hive;
import howdah.testing.Hive.Format;
import howdah.testing.IcebergTable;
import howdah.testing.OrcFiles;
import howdah.testing.Packed;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.Shell;
import howdah.testing.UserFolder;
import io.trino.hive.thrift.metastore.Table;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.apache.orc.CompressionKind;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tables of Hive 4's metastore, read and published. {@link KerberosIT} has Hive 3's. */
@Tag("clusters")
class MetastoreIT {
  @AutoClose
  private static final Sandbox SANDBOX =
      new Sandbox(Sandbox.emptyFolder("metastore"), "--metastore");

  private final Client api = SANDBOX.client();
  private final String name = api.newName();
  @AutoClose private final UserFolder folder = new UserFolder(SANDBOX);
  @AutoClose private final Hive hive = new Hive(SANDBOX);

  private Table define(Format format, String columns, String keys) {
    return Hive.define(name, folder.path + "/t", format, columns, keys);
  }

  private Client.Reply follow() {
    return api.putTable(name, "{hive: 'Default." + name + "'}");
  }

  private List<String> ask(String query) {
    return api.answer(query.formatted(name));
  }

  private Client.Reply send(String csv, String output) {
    ObjectNode request = Client.request("select", api.csv(csv), "auto", "{}");
    request.set("output", ((ObjectNode) Client.parse("{" + output + "}")).put("hive", name));
    return api.post("jobs", request.toString());
  }

  private JsonNode publish(String csv, String output) {
    return api.finish(send(csv, output).expect(200, 202).json());
  }

  @Test
  void eachPartitionHasItsOwnPlaceAndFormat() throws IOException, TException {
    Table table = hive.create(define(Format.TEXT, "n bigint; s string", "dt string"));
    folder
        .put("t/dt=01/000000_0", "7,007\nx,\\N\n".replace(',', '\1'))
        .put("t/dt=dropped/000000_0", "9\n")
        .put("elsewhere/a", DuckDb.parquet("select 'p' as S, 8 as n, 1 as other"))
        .put("orc/a", OrcFiles.numbers(1, CompressionKind.ZLIB));
    hive.addPartition(table, "01", folder.path + "/t/dt=01", Format.TEXT);
    hive.addPartition(table, "a/b", folder.path + "/elsewhere", Format.PARQUET);
    hive.addPartition(table, "__HIVE_DEFAULT_PARTITION__", folder.path + "/orc", Format.ORC);

    JsonNode followed = follow().expect(201).json();
    assertThat(Client.schema(followed)).isEqualTo("n:integer s:string dt:string");
    assertThat(followed.get("rowCount").asInt()).isEqualTo(103);
    assertThat(ask("select * from %s where dt is not null or n = 99"))
        .containsExactlyInAnyOrder("7,007,01", "null,null,01", "8,p,a/b", "99,v99,null");
    folder.put("t/dt=01/000000_0_copy_1", "5\n");
    assertThat(ask("select sum(n) from %s where dt = '01'")).containsExactly("12");
    Client other = new Client(api.url(), SANDBOX.environment().get("HOWDAH_OTHER_KEY"));
    assertThat(other.putTable(name, "{hive: '" + name + "'}").expect(403).text())
        .doesNotContain(folder.path);
  }

  @Test
  void textIsReadByItsTablesProperties() throws IOException, TException {
    Table table =
        define(
            Format.TEXT,
            "tags array<string>; at struct<x:int,y:date>; m map<string,decimal(4,1)>; code char(3)",
            "");
    table
        .getSd()
        .getSerdeInfo()
        .setParameters(
            Map.of(
                "field.delim",
                ",",
                "collection.delim",
                "|",
                "mapkey.delim",
                ":",
                "escape.delim",
                "\\"));
    table.putToParameters("skip.header.line.count", "1");
    hive.create(table);
    folder.put(
        "t/a.gz", Packed.gzip("title\na\\,b|c,1|2024-01-31,k:1.25,abcd\n,\\N\n".getBytes(UTF_8)));

    follow().expect(201);
    assertThat(ask("select * from %s"))
        .containsExactly("[\"a,b\",\"c\"],1,2024-01-31,{\"k\":1.3},abc", "[],null,null,null,null");
  }

  @Test
  void aJobNeedsOnlyThePartitionsThatItReads() throws IOException, TException {
    Table table = hive.create(define(Format.TEXT, "n int", "dt date"));
    folder.put("a/0", "1\n");
    hive.addPartition(table, "2024-01-30", folder.path + "/a", Format.TEXT);
    hive.addPartition(table, "2024-01-31", "/ungranted/" + name, Format.TEXT);

    assertThat(follow().expect(201).json().at("/error/code").asText())
        .isEqualTo("PATH_NOT_ALLOWED");
    ObjectNode yesterday =
        Client.statement("select n from " + name + " where dt = current_date - 1");
    assertThat(api.lines(api.submit(yesterday.put("asOf", "2024-01-31")))).containsExactly("1");
    api.post("jobs", yesterday.put("asOf", "2024-02-01").toString())
        .isProblem(403, "PATH_NOT_ALLOWED");
  }

  @Test
  void whatIsNotReadIsNamed() throws TException {
    follow().isProblem(404, "NOT_FOUND", name);
    hive.create(define(Format.CSV, "n int", ""));
    follow().isProblem(422, "INVALID_PARAMETER", "OpenCSVSerde");
    hive.create(
        Hive.define(name + "_union", folder.path, Format.ORC, "n uniontype<int,string>", ""));
    api.putTable(name, "{hive: '" + name + "_union'}")
        .isProblem(422, "UNREADABLE_FILE", "uniontype");

    Table raw = Hive.define(name + "_raw", folder.path, Format.TEXT, "b binary", "");
    raw.putToParameters("hive.serialization.decode.binary.as.base64", "false");
    hive.create(raw);
    api.putTable(name, "{hive: '" + name + "_raw'}").isProblem(422, "INVALID_PARAMETER", "base64");

    Table view = Hive.define(name + "_view", null, Format.TEXT, "n int", "");
    view.setTableType("VIRTUAL_VIEW");
    view.unsetParameters();
    hive.create(view);
    api.putTable(name, "{hive: '" + name + "_view'}")
        .isProblem(422, "INVALID_PARAMETER", "is a view");
  }

  @Test
  void anIcebergTableIsAtTheSnapshotThatTheMetastoreNames() throws IOException, TException {
    IcebergTable lake =
        new IcebergTable(
            folder,
            new Schema(Types.NestedField.optional(1, "n", Types.IntegerType.get())),
            PartitionSpec.unpartitioned(),
            2);
    lake.append(lake.file("select 1 as n", "{n: 1}"));
    lake.append(lake.file("select 2 as n", "{n: 1}"));
    Table table = Hive.define(name, folder.path, Format.TEXT, "n int", "");
    table.putToParameters("table_type", "ICEBERG");
    table.putToParameters(
        "metadata_location", lake.table.location() + "/metadata/v2.metadata.json");
    hive.create(table);

    follow().expect(201);
    assertThat(ask("select n from %s")).containsExactly("1");
    send("n\n3\n", "mode: 'replace'").isProblem(422, "INVALID_PARAMETER", "Iceberg");
  }

  @Test
  void aResultIsWrittenInTheTablesTypesAndRegistered() throws IOException, TException {
    Table table =
        hive.create(
            define(
                Format.PARQUET,
                "v decimal(9,2); n smallint; at timestamp; code varchar(2); unset int",
                "dt date"));
    hive.addPartition(table, "2024-01-02", folder.path + "/t/dt=2024-01-02", Format.PARQUET);
    api.succeed(
        publish(
            "DT,v,n,at,code\n2024-01-01,1,1,2024-01-01 09:00:00,é\n2024-01-02,2.5,2,,ab\n", ""));
    assertThat(hive.partitionsOf(name)).containsExactly("dt=2024-01-01", "dt=2024-01-02");
    assertThat(hive.partition(name, "dt=2024-01-02").getParameters()).doesNotContainKey("numRows");

    assertThat(publish("dt,v\n2024-01-02,20.25\n", "").at("/error/code").asText())
        .isEqualTo("PATH_EXISTS");
    api.succeed(publish("dt,v\n2024-01-02,20.25\n", "partitionBy: ['dt'], mode: 'replace'"));
    follow().expect(201);
    assertThat(ask("select * from %s"))
        .containsExactly(
            "1,1,2024-01-01T09:00:00,é,null,2024-01-01", "20.25,null,null,null,null,2024-01-02");
  }

  @Test
  void aResultThatDoesNotFitChangesNothing() throws IOException, TException {
    Table table = hive.create(define(Format.PARQUET, "n tinyint; code varchar(2)", "k tinyint"));
    hive.addPartition(table, "01", folder.path + "/elsewhere", Format.PARQUET);

    send("k,nn\n2,1\n", "").isProblem(422, "INVALID_PARAMETER", "no column");
    send("k,n\n2,x\n", "").isProblem(422, "INVALID_PARAMETER", "tinyint");
    send("k,n\n2,1\n", "partitionBy: ['n']")
        .isProblem(422, "INVALID_PARAMETER", "partitioned by k");
    send("k,n\n2,1\n", "path: '" + folder.path + "/other'")
        .isProblem(422, "INVALID_PARAMETER", "lies in");
    Map.of(
            "k,n\n2,128\n",
            "does not fit",
            "k,code\n2,abc\n",
            "varchar(2)",
            "k,n\n2,1\n128,1\n",
            "k=128",
            "k,n\n1,1\n2,1\n",
            "another folder")
        .forEach(
            (csv, problem) ->
                assertThat(publish(csv, "mode: 'replace'").at("/error/detail").asText())
                    .contains(problem));
    assertThat(hive.partitionsOf(name)).hasSize(1);
    assertThat(folder.list("t")).noneMatch(each -> each.startsWith("k="));
  }

  @Test
  void theFolderOfARenamedPartitionIsNotReplaced() throws IOException, TException {
    Table table = hive.create(define(Format.PARQUET, "n int", "k string"));
    folder
        .put("t/k=a/0.parquet", DuckDb.parquet("select 1 as n"))
        .put("t/k=dropped/0.parquet", DuckDb.parquet("select 2 as n"));
    hive.addPartition(table, "b", folder.path + "/t/k=a", Format.PARQUET);

    assertThat(publish("k,n\na,3\n", "mode: 'replace'").at("/error/detail").asText())
        .contains("the folder of another partition");
    api.succeed(publish("k,n\ndropped,4\n", "mode: 'replace'"));
    follow().expect(201);
    assertThat(ask("select k, n from %s order by k")).containsExactly("b,1", "dropped,4");
  }

  @Test
  void aReplacedPartitionGetsTheTablesNewColumns() throws TException {
    hive.create(define(Format.PARQUET, "n int", "k string"));
    api.succeed(publish("k,n\na,1\n", ""));
    hive.alter(define(Format.PARQUET, "n bigint; added int", "k string"));
    api.succeed(publish("k,n,added\na,2,3\n", "mode: 'replace'"));

    assertThat(hive.partition(name, "k=a").getSd().getCols())
        .isEqualTo(hive.table(name).getSd().getCols())
        .hasSize(2);
  }

  @Test
  void aPublicationEndsIfTheMetastoreCannotReachHdfsByHowdahsNameForIt() throws IOException {
    java.nio.file.Path configuration =
        SANDBOX.configurationWith(
            "nameservice",
            Map.of(
                "fs.defaultFS", "hdfs://own.invalid",
                "dfs.nameservices", "own.invalid",
                "dfs.ha.namenodes.own.invalid", "a",
                "dfs.namenode.rpc-address.own.invalid.a", folder.hdfs.getUri().getAuthority(),
                "dfs.client.failover.proxy.provider.own.invalid",
                    "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider"));
    try (Replica other =
        new Replica(SANDBOX, "nameservice", "HADOOP_CONF_DIR=" + configuration).ready()) {
      Client client = other.client();
      ObjectNode request = Client.request("select", client.csv("n\n1\n"), "auto", "{}");
      request.putObject("output").put("hive", name).put("path", folder.path + "/t");

      assertThat(client.finish(client.submit(request)).at("/error/detail").asText())
          .contains("The metastore cannot reach", "own.invalid", "waiting will not help");
      assertThat(folder.list("")).doesNotContain("t");
    }
  }

  @Test
  void aValueThatIsWiderThanItsColumnIsReadWhole() throws IOException, TException {
    hive.create(define(Format.PARQUET, "n int; v decimal(9,2); s varchar(2)", ""));
    folder.put("t/0", DuckDb.parquet("select 5000000000 as n, 1.2345 as v, 'abc' as s"));

    follow().expect(201);
    assertThat(ask("select * from %s")).containsExactly("5000000000,1.2345,abc");
  }

  @Test
  void aTableIsMadeIfThereIsNone() throws TException {
    send("n\n1\n", "").isProblem(404, "NOT_FOUND", "output.path");
    String output = "path: '" + folder.path + "/t', columns: ['v:decimal(5,1)'], mode: 'replace'";
    api.succeed(publish("N,v\n1,1.5\n", output));
    api.succeed(publish("N,v\n2,2\n", output));

    assertThat(hive.table(name).getSd().getCols())
        .extracting(column -> column.getName() + " " + column.getType())
        .containsExactly("n bigint", "v decimal(5,1)");
    follow().expect(201);
    assertThat(ask("select * from %s")).containsExactly("2,2");
  }

  @Test
  void onlyWhatNeedsTheMetastoreMindsItsBeingAway() throws IOException, TException {
    hive.create(define(Format.TEXT, "n int", ""));
    folder.put("t/0", "1\n");
    follow().expect(201);
    SANDBOX.control("stop metastore");
    try {
      api.post("jobs", Client.statement("select n from " + name).toString())
          .isProblem(503, "BACKEND_UNAVAILABLE", "metastore");
      assertThat(api.lines(api.submit("select", api.csv("n\n2\n"), "auto", "{}")))
          .containsExactly("2");
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> !api.get("status").json().at("/metastore/up").asBoolean(true));
    } finally {
      SANDBOX.control("start metastore");
    }
    assertThat(ask("select n from %s")).containsExactly("1");
  }

  @Test
  void theExampleInTheDocs() throws IOException {
    Shell.needs("curl", "jq");
    assertThat(Shell.run(SANDBOX.environment(), Docs.commandsOf("docs/warehouse.md")))
        .isEqualTo(Docs.blocks("docs/warehouse.md", "text"));
  }

  @Test
  void hiveSiteCanNameTheMetastoreAfterOneThatIsAway() throws IOException, TException {
    hive.create(define(Format.TEXT, "n int", ""));
    java.nio.file.Path configuration = SANDBOX.configurationWith("hive", Map.of());
    try (ServerSocket closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Files.writeString(
          configuration.resolve("hive-site.xml"),
          "<configuration><property><name>hive.metastore.uris</name><value>thrift://localhost:%d,%s</value></property></configuration>"
              .formatted(
                  closed.getLocalPort(), SANDBOX.environment().get("HOWDAH_HIVE_METASTORE")));
    }
    try (Replica other =
        new Replica(SANDBOX, "site", "HOWDAH_HIVE_METASTORE=", "HADOOP_CONF_DIR=" + configuration)
            .ready()) {
      other.client().putTable(name, "{hive: '" + name + "'}").expect(201);
    }
  }

  @Test
  void aPartitionIsReadAsHiveWouldAfterItsTableHasChanged() throws IOException, TException {
    Table table = define(Format.TEXT, "code char(4); f array<double>", "dt int");
    table.getSd().getSerdeInfo().setParameters(Map.of("serialization.null.format", "none"));
    hive.create(table);
    folder
        .put("a/0", "none\n")
        .put("b/0", DuckDb.parquet("select 'ab  ' as code, [0.1::float] as f"));
    hive.addPartition(table, "1", folder.path + "/a", Format.TEXT);
    hive.addPartition(table, "2", folder.path + "/b", Format.PARQUET);

    follow().expect(201);
    assertThat(ask("select * from %s where code is null or code = 'ab'"))
        .containsExactly("null,null,1", "ab,[0.10000000149011612],2");
  }

  @Test
  void aQuotientIsNotRoundedToATablesWholeNumbers() throws TException {
    hive.create(define(Format.PARQUET, "n int", ""));
    ObjectNode request = Client.statement("select avg(v) as n from (values (3), (4)) t (v)");
    request.putObject("output").put("hive", name);

    assertThat(api.finish(api.submit(request)).at("/error/detail").asText())
        .contains("3.5", "does not fit");
  }

  @Test
  void aPartitionThatTheMetastoreCannotStoreIsTakenBack() throws IOException, TException {
    hive.create(define(Format.PARQUET, "n int", "a string; b string; c string; d string"));
    String row = "1," + ("x".repeat(240) + ",").repeat(3) + "x".repeat(240);

    assertThat(publish("n,a,b,c,d\n" + row + "\n", "").at("/error/detail").asText())
        .contains("the metastore refuses");
    follow().expect(201);
    assertThat(ask("select count(*) from %s")).containsExactly("0");
  }
}
