package howdah;

import static howdah.testing.Client.id;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.DuckDb;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.UserFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Results as folders that others read. */
class PublishingIT {
  private static final String CSV =
      "name,amount,day\n=a,-1.25,2024-01-31\n\"b,\nc\",12345678901234567890,\n";

  private final Client api = Replica.shared().client();
  @AutoClose private final UserFolder folder = new UserFolder(Sandbox.shared());
  @TempDir Path local;

  private ObjectNode publishing(ObjectNode request, String name, String format) {
    request.putObject("output").put("path", folder.path + "/" + name).put("format", format);
    return request;
  }

  private String fetch(String name) throws IOException {
    folder.hdfs.copyToLocalFile(
        false, folder.at(name), new org.apache.hadoop.fs.Path(local.resolve("copy").toUri()), true);
    return local.resolve("copy").toString();
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "csv"})
  void aFolderHasItsPartsAndItsMarkAndOutlivesItsJob(String format) throws IOException {
    FileSystem.mkdirs(folder.hdfs, folder.at(""), new FsPermission("770"));
    JsonNode job =
        api.succeed(
            api.submit(
                publishing(
                    Client.request("select", api.csv(CSV), "auto", "{}"), "new/dt=1 *", format)));
    List<List<String>> rows = api.rows(job);
    api.send("DELETE", "jobs/" + id(job)).expect(204);

    assertThat(job.at("/output/format").asText()).isEqualTo(format);
    assertThat(folder.list("new")).containsExactly("dt=1 *");
    assertThat(String.join(" ", folder.list("new/dt=1 *")))
        .matches("_SUCCESS part-00000-\\w+\\." + format);
    assertThat(folder.hdfs.globStatus(folder.at("{new,new/*,new/*/*}")))
        .extracting(file -> file.getPermission().toString())
        .containsExactly("rwxr-xr-x", "rwxr-xr-x", "rw-r--r--", "rw-r--r--");
    String options = format.equals("csv") ? ", all_varchar = true" : "";
    assertThat(
            DuckDb.run(
                "from read_%s('%s/*/part-*', hive_partitioning = false%s)"
                    .formatted(format, fetch("new"), options)))
        .isEqualTo(rows);
    assertThat(api.preview(folder.dataset(api, "/new/dt=1 \\*", ""))).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "750|user:analyst:rwx",
        "755|default:user::rwx,default:group::r-x,default:other::---",
        "770|default:user:analyst:rwx,default:group::---"
      })
  void aFolderGivesTheAccessThatMkdirWould(String mode, String entries) throws IOException {
    FileSystem.mkdirs(folder.hdfs, folder.at(""), new FsPermission(mode));
    folder.hdfs.modifyAclEntries(folder.at(""), AclEntry.parseAclSpec(entries, true));
    folder.put("made/dt=1/file", "x").hdfs.mkdirs(folder.at("empty/dt=1"));

    api.succeed(
        api.submit(
            publishing(
                Client.request("select", api.csv(CSV), "auto", "{}"), "published/dt=1", "csv")));

    assertThat(accessTo("published{,/dt=1}")).hasSize(1).isEqualTo(accessTo("empty{,/dt=1}"));
    assertThat(accessTo("published/dt=1/*")).isEqualTo(accessTo("made/dt=1/file"));
  }

  private Set<String> accessTo(String glob) throws IOException {
    Set<String> access = new HashSet<>();
    for (FileStatus each : folder.hdfs.globStatus(folder.at(glob))) {
      access.add(each.getPermission() + " " + folder.hdfs.getAclStatus(each.getPath()));
    }
    return access;
  }

  @Test
  void anEmptyResultStillHasItsColumns() throws IOException {
    api.succeed(
        api.submit(
            publishing(
                Client.request("select", api.csv(CSV), "auto", "{limit: 0}"), "none", "parquet")));

    assertThat(
            DuckDb.run("select column_type from (describe from '" + fetch("none") + "/*.parquet')")
                .toString())
        .isEqualTo("[[VARCHAR], [DECIMAL(38,18)], [DATE]]");
  }

  @Test
  void aReusedResultIsPublishedTooAndARepeatIsNotRefusedForItsOwnFolder() throws IOException {
    ObjectNode request =
        Client.request("select", api.csv(CSV), "auto", "{orderBy: ['amount desc']}")
            .put("reuse", true);
    JsonNode first = api.succeed(api.submit(request));
    String again = publishing(request, "again", "csv").toString();
    String[] key = {"Idempotency-Key", folder.path};

    JsonNode job = api.succeed(api.post("jobs", again, key).json());

    assertThat(job.get("reusedFrom").asText()).isEqualTo(id(first));
    assertThat(folder.list("again")).hasSize(2);
    assertThat(id(api.post("jobs", again, key).expect(200, 202).json())).isEqualTo(id(job));
    api.post("jobs", again).isProblem(409, "PATH_EXISTS", "/again");
    api.post("jobs?dryRun=true", again).isProblem(409, "PATH_EXISTS");
  }

  @Test
  void aPathThatAppearsMeanwhileIsLeftAsItIs() throws IOException {
    JsonNode input = api.submit("select", api.csv(CSV), "yarn", "{}");
    JsonNode job =
        api.submit(publishing(Client.request("select", input, "auto", "{}"), "taken", "parquet"));
    folder.put("taken/mine", "x");

    assertThat(api.finish(job).at("/error/code").asText()).isEqualTo("PATH_EXISTS");
    assertThat(folder.list("taken")).containsExactly("mine");
    api.get("jobs/" + id(job) + "/results").isProblem(409, "JOB_HAS_NO_RESULT");
    api.post(
            "jobs",
            publishing(Client.request("select", input, "auto", "{}"), "taken/mine/below", "csv")
                .toString())
        .isProblem(409, "PATH_EXISTS");
  }

  @Test
  void aValueThatParquetCannotHoldFailsTheJobAndPublishesNothing() throws IOException {
    JsonNode table = api.csv("n\n1\n" + "9".repeat(39));

    JsonNode error =
        api.finish(
                api.submit(
                    publishing(Client.request("select", table, "auto", "{}"), "wide", "parquet")))
            .get("error");

    assertThat(error.get("code").asText()).isEqualTo("UNWRITABLE_VALUE");
    assertThat(error.get("detail").asText()).contains("9".repeat(39));
    assertThat(folder.hdfs.exists(folder.at(""))).isFalse();
  }

  @Test
  void aResultWithALongRowIsMeasuredByAStage() throws IOException {
    JsonNode table = api.csv("n,text\n1.5,a\n-20.125," + "x".repeat(2 << 20));

    JsonNode job =
        api.succeed(
            api.submit(
                publishing(Client.request("select", table, "auto", "{}"), "long", "parquet")));

    assertThat(job.at("/counters/measure.Howdah/READ").asInt()).isEqualTo(2);
    assertThat(
            DuckDb.run("select n, length(text) from '" + fetch("long") + "/*.parquet'").toString())
        .isEqualTo("[[1.5, 1], [-20.125, 2097152]]");
  }

  @Test
  void aDatasetIsPublishedWithoutACopyAndMayBeDeletedAfterwards() throws IOException {
    JsonNode dataset = api.csv("a,b\n1,x\n2,y\n");
    JsonNode whole =
        api.succeed(
            api.submit(
                publishing(
                    Client.request("select", dataset, "auto", "{columns: ['a as n', 'b']}"),
                    "whole",
                    "csv")));
    JsonNode swapped =
        api.succeed(
            api.submit(
                publishing(
                    Client.request("select", dataset, "auto", "{columns: ['b', 'a']}"),
                    "swapped",
                    "csv")));
    api.send("DELETE", "datasets/" + id(dataset)).expect(204);

    assertThat(List.of(whole, swapped))
        .extracting(job -> job.get("attempts").asInt())
        .containsExactly(1, 2);
    assertThat(whole.get("counts")).isEqualTo(swapped.get("counts"));
    assertThat(Client.schema(folder.dataset(api, "/whole", ""))).isEqualTo("n:integer b:string");
    assertThat(api.lines(api.submit("select", whole, "auto", "{}"))).containsExactly("1,x", "2,y");
    assertThat(api.lines(swapped)).containsExactly("x,1", "y,2");
  }
}
