package howdah;

import static howdah.testing.Client.id;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.storage.Storages;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.UserFolder;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that change or vanish in HDFS give an error that names them, and never a wrong answer. */
class DamageIT {
  private static final String SUM = "{measures: ['sum(n)']}";

  private final Replica service = Replica.shared();
  private final Client api = service.client();
  private final String mark = UUID.randomUUID().toString();
  private final String csv = "mark,n\n" + (mark + ",1\n").repeat(1000);
  private final JsonNode dataset = api.csv(csv);

  private String pathOf(String storage, String file, String table, JsonNode row) {
    return "/shared/"
        + Storages.folderName(
            service
                .sql()
                .column("select " + storage + " from " + table + " where id = ?", id(row))
                .get(0))
        + "/"
        + file;
  }

  private String original() {
    return pathOf("originals", "original-0", "dataset", dataset);
  }

  private String rows() {
    return pathOf("content -> 'rows' ->> 'storage'", "rows", "dataset", dataset);
  }

  private static void rewrite(String path, UnaryOperator<String> change) throws IOException {
    try (FileSystem hdfs = Sandbox.shared().hdfs()) {
      String text = IOUtils.toString(hdfs.open(new Path(path)), ISO_8859_1);
      try (OutputStream out = hdfs.create(new Path(path))) {
        out.write(change.apply(text).getBytes(ISO_8859_1));
      }
    }
  }

  /** Changes a bit of a part at an offset that follows from its length. */
  private static void flip(String path, IntUnaryOperator offsetForLength) throws IOException {
    rewrite(
        path,
        bytes -> {
          int at = offsetForLength.applyAsInt(bytes.length());
          return bytes.substring(0, at) + (char) (bytes.charAt(at) ^ 1) + bytes.substring(at + 1);
        });
  }

  /**
   * The last byte of the last column's last page, which lies before the footer and its checksum.
   */
  private static void changeLastPage(String path) throws IOException {
    try (FileSystem hdfs = Sandbox.shared().hdfs()) {
      byte[] all = IOUtils.toByteArray(hdfs.open(new Path(path)));
      int footer = ByteBuffer.wrap(all).order(ByteOrder.LITTLE_ENDIAN).getInt(all.length - 8);
      flip(path, length -> length - 8 - footer - 5);
    }
  }

  /** The DataNode's own file for the first block. */
  private static File blockOf(String path) throws IOException {
    try (DistributedFileSystem hdfs = (DistributedFileSystem) Sandbox.shared().hdfs()) {
      String name = hdfs.getClient().getLocatedBlocks(path, 0).get(0).getBlock().getBlockName();
      return FileUtils.listFiles(
              Sandbox.shared().folder().resolve("hadoop/dfs/data").toFile(), null, true)
          .stream()
          .filter(file -> file.getName().equals(name))
          .findFirst()
          .orElseThrow();
    }
  }

  private JsonNode run(String type, JsonNode input, String engine, String params) {
    return api.finish(
        api.submit(
            Client.request(type, input, engine, params)
                .put("reuse", true)
                .put("timeoutSeconds", 90)));
  }

  private static void assertDamaged(JsonNode job, String path) {
    assertThat(job.at("/error/code").asText()).as(job.toString()).isEqualTo("DATA_DAMAGED");
    assertThat(job.at("/error/detail").asText()).contains(path);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anOriginalThatIsCutShortOrChangedIsNeitherDownloadedNorReadAgain(boolean cutShort)
      throws IOException {
    rewrite(
        original(),
        text ->
            cutShort ? text.substring(0, text.length() / 2) : text.replaceFirst(",1\n$", ",7\n"));

    api.get("datasets/" + id(dataset) + "/files/0")
        .isProblem(500, "DATA_DAMAGED", original(), "'table.csv'");
    api.send("POST", "datasets?from=" + id(dataset)).isProblem(500, "DATA_DAMAGED", original());
  }

  @Test
  void aLargeOriginalWithAChangedByteNeverDownloadsWhole() throws IOException {
    JsonNode large = api.text(csv.repeat(20));
    rewrite(
        pathOf("originals", "original-0", "dataset", large), text -> text.replaceFirst(",1", ",7"));

    assertThatThrownBy(() -> api.get("datasets/" + id(large) + "/files/0"))
        .isInstanceOf(UncheckedIOException.class);
  }

  @Test
  void damageThatMakesAnOriginalUnreadableIsNotBlamedOnItsSender() throws IOException {
    JsonNode large = api.text(csv.repeat(20));
    String path = pathOf("originals", "original-0", "dataset", large);
    rewrite(path, text -> text.replaceFirst(",1", "\0" + "1"));

    api.send("POST", "datasets?from=" + id(large)).isProblem(500, "DATA_DAMAGED", path);
  }

  @Test
  void aChangedByteInAFooterIsNoOutage() throws IOException {
    flip(rows(), length -> length - 40);

    api.get("datasets/" + id(dataset) + "/rows").isProblem(500, "DATA_DAMAGED", rows());
    assertDamaged(run("aggregate", dataset, "local", SUM), rows());
  }

  @ParameterizedTest
  @ValueSource(strings = {"local", "yarn"})
  void aChangedByteInATableFailsItsJobAndSpoilsNoOther(String engine) throws IOException {
    changeLastPage(rows());
    api.get("datasets/" + id(dataset) + "/rows?limit=1").isProblem(500, "DATA_DAMAGED", rows());

    assertDamaged(run("aggregate", dataset, engine, SUM), rows());
    assertThat(api.lines(run("aggregate", api.csv(csv), "local", SUM))).containsExactly("1000");
  }

  @Test
  void aLimitThatEndsATableEarlyLeavesWhatItReadChecked() throws IOException {
    JsonNode large = api.csv("k\n" + "1000000\n".repeat(1_400_000));
    String part = pathOf("content -> 'rows' ->> 'storage'", "rows", "dataset", large);
    JsonNode first = run("select", large, "local", "{limit: 5}");
    assertThat(first.at("/counters/Howdah/ENDED_EARLY").asInt()).isPositive();
    assertThat(run("select", large, "local", "{limit: 5}").get("reusedFrom").asText())
        .isEqualTo(id(first));

    flip(part, length -> 60);

    assertDamaged(run("select", large, "local", "{limit: 6}"), part);
  }

  @Test
  void aTableThatIsCutShortOrGoneIsNamed() throws IOException {
    rewrite(rows(), text -> text.substring(0, text.length() / 2));
    api.get("datasets/" + id(dataset) + "/rows?limit=1")
        .isProblem(500, "DATA_DAMAGED", rows(), "should have");
    assertDamaged(run("aggregate", dataset, "yarn", SUM), rows());

    try (FileSystem hdfs = Sandbox.shared().hdfs()) {
      hdfs.delete(new Path(rows()), false);
    }
    assertDamaged(run("aggregate", dataset, "local", SUM), rows());
  }

  @Test
  void aDamagedResultIsNotReused() throws IOException {
    JsonNode tooLargeToBeInline = api.csv(csv + (mark + ",0\n").repeat(9000));
    JsonNode first = run("select", tooLargeToBeInline, "local", "{}");
    String part = pathOf("result -> 'table' ->> 'storage'", "rows/part-00000", "job", first);
    changeLastPage(part);
    assertDamaged(run("aggregate", first, "local", SUM), part);

    JsonNode again = run("select", tooLargeToBeInline, "local", "{}");

    assertThat(again.get("reusedFrom").isNull()).isTrue();
    assertThat(api.lines(run("aggregate", again, "local", SUM))).containsExactly("1000");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCorruptOrMissingBlockIsAFinalErrorAndNoOutage(boolean corrupt) throws IOException {
    for (File block : List.of(blockOf(rows()), blockOf(original()))) {
      if (corrupt) {
        Files.writeString(block.toPath(), "?", StandardOpenOption.WRITE);
      } else {
        Files.delete(block.toPath());
      }
    }

    assertDamaged(run("aggregate", dataset, "local", SUM), rows());
    api.get("datasets/" + id(dataset) + "/rows")
        .isProblem(500, "DATA_DAMAGED", rows(), "corrupt or missing");
    api.send("POST", "datasets?from=" + id(dataset)).isProblem(500, "DATA_DAMAGED", original());
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 200_000})
  void aCorruptBlockInAUsersFileIsAFinalErrorToo(int lines) throws IOException {
    try (UserFolder folder = new UserFolder(Sandbox.shared())) {
      folder.put("a.txt", "word\n".repeat(lines));
      Files.writeString(blockOf(folder.path + "/a.txt").toPath(), "?", StandardOpenOption.WRITE);

      folder.request(api, "", "").isProblem(500, "DATA_DAMAGED", "a.txt", "corrupt");
    }
  }
}
