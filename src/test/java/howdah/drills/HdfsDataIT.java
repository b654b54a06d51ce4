package howdah.drills;

import static howdah.testing.Client.id;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.UserFolder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Replicas that die while they convert on YARN, and on each side of a publication's rename. */
@Tag("drills")
class HdfsDataIT {
  private final Rig rig = Rig.shared();
  @AutoClose private final UserFolder folder = new UserFolder(rig.sandbox);

  private JsonNode publish(Client api) {
    ObjectNode request = Client.request("select", api.csv("n\n1\n2\n"), "local", "{}");
    request.putObject("output").put("path", folder.path + "/out");
    return api.submit(request);
  }

  /** Kills the replica that walks into the trap, and gives a client of the other. */
  private Client strike(Trap trap) {
    Replica caught = trap.caught();
    caught.signal("KILL");
    return rig.other(caught).client();
  }

  @Test
  void aConversionOutlivesItsReplicaAndRunsOnce() throws IOException, SQLException {
    // Packed files count five times, so these are large enough for YARN.
    byte[] noise = new byte[30_000];
    Random random = new Random(1);
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write("n,noise\n".getBytes(UTF_8));
      for (int row = 0; row < 2000; row++) {
        random.nextBytes(noise);
        out.write((row + ",x" + Base64.getEncoder().encodeToString(noise) + "\n").getBytes(UTF_8));
      }
    }
    folder.put("a.csv.gz", packed.toByteArray()).put("b.csv.gz", packed.toByteArray());
    Client survivor;
    try (Trap trap =
        new Trap(
            rig,
            "update",
            "dataset",
            "new.rounds -> 0 -> 'attempt' ->> 'submission' is null and new.rounds <> '[]'")) {
      CompletableFuture<?> unused =
          CompletableFuture.runAsync(() -> folder.request(rig.replicas.get(0).client(), "", ""));
      survivor = strike(trap);
    }

    JsonNode dataset =
        await()
            .atMost(Rig.PATIENCE)
            .until(
                () -> survivor.get("datasets").json().at("/items/0"),
                first -> !first.get("state").asText().equals("READING"));

    assertThat(
            survivor.lines(
                survivor.submit(
                    "aggregate", dataset, "local", "{measures: ['count(*)', 'sum(n)']}")))
        .containsExactly("4000,3998000");
    assertThat(rig.sandbox.applicationsOf(dataset)).hasSize(1);
    survivor.send("DELETE", "datasets/" + id(dataset)).expect(204);
    rig.settle();
  }

  @Test
  void aReplicaDiesJustBeforeTheRename() throws IOException, SQLException {
    Client survivor;
    JsonNode job;
    try (Trap trap = new Trap(rig, "update", "job", "new.next_action = 'PUBLISH'")) {
      job = publish(rig.replicas.get(0).client());
      survivor = strike(trap);
      assertThat(folder.list("")).singleElement().asString().startsWith("_");
    }

    assertPublishedOnce(survivor, job);
  }

  @Test
  void aReplicaDiesJustAfterTheRename() throws IOException, SQLException {
    Client survivor;
    JsonNode job;
    List<String> published;
    try (Trap trap =
        new Trap(rig, "update", "job", "new.state = 'SUCCEEDED' and new.output is not null")) {
      job = publish(rig.replicas.get(0).client());
      survivor = strike(trap);
      published = folder.list("out");
      trap.rollBack();
    }

    assertPublishedOnce(survivor, job);
    assertThat(folder.list("out")).isEqualTo(published);
  }

  @Test
  void aFolderThatSomeoneElseMakesBeforeTheTakeoverIsNotTakenForTheJobs()
      throws IOException, SQLException {
    Client survivor;
    JsonNode job;
    try (Trap trap = new Trap(rig, "update", "job", "new.next_action = 'PUBLISH'")) {
      job = publish(rig.replicas.get(0).client());
      survivor = strike(trap);
      folder.put("out/part-00000.parquet", "theirs").put("out/_SUCCESS", "");
    }

    assertThat(survivor.finish(job).at("/error/code").asText()).isEqualTo("PATH_EXISTS");
    assertThat(folder.list("out")).containsExactly("_SUCCESS", "part-00000.parquet");
    rig.settle();
    assertThat(folder.list("")).containsExactly("out");
  }

  @Test
  void theDraftOfACancelledJobIsSwept() throws IOException, SQLException {
    Client survivor;
    JsonNode job;
    try (Trap trap = new Trap(rig, "update", "job", "new.next_action = 'PUBLISH'")) {
      job = publish(rig.replicas.get(0).client());
      survivor = strike(trap);
      trap.rollBack();
    }

    survivor.cancel(job);

    rig.settle();
    await().atMost(Rig.PATIENCE).until(() -> folder.list("").isEmpty());
  }

  private void assertPublishedOnce(Client api, JsonNode job) throws IOException {
    assertThat(api.succeed(job).get("attempts").asInt()).isEqualTo(2);
    assertThat(api.preview(folder.dataset(api, "/out", "")).toString()).isEqualTo("[[1], [2]]");
    rig.settle();
    assertThat(folder.list("")).containsExactly("out");
  }
}
