package howdah.drills;

import static howdah.testing.Client.id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Programs;
import howdah.testing.Receiver;
import howdah.testing.Replica;
import howdah.testing.UserFolder;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Replicas and drivers that die under a program, and a replica that dies before it has sent a
 * webhook.
 */
@Tag("drills")
class ProgramFaultsIT {
  private final Rig rig = Rig.shared();
  @AutoClose private final UserFolder folder = new UserFolder(rig.sandbox);
  private final Programs programs = new Programs(folder);

  enum Fault {
    DRIVER_KILLED,
    REPLICA_KILLED,
    REPLICA_FROZEN,
    REPLICA_STOPPED
  }

  @ParameterizedTest
  @EnumSource
  void aProgramStartsAgainOnceWhatWasLeftOfItIsKilled(Fault fault)
      throws IOException, SQLException {
    Client first = rig.replicas.get(0).client();
    String type = programs.defineLeavingAChild(first);
    JsonNode job = first.submit(type, first.text("a\nb\na\n"), "auto", "{}");
    first.send("DELETE", "job-types/" + type).expect(204);
    await().atMost(Rig.PATIENCE).until(() -> endsOf(job).size() == 1);
    Replica holder = rig.holderOf(job);
    ProcessHandle driver = holder.drivers().get(0);
    List<ProcessHandle> children = programs.children();
    assertThat(children).isNotEmpty();

    switch (fault) {
      case DRIVER_KILLED -> driver.destroyForcibly();
      case REPLICA_KILLED -> holder.signal("KILL");
      case REPLICA_FROZEN -> holder.signal("STOP");
      case REPLICA_STOPPED -> holder.close();
    }
    await().atMost(Rig.PATIENCE).until(() -> endsOf(job).size() == 2);
    assertThat(endsOf(job)).containsExactlyInAnyOrder("KILLED", "UNDEFINED");
    if (fault == Fault.REPLICA_FROZEN) {
      thawBeforeItCanAskForItsLease(holder, job);
    }
    programs.openGate();

    Client api = rig.other(holder).client();
    assertThat(api.lines(job)).containsExactly("a,2", "b,1");
    assertThat(api.refresh(job).get("attempts").asInt())
        .isEqualTo(fault == Fault.REPLICA_STOPPED ? 1 : 2);
    assertThat(api.refresh(job).get("applications").findValuesAsText("finalStatus"))
        .containsExactly("KILLED", "SUCCEEDED");
    assertThat(endsOf(job)).hasSize(2);
    await().atMost(Rig.PATIENCE).until(() -> !driver.isAlive());
    await().until(() -> programs.children().isEmpty());
    rig.settle();
  }

  /** It finds its driver ended and tidies up, which must spare the next attempt's application. */
  private void thawBeforeItCanAskForItsLease(Replica frozen, JsonNode job) throws SQLException {
    await().atMost(Rig.PATIENCE).until(() -> frozen.drivers().isEmpty());
    try (Connection connection = rig.sql.connect();
        Statement statement = connection.createStatement()) {
      statement.execute("begin; lock table job");
      frozen.signal("CONT");
      await().during(Duration.ofSeconds(2)).until(() -> endsOf(job).contains("UNDEFINED"));
    }
  }

  private List<String> endsOf(JsonNode job) {
    return rig.sandbox.applicationsOf(job).stream()
        .map(each -> each.get("finalStatus").asText())
        .toList();
  }

  @Test
  void aReplicaDiesBetweenAJobsEndAndItsWebhook() throws IOException, SQLException {
    try (Receiver receiver = new Receiver(200)) {
      Client api = rig.replicas.get(0).client();
      JsonNode job;
      Client survivor;
      try (Trap trap = new Trap(rig, "insert", "webhook", "true")) {
        job =
            api.submit(
                receiver.notifying(Client.request("select", api.text("a\n"), "local", "{}")));
        Replica caught = trap.caught();
        caught.signal("KILL");
        survivor = rig.other(caught).client();
        assertThat(receiver.deliveries).isEmpty();
      }

      await()
          .atMost(Rig.PATIENCE)
          .until(
              () -> survivor.refresh(job).at("/notification/state").asText().equals("DELIVERED"));
      assertThat(receiver.deliveries)
          .singleElement()
          .matches(each -> each.body().contains(id(job)));
      rig.settle();
    }
  }
}
