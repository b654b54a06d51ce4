package howdah.drills;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Together;
import howdah.testing.UserFolder;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replicas that die in an append, in a merge, and around the renames of a replacement. */
@Tag("drills")
class TableFaultsIT {
  private static final String OLD = "[[1, 1], [1, 2], [1, 3]]";
  private static final String NEW = "[[2, 1], [2, 2], [2, 3]]";

  private final Rig rig = Rig.shared();
  private final Client first = rig.replicas.get(0).client();
  private final String name = first.newName();
  @AutoClose private final UserFolder folder = new UserFolder(rig.sandbox);

  private Client strike(Trap trap) {
    Replica caught = trap.caught();
    caught.signal("KILL");
    return rig.other(caught).client();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anAppendThatIsSentAgainLandsOnce(boolean commits) throws IOException, SQLException {
    first.append(name, "v\n1\n", "").expect(200);
    Client survivor;
    try (Trap trap = new Trap(rig, "insert", "table_append", "true")) {
      CompletableFuture<?> unused =
          Together.aside(() -> first.append(name, "v\n2\n", "", "Idempotency-Key", name));
      survivor = strike(trap);
      if (!commits) {
        trap.rollBack();
      }
    }

    survivor.append(name, "v\n2\n", "", "Idempotency-Key", name).expect(200);

    rig.settle();
    assertThat(survivor.answer("select v from " + name)).containsExactly("1", "2");
  }

  @Test
  void aMergeThatIsCutShortIsDoneAgain() throws IOException, SQLException {
    Client survivor;
    try (Trap trap = new Trap(rig, "delete", "table_part", "true")) {
      first.append(name, "v\n1\n", "").expect(200);
      first.append(name, "v\n2\n", "").expect(200);
      survivor = strike(trap);
      trap.rollBack();
    }

    rig.settle();

    assertThat(
            rig.sql.column(
                "select position from table_part join named_table it on it.id = table_id where name = ?",
                name))
        .hasSize(1);
    assertThat(survivor.answer("select v from " + name)).containsExactly("1", "2");
  }

  private JsonNode replaceThreePartitions() throws IOException {
    folder.put("dt=1/a.csv", "v\n1\n").put("dt=2/a.csv", "v\n1\n").put("dt=3/a.csv", "v\n1\n");
    first.putTable(name, "{path: '" + folder.path + "'}").expect(201);
    ObjectNode request = Client.statement("select v + 1 as v, dt from " + name).put("reuse", false);
    request.set(
        "output",
        Client.parse(
            "{path: '" + folder.path + "', format: 'csv', partitionBy: ['dt'], mode: 'replace'}"));
    return first.submit(request);
  }

  /** Makes the first of the recorded renames, as the replica that was killed could have. */
  private void rename(int count) throws IOException {
    String draft =
        folder.list("").stream()
            .filter(each -> each.matches("_howdah-\\w+"))
            .findFirst()
            .orElseThrow();
    for (int made = 0; made < count; made++) {
      String partition = "dt=" + (1 + made / 2);
      assertThat(
              made % 2 == 0
                  ? folder.hdfs.rename(
                      folder.at(partition),
                      folder.at(draft + "-old/" + folder.at("").getName() + "/" + partition))
                  : folder.hdfs.rename(folder.at(draft + "/" + partition), folder.at(partition)))
          .isTrue();
    }
  }

  private void assertEndsWith(Client api, String rows) throws IOException {
    assertThat(api.pages("tables/" + name + "/rows?").toString()).isEqualTo(rows);
    rig.settle();
    await()
        .atMost(Rig.PATIENCE)
        .until(() -> folder.list("").equals(List.of("dt=1", "dt=2", "dt=3")));
  }

  /** The table is read while nobody has taken over yet, and must not show the half that is done. */
  @ParameterizedTest
  @ValueSource(ints = {0, 3})
  void aReplacementIsFinishedAfterAnyNumberOfItsRenames(int renames)
      throws IOException, SQLException {
    Client survivor;
    JsonNode job;
    try (Trap trap = new Trap(rig, "update", "publication", "new.step ->> 'kind' = 'moving'")) {
      job = replaceThreePartitions();
      survivor = strike(trap);
      rename(renames);
    }

    assertEndsWith(survivor, NEW);
    survivor.succeed(job);
  }

  @Test
  void aReplicaDiesAfterTheLastRename() throws IOException, SQLException {
    Client survivor;
    JsonNode job;
    try (Trap trap = new Trap(rig, "delete", "publication", "true")) {
      job = replaceThreePartitions();
      survivor = strike(trap);
      trap.rollBack();
    }

    assertEndsWith(survivor, NEW);
    survivor.succeed(job);
  }

  @Test
  void aReplacementThatMeetsSomethingNewHalfwayIsTakenBackWhole() throws IOException, SQLException {
    Client survivor;
    JsonNode job;
    try (Trap trap = new Trap(rig, "update", "publication", "new.step ->> 'kind' = 'moving'")) {
      job = replaceThreePartitions();
      survivor = strike(trap);
      rename(3);
      folder.put("dt=3/_temporary/theirs", "x");
    }

    assertThat(survivor.finish(job).at("/error/code").asText()).isEqualTo("PATH_EXISTS");
    assertEndsWith(survivor, OLD);
    assertThat(folder.list("dt=3")).containsExactly("_temporary", "a.csv");
  }

  /** Runs {@code work} while no replica can start to read a new dataset. */
  private void whileReadingIsHeldUp(Runnable work) {
    rig.sql.run(
        """
        create or replace function hold() returns trigger language plpgsql as
          'begin new.leased_until = ''infinity''; return new; end';
        create trigger hold before insert on dataset for each row execute function hold()""");
    try {
      work.run();
    } finally {
      rig.sql.run("drop trigger hold on dataset");
      rig.sql.run("update dataset set leased_until = '-infinity' where leased_until = 'infinity'");
    }
  }

  @Test
  void noJobRunsWithoutFilesThatTakeLongToRead() throws IOException {
    String followed = first.newName();
    first.append(name, "v\n1\n", "").expect(200);
    first.putTable(followed, "{path: '" + folder.put("a.csv", "v\n1\n").path + "'}").expect(201);
    folder.put("b.csv", "v,note\n2,new\n");
    List<JsonNode> pending = new ArrayList<>();

    whileReadingIsHeldUp(
        () -> {
          CompletableFuture<JsonNode> job =
              Together.aside(() -> first.submit(Client.statement("select * from " + followed)));
          pending.add(first.append(name, "v\n2\n", "").expect(202).json());
          pending.add(first.refresh(job.join()));
          first
              .post("jobs", Client.statement("select v from " + name).toString())
              .isProblem(409, "DATASET_NOT_READY", Client.id(pending.get(0)));
          first.putTable(name, "{readers: []}").isProblem(409, "DATASET_NOT_READY");
        });

    assertThat(pending.get(1).get("phase").asText())
        .isEqualTo("Waiting for the new files of " + followed);
    assertThat(first.lines(pending.get(1))).containsExactly("1,null", "2,new");
    assertThat(
            first
                .get("datasets/" + Client.id(pending.get(0)) + "?wait=50")
                .json()
                .get("state")
                .asText())
        .isEqualTo("READY");
    assertThat(first.answer("select v from " + name)).containsExactly("1", "2");
  }
}
