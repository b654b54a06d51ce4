package howdah;

import static howdah.testing.Client.id;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.DuckDb;
import howdah.testing.OrcFiles;
import howdah.testing.Packed;
import howdah.testing.ParquetFiles;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.UserFolder;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.orc.CompressionKind;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Datasets of files that are already in HDFS. */
class PathsIT {
  private final Client api = Replica.shared().client();
  @AutoClose private final UserFolder folder = new UserFolder(Sandbox.shared());

  private static long counter(JsonNode job, String name) {
    return job.at("/counters/Howdah/" + name).asLong();
  }

  /** Three days of 5,000 rows. The last has a wider number and a new column, in another order. */
  private JsonNode days() throws IOException {
    for (int day = 1; day <= 2; day++) {
      folder.put(
          "dt=2024-01-0" + day + "/000000_0",
          DuckDb.parquet("select i::int as n, 'v' || i % 7 as word from range(5000) t (i)"));
    }
    folder.put(
        "dt=2024-01-03/part-0.parquet",
        DuckDb.parquet(
            "select 'v' || i % 7 as WORD, true as late, i + 0.5 as n, 'stale' as dt from range(5000) t (i)"));
    return folder.dataset(api, "", "");
  }

  @Test
  void aRepeatGivesItsDatasetThoughTheFilesHaveGone() throws IOException {
    folder.put("in/a.csv", "n\n1\n");
    String call = "datasets?path=" + folder.path + "/in";
    JsonNode first = api.whenRead(api.post(call, "", "Idempotency-Key", folder.path));
    folder.hdfs.delete(folder.at("in"), true);

    JsonNode again = api.whenRead(api.post(call, "", "Idempotency-Key", folder.path));

    assertThat(again.get("id")).isEqualTo(first.get("id"));
    api.post(call + "&name=other", "", "Idempotency-Key", folder.path)
        .isProblem(422, "IDEMPOTENCY_KEY_REUSED");
  }

  @Test
  void filesMayDifferAsSchemasDoOverTime() throws IOException {
    JsonNode dataset = days();

    assertThat(Client.schema(dataset)).isEqualTo("n:decimal word:string late:boolean dt:date");
    assertThat(dataset.get("columns").findValuesAsText("nullCount"))
        .containsExactly("0", "0", "10000", "0");
    assertThat(api.preview(dataset))
        .hasSize(15_000)
        .endsWith(List.of("4999.5", "v1", "true", "2024-01-03"));
    assertThat(
            api.lines(
                api.submit(
                    "aggregate",
                    dataset,
                    "auto",
                    "{groupBy: ['dt', 'late'], measures: ['max(n)']}")))
        .containsExactly("2024-01-01,null,4999", "2024-01-02,null,4999", "2024-01-03,true,4999.5");

    folder.put("dt=2024-01-04/a.parquet", DuckDb.parquet("select 'many' as n"));
    folder
        .request(api, "", "")
        .isProblem(
            422, "UNREADABLE_FILE", "dt=2024-01-04/a.parquet", "'n' as a string", "part-0.parquet");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          dt = '2024-01-02'             | 1 | 5000  | 10000
          day(dt) > 1                   | 2 | 10000 | 5000
          dt = '2024-01-02' and n < 100 | 1 | 100   | 12952
          late                          | 3 | 5000  | 10000
          dt is null                    | 0 | 0     | 15000
          """)
  void aJobOpensOnlyWhatItsFilterLeavesAndStillCountsEveryRow(
      String where, int opened, long rows, long skipped) throws IOException {
    ObjectNode request = Client.request("aggregate", days(), "local", "{measures: ['count(*)']}");
    request.withObject("params").put("where", where);

    JsonNode job = api.succeed(api.submit(request));

    assertThat(api.lines(job)).containsExactly("" + rows);
    assertThat(List.of(counter(job, "FILES_OPENED"), counter(job, "SKIPPED")))
        .containsExactly((long) opened, skipped);
    assertThat(List.of(job.at("/counts/read").asLong(), job.at("/counts/filtered").asLong()))
        .containsExactly(15_000L, 15_000 - rows);
  }

  @Test
  void aJoinSkipsPartitionsOnlyWhereThatCannotChangeItsRows() throws IOException {
    JsonNode days = days();
    JsonNode keys = api.csv("n\n7\n-1\n");
    String on = "{with: '%s', on: ['n'], columns: ['n', 'dt'], kind: '%s', where: \"%s\"}";

    JsonNode inner =
        api.succeed(
            api.submit(
                "join", keys, "local", on.formatted(id(days), "inner", "dt = '2024-01-02'")));
    JsonNode left = api.submit("join", keys, "local", on.formatted(id(days), "left", "dt is null"));

    assertThat(api.lines(inner)).containsExactly("7,2024-01-02");
    assertThat(counter(inner, "FILES_OPENED")).isOne();
    assertThat(inner.get("counts").has("unmatched")).isFalse();
    assertThat(api.lines(left)).containsExactly("-1,null");
  }

  @Test
  void aFileThatHasChangedFailsOnlyWhatNeedsIt() throws IOException {
    JsonNode dataset = days();
    folder.put(
        "dt=2024-01-01/000000_0",
        DuckDb.parquet("select i::int as n, 'w' || i % 7 as word from range(5000) t (i)"));

    JsonNode error = api.finish(api.submit("select", dataset, "auto", "{}")).get("error");

    assertThat(error.get("code").asText()).isEqualTo("INPUT_CHANGED");
    assertThat(error.get("detail").asText()).contains("dt=2024-01-01/000000_0 has changed");
    api.get("datasets/" + id(dataset) + "/rows").isProblem(409, "INPUT_CHANGED", "000000_0");
    assertThat(api.rows(api.submit("select", dataset, "auto", "{where: 'day(dt) = 2'}")))
        .hasSize(5000);
  }

  @Test
  void aResultIsReusedOnlyWhileTheFilesThatItNeedsAreUnchanged() throws IOException {
    JsonNode days = days();
    ObjectNode all =
        Client.request("aggregate", days, "auto", "{measures: ['count(*)']}").put("reuse", true);
    ObjectNode second = all.deepCopy();
    second.withObject("params").put("where", "dt = '2024-01-02'");
    JsonNode first = api.succeed(api.submit(all));
    JsonNode firstOfSecond = api.succeed(api.submit(second));
    assertThat(api.succeed(api.submit(all)).get("reusedFrom").asText()).isEqualTo(id(first));

    folder.hdfs.delete(folder.at("dt=2024-01-01"), true);

    assertThat(api.finish(api.submit(all)).at("/error/code").asText()).isEqualTo("INPUT_CHANGED");
    assertThat(api.succeed(api.submit(second)).get("reusedFrom").asText())
        .isEqualTo(id(firstOfSecond));
  }

  @Test
  void textIsConvertedOnceAndItsFilesAreLeftAlone() throws IOException {
    folder
        .put("y=2024/m=01/a.csv", "k;v\na;1\n")
        .put("y=2024/m=02/b.csv.gz", Packed.gzip("", 1000))
        .put("y=2024/m=02/c.csv._COPYING_", "k;v\nx;9\n")
        .put("y=2024/m=02/.c.csv.crc", "x")
        .put("y=2025/m=01/a[1].csv", "v,k\n2,b\n");

    JsonNode dataset = folder.dataset(api, "", "&path=" + folder.path + "/y=2025");
    JsonNode glob = folder.dataset(api, "/y=2025/*/a\\[1\\].csv", "&type=m:string");
    JsonNode braces = folder.dataset(api, "/{y=2024/m=01,y=2025/m=01}", "");
    folder.hdfs.delete(folder.at("y=2024"), true);

    assertThat(api.preview(dataset).toString()).isEqualTo("[[a, 1, 2024, 1], [b, 2, 2025, 1]]");
    assertThat(dataset.get("fileCount").asInt()).isEqualTo(2);
    assertThat(api.preview(glob).toString()).isEqualTo("[[2, b, 01]]");
    assertThat(api.preview(braces)).isEqualTo(api.preview(dataset));
    api.send("POST", "datasets?from=" + id(dataset))
        .isProblem(409, "INPUT_CHANGED", "m=01/a.csv is gone");
    api.send("DELETE", "datasets/" + id(glob)).expect(204);
    assertThat(folder.list("y=2025/m=01")).containsExactly("a[1].csv");
  }

  @Test
  void aDatasetShowsItsFirstThousandFiles() throws IOException {
    Object[] entries =
        IntStream.range(0, 2 * 1200).mapToObj(i -> i % 2 == 0 ? i + ".csv" : "n\n1\n").toArray();

    JsonNode dataset = folder.put("a.zip", Packed.zip(entries)).dataset(api, "/a.zip", "");

    assertThat(
            List.of(
                dataset.get("fileCount").asInt(),
                dataset.get("files").size(),
                dataset.get("rowCount").asInt()))
        .containsExactly(1200, 1000, 1200);
  }

  @Test
  void aPathThatCannotBeReadAsItIsSaysWhy() throws IOException {
    folder
        .put("delta/_delta_log/0.json", "{}")
        .put("delta/a.parquet", DuckDb.parquet("select 1"))
        .put("empty/_SUCCESS", "x")
        .put("a.txt", "a");

    folder.request(api, "/delta", "").isProblem(422, "UNREADABLE_FILE", "Delta Lake");
    folder.request(api, "/delta/*.parquet", "").isProblem(422, "INVALID_PARAMETER", "Delta Lake");
    for (String nothing : List.of("/empty", "/none", "/*.csv", "/a.txt/below")) {
      folder.request(api, nothing, "").isProblem(422, "INVALID_PARAMETER", "no file matches");
    }
    folder.request(api, "/a[", "").isProblem(422, "INVALID_PARAMETER", "not a glob");
    folder.request(api, "/a:b", "").isProblem(422, "INVALID_PARAMETER", "colon");
    folder.request(api, "/{a/,b/}".repeat(30), "").isProblem(413, "LIMIT_EXCEEDED", "braces");
    folder
        .request(api, "/{a/,b/}".repeat(13) + "x/".repeat(1500), "")
        .isProblem(413, "LIMIT_EXCEEDED", "braces");
    api.post("datasets?path=" + folder.path, "a").isProblem(422, "INVALID_PARAMETER", "no body");
  }

  @ParameterizedTest
  @CsvSource({
    "_delta_log/0.json,                       dt=1/a.parquet",
    ".hoodie/hoodie.properties,               2024/01/a.parquet",
    "_spark_metadata/0,                       dt=1/a.parquet",
    "metadata/00001-9c12d441.metadata.json,   data/dt=1/a.parquet",
    "metadata/v2.gz.metadata.json,            data/a.parquet",
    "delta_0000002_0000002_0000/bucket_00000, base_0000001/bucket_00000",
    "dt=1/delete_delta_0000002_0000002/b,     dt=1/000000_0"
  })
  void noPartOfATableWithALogIsReadAsPlainFiles(String log, String data) throws IOException {
    folder.put("t/" + log, "{}").put("t/" + data, DuckDb.parquet("select 1"));
    folder.put("plain/a.csv", "n\n1\n").put("metadata/notes.txt", "x");

    for (String below :
        List.of(
            "/[t]",
            "/t/" + data,
            "/t/" + StringUtils.substringBeforeLast(data, "/"),
            "/*/" + data)) {
      folder.request(api, below, "").isProblem(422, "INVALID_PARAMETER", "not simply its rows");
    }
    // The top folder of a Delta Lake or Iceberg table is read by its log, which here is no valid
    // one.
    folder.request(api, "/t", "").expect(422);
    assertThat(api.preview(folder.dataset(api, "/plain", ""))).hasSize(1);
  }

  @Test
  void namesWithDatesAreNotThoseOfATransactionalTable() throws IOException {
    folder.put("base_20240131/delta_20240101_20240131.csv", "n\n1\n");

    assertThat(api.preview(folder.dataset(api, "/base_20240131", ""))).hasSize(1);
  }

  @Test
  void aFileThatIsBeingWrittenIsListedAsSkippedOrRefusedIfItIsNamed() throws IOException {
    folder.put("a.csv", "n\n1\n").put("c.csv._COPYING_", "n\n3\n");
    try (FSDataOutputStream open = folder.hdfs.create(folder.at("b.csv"))) {
      open.writeBytes("n\n2\n");
      open.hflush();

      JsonNode dataset = folder.dataset(api, "", "");

      assertThat(api.preview(dataset)).containsExactly(List.of("1"));
      assertThat(dataset.get("skippedFiles").findValuesAsText("path"))
          .containsExactly(folder.path + "/b.csv", folder.path + "/c.csv._COPYING_");
      for (String below : List.of("/b.csv", "/b*")) {
        folder
            .request(api, below, "")
            .isProblem(422, "INVALID_PARAMETER", "b.csv is still being written");
      }
    }
    assertThat(api.preview(folder.dataset(api, "/*.csv", ""))).hasSize(2);
  }

  @Test
  void aFileOutsideThePartitionsKeepsItsOwnColumn() throws IOException {
    String row = "select %d as n, date '2024-01-01' as dt";
    folder
        .put("shop=a/old.parquet", DuckDb.parquet(row.formatted(1)))
        .put("shop=b/dt=2024-02-01/new.parquet", DuckDb.parquet(row.formatted(2)))
        .put("shop=b/dt=__HIVE_DEFAULT_PARTITION__/new.parquet", DuckDb.parquet(row.formatted(3)));

    JsonNode dataset = folder.dataset(api, "", "");

    assertThat(api.preview(dataset).toString())
        .isEqualTo("[[1, a, 2024-01-01], [2, b, 2024-02-01], [3, b, null]]");
    assertThat(
            api.lines(
                api.submit(
                    "select", dataset, "auto", "{columns: ['n'], where: \"dt = '2024-01-01'\"}")))
        .containsExactly("1");
    folder.put("text.parquet", DuckDb.parquet("select 4 as n, 'never' as dt"));
    folder.request(api, "", "").isProblem(422, "UNREADABLE_FILE", "text.parquet", "type=dt:string");
    assertThat(api.preview(folder.dataset(api, "", "&type=dt:string")).toString())
        .contains("[1, a, 2024-01-01]", "[4, null, never]");
  }

  @Test
  void aDatasetOfFormat2KeepsTheValuesThatItHad() throws IOException {
    folder.put(
        "a.parquet",
        ParquetFiles.write(
            "message hive_schema { required int96 t; }",
            Map.of("writer.time.zone", "Europe/Berlin"),
            row -> row.append("t", ParquetFiles.int96(19752, "23:30"))));
    JsonNode dataset = folder.dataset(api, "", "");
    assertThat(api.preview(dataset)).containsExactly(List.of("2024-01-31T00:30:00"));

    Replica.shared()
        .sql()
        .run(
            "update dataset set content = content #- '{rows,inPlace,heedsWriter}' #- '{rows,inPlace,fields}', found = found - 'skipped' where id = ?",
            id(dataset));

    assertThat(api.lines(api.submit("select", dataset, "local", "{}")))
        .containsExactly("2024-01-30T23:30:00");
    assertThat(api.get("datasets/" + id(dataset)).json().get("skippedFiles")).isEmpty();
  }

  @Test
  void aColumnOfNullsFitsAnyType() throws IOException {
    folder
        .put("a.parquet", DuckDb.parquet("select null::text as n, 1 as k"))
        .put("b.parquet", DuckDb.parquet("select 7 as n, null::date as k"));

    assertThat(Client.schema(folder.dataset(api, "", ""))).isEqualTo("n:integer k:integer");
  }

  @Test
  void orcWithoutNamesIsMatchedByPosition() throws IOException {
    folder.put("a.orc", pair("_col0", "_col1")).put("b.orc", pair("id", "amount"));

    JsonNode dataset = folder.dataset(api, "", "");

    assertThat(Client.schema(dataset)).isEqualTo("id:integer amount:integer");
    assertThat(api.lines(api.submit("aggregate", dataset, "auto", "{measures: ['sum(amount)']}")))
        .containsExactly("200");
    folder.put("c.orc", pair("amount", "id"));
    folder.request(api, "", "").isProblem(422, "UNREADABLE_FILE", "c.orc", "a.orc", "by position");
  }

  /** One row of 1 and 100. */
  private static byte[] pair(String first, String second) throws IOException {
    OrcFiles.Filler row =
        (columns, at) -> {
          ((LongColumnVector) columns[0]).vector[at] = 1;
          ((LongColumnVector) columns[1]).vector[at] = 100;
        };
    return OrcFiles.write(
        "struct<%s:int,%s:int>".formatted(first, second),
        CompressionKind.NONE,
        List.of(List.of(row)));
  }

  @Test
  void noGlobLeadsOutOfAGrant() {
    String granted = Sandbox.shared().environment().get("HDFS_FOLDER");
    for (String path :
        List.of(
            "/*",
            granted + "*",
            "/{data,shared}",
            granted + "/*/../..",
            granted + "/{..,a}/shared",
            granted + "/\\.\\./shared",
            "{/shared,/data}")) {
      api.send("POST", "datasets?path=" + Client.encode(path)).isProblem(403, "PATH_NOT_ALLOWED");
    }
    folder.request(Replica.shared().otherOwner(), "", "").isProblem(403, "PATH_NOT_ALLOWED");
  }

  @Test
  void aGrantHoldsForAllThatAFolderExpandsToAndOnlyWhileItLasts() throws IOException {
    folder.put("mine/a.parquet", DuckDb.parquet("select 1 as n")).put("closed/a.txt", "a");
    folder.hdfs.setPermission(folder.at("closed/a.txt"), new FsPermission("600"));
    folder.hdfs.setPermission(folder.at("closed"), new FsPermission("755"));
    FileSystem.mkdirs(folder.hdfs, folder.at("howdah"), new FsPermission("777"));
    String[] settings = {
      "HOWDAH_HADOOP_ROOT=" + folder.path + "/howdah", "HADOOP_USER_NAME=howdah"
    };
    JsonNode dataset;
    try (Replica inside = new Replica(Sandbox.shared(), "granted", settings).ready()) {
      dataset = folder.dataset(inside.client(), "/mine", "");

      for (String below : List.of("", "/*", "/howdah/store")) {
        folder.request(inside.client(), below, "").isProblem(403, "PATH_NOT_ALLOWED");
      }
      folder
          .request(inside.client(), "/closed", "")
          .isProblem(403, "PATH_NOT_ALLOWED", "closed to Howdah's Hadoop user");
      ObjectNode request = Client.request("select", dataset, "local", "{}");
      request.putObject("output").put("path", folder.path + "/closed/out");
      inside
          .client()
          .post("jobs", request.toString())
          .isProblem(403, "PATH_NOT_ALLOWED", "closed to Howdah's Hadoop user");
    }
    try (Replica withdrawn =
        new Replica(Sandbox.shared(), "granted", ArrayUtils.add(settings, "HOWDAH_GRANTS_READ="))
            .ready()) {
      Client client = withdrawn.client();
      client.get("datasets/" + id(dataset) + "/rows").isProblem(403, "PATH_NOT_ALLOWED");
      client.send("POST", "datasets?from=" + id(dataset)).isProblem(403, "PATH_NOT_ALLOWED");
      assertThat(
              client
                  .finish(client.submit("select", dataset, "local", "{}"))
                  .at("/error/code")
                  .asText())
          .isEqualTo("PATH_NOT_ALLOWED");
    }
  }
}
