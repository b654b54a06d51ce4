package howdah;

import static howdah.testing.Client.id;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.ParquetFiles;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.UserFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables that follow a folder in HDFS. */
class FollowedFoldersIT {
  private final Client api = Replica.shared().client();
  private final String name = api.newName();
  @AutoClose private final UserFolder folder = new UserFolder(Sandbox.shared());

  private JsonNode follow(String options) {
    return api.putTable(name, "{path: '" + folder.path + "', options: {" + options + "}}")
        .expect(200, 201)
        .json();
  }

  private String rows() {
    List<List<String>> ofAJob = api.rows(api.submit(Client.statement("select * from " + name)));
    assertThat(api.pages("tables/" + name + "/rows?limit=2")).isEqualTo(ofAJob);
    return ofAJob.toString();
  }

  private static byte[] parquet(long value) throws IOException {
    return ParquetFiles.write(
        "message m { required int64 v; }", Map.of(), row -> row.add("v", value));
  }

  /** Fills a file with zeros where it lies, in a way that no listing shows. */
  private void spoil(String file) throws IOException {
    FileStatus before = folder.hdfs.getFileStatus(folder.at(file));
    folder.hdfs.truncate(before.getPath(), 0);
    try (OutputStream out = folder.hdfs.append(before.getPath())) {
      out.write(new byte[(int) before.getLen()]);
    }
    folder.hdfs.setTimes(before.getPath(), before.getModificationTime(), -1);
  }

  @Test
  void rowsKeepTheOrderOfTheirFilesAsTheseComeChangeAndGo() throws IOException {
    folder
        .put("dt=1/a.csv", "v\n1\n2\n")
        .put("dt=3/a.csv", "v\n3\n")
        .put("dt=4/a.csv", "v\n4\n5\n");
    follow("");
    spoil("dt=1/a.csv");

    folder.put("dt=2/a.csv", "note,v\nnew,6.5\n").put("dt=5/a.csv", "v\n7\n");
    assertThat(rows())
        .isEqualTo(
            "[[1, 1, null], [2, 1, null], [6.5, 2, new], [3, 3, null], [4, 4, null], [5, 4, null], [7, 5, null]]");

    folder.put("dt=3/a.csv", "v\n8\n9\n").hdfs.delete(folder.at("dt=2"), true);
    assertThat(rows())
        .isEqualTo(
            "[[1, 1, null], [2, 1, null], [8, 3, null], [9, 3, null], [4, 4, null], [5, 4, null], [7, 5, null]]");

    folder.hdfs.delete(folder.at("dt=4"), true);
    assertThat(api.get("tables/" + name).json().get("version").asInt()).isEqualTo(4);
    assertThat(rows())
        .isEqualTo("[[1, 1, null], [2, 1, null], [8, 3, null], [9, 3, null], [7, 5, null]]");
  }

  @Test
  void onlyANewFilesFooterIsOpened() throws IOException {
    folder.put("dt=1/000000_0", parquet(1));
    follow("");
    spoil("dt=1/000000_0");

    folder.put("dt=2/000000_0", parquet(2));

    assertThat(api.answer("select v from " + name + " where dt = 2")).containsExactly("2");
    assertThat(api.get("tables/" + name).json().get("rowCount").asInt()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "bad.csv | k,v/a,1,2",
        "bad.csv | k,v/a,many",
        "bad.txt | A note for you",
        "bad.csv | c,3/d,4"
      })
  void aNewFileThatDoesNotFitFailsTheJobByNameUntilItIsGone(String file, String content)
      throws IOException {
    folder.put("a.csv", "k,v\na,1\n");
    follow("");

    folder.put("b.csv", "k,v\nb,2\n").put(file, content.replace('/', '\n'));
    Client.Reply reply =
        api.post("jobs?wait=50", Client.statement("select * from " + name).toString());

    assertThat(reply.expect(422).text()).contains("bad.");
    assertThat(api.get("tables/" + name).json().at("/error/detail").asText()).contains("bad.");
    folder.hdfs.delete(folder.at(file), false);
    assertThat(rows()).isEqualTo("[[a, 1], [b, 2]]");
  }

  @Test
  void aFileCountsOnceItIsClosed() throws IOException {
    folder.put("a.csv", "store\n007\n");
    follow("type: 'store:string'");

    try (FSDataOutputStream open = folder.hdfs.create(folder.at("b.csv"))) {
      open.write("store\n12\n".getBytes(UTF_8));
      open.hflush();
      assertThat(rows()).isEqualTo("[[007]]");
    }

    assertThat(rows()).isEqualTo("[[007], [12]]");
  }

  @Test
  void aJobReadsItsVersionEvenAfterThatHasBeenReplaced() throws IOException {
    folder.put("a.parquet", parquet(1));
    follow("");
    JsonNode gate = api.submit("select", api.csv("n\n1\n"), "yarn", "{}");
    JsonNode waiting =
        api.submit(Client.statement("select v from input, " + name).put("input", id(gate)));

    ObjectNode doubling = Client.statement("select 2 * v as v from " + name);
    doubling.putObject("output").put("path", folder.path).put("mode", "replace");
    api.succeed(api.submit(doubling));

    assertThat(api.refresh(waiting).get("state").asText()).isEqualTo("QUEUED");
    assertThat(rows()).isEqualTo("[[2]]");
    assertThat(api.lines(waiting)).containsExactly("1");
  }

  @Test
  void itTakesNoRowsButItsFoldersAndLeavesItsFilesWhenItGoes() throws IOException {
    folder.put("a.csv", "v\n1\n");
    follow("");
    ObjectNode into = Client.statement("select 1 as v");
    into.putObject("output").put("table", name);

    api.append(name, "v\n2\n", "").isProblem(422, "INVALID_PARAMETER", "follows a folder");
    api.post("jobs", into.toString()).isProblem(422, "INVALID_PARAMETER", "follows a folder");
    assertThat(follow("").get("version").asInt()).isOne();
    api.send("DELETE", "tables/" + name).expect(204);

    assertThat(folder.list("")).containsExactly("a.csv");
  }

  @Test
  void anOptionForAMisspeltColumnIsRefused() throws IOException {
    folder.put("dt=1/a.csv", "store\n7\n");

    api.putTable(name, "{path: '" + folder.path + "', options: {type: ['stoer:string']}}")
        .isProblem(422, "INVALID_PARAMETER", "Did you mean 'store'");

    assertThat(Client.schema(follow("type: ['store:string', 'dt:string']")))
        .isEqualTo("store:string dt:string");
  }

  @Test
  void aFoldersDateIsReadAsTheOtherFoldersAreAndNotAsTheFiles() throws IOException {
    folder.put("dt=31-01-2024/a.csv", "paid,v\n01/31/2024,1\n");
    follow("");

    folder.put("dt=01-02-2024/a.csv", "paid,v\n02/01/2024,2\n");

    assertThat(rows()).isEqualTo("[[2024-02-01, 2, 2024-02-01], [2024-01-31, 1, 2024-01-31]]");
  }
}
