package howdah.drills;

import static howdah.testing.Client.id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Together;
import java.io.IOException;
import java.net.Socket;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A replica is killed, or frozen until the other has taken over and then woken, at each point. */
@Tag("drills")
@ParameterizedClass
@ValueSource(strings = {"KILL", "STOP"})
class ReplicaFaultsIT {
  private static final Duration TAKEOVER = Duration.ofSeconds(30);

  @Parameter String signal;

  private final Rig rig = Rig.shared();
  private final Client any = rig.replicas.get(0).client();
  private Replica victim;
  private long struckAt;

  @AfterEach
  void wakeAndSettle() throws IOException {
    if (signal.equals("STOP") && victim != null) {
      victim.signal("CONT");
      Rig.pause(Duration.ofSeconds(2)); // Time to do whatever harm it can.
    }
    rig.settle();
  }

  /** Strikes whichever replica commits the change, and gives a client of the other. */
  private Client strike(String event, String table, String condition, Runnable cause)
      throws SQLException {
    try (Trap trap = new Trap(rig, event, table, condition)) {
      Future<?> unanswered =
          Together.aside(
              () -> {
                cause.run();
                return null;
              });
      strike(trap.caught());
      unanswered.cancel(false);
    }
    return rig.other(victim).client();
  }

  private void strike(Replica replica) {
    victim = replica;
    victim.signal(signal);
    struckAt = System.nanoTime();
    if (signal.equals("KILL")) {
      victim.process().onExit().join();
      victim.launch();
    }
  }

  private JsonNode newest(String table) {
    return Client.withId(
        rig.sql.column("select id from " + table + " order by serial desc limit 1").get(0));
  }

  private void awaitTakeover(String point, String table, String id) {
    Callable<List<String>> lease =
        () -> rig.sql.column("select lease from " + table + " where id = ?", id);
    List<String> held = await().until(lease, any -> true);
    await().atMost(TAKEOVER).until(lease, latest -> !latest.equals(held));
    Rig.report("%s while %s: taken over in %.1f s", signal, point, Rig.secondsSince(struckAt));
  }

  @Test
  void duringAnUpload() throws IOException {
    String before = any.get("datasets?limit=1").text();
    try (Socket upload = any.begin("POST", "datasets", 1 << 20)) {
      upload.getOutputStream().write(new byte[200_000]);
      String held = "select id from storage where leased_until > now() and swept_at is null";
      String storage = await().until(() -> rig.sql.column(held), ids -> !ids.isEmpty()).get(0);

      strike(rig.replicas.get(0));

      awaitTakeover("uploading", "storage", storage);
    }
    assertThat(rig.other(victim).client().get("datasets?limit=1").text()).isEqualTo(before);
  }

  @Test
  void duringAConversion() throws SQLException {
    // An upload's storage is leased at once. A conversion's is recorded without a lease.
    rig.sql.run(
        "create or replace function unleased(text) returns boolean language sql as 'select lease = 0 from storage where id = $1'");

    Client other =
        strike("insert", "storage_use", "unleased(new.storage_id)", () -> any.csv("k,v\na,1\n"));

    String dataset = id(newest("dataset"));
    awaitTakeover("converting", "dataset", dataset);
    assertThat(other.get("datasets/" + dataset + "?wait=30").json().get("state").asText())
        .isEqualTo("READY");
    assertThat(other.pages("datasets/" + dataset + "/rows?")).containsExactly(List.of("a", "1"));
    assertThat(rig.sql.column("select conversions from dataset where id = ?", dataset))
        .containsExactly("2");
  }

  @ParameterizedTest
  @CsvSource({
    "staging, Staging for YARN",
    "between recording and sending, Submitting to YARN",
    "running, Running on YARN"
  })
  void aJobOnYarnGetsOneApplication(String point, String phase) throws SQLException {
    JsonNode words = any.text("b a b\n");

    Client other =
        strike(
            "update",
            "job",
            "new.phase = '" + phase + "'",
            () -> any.submit("word-count", words, "yarn", "{}"));

    JsonNode job = newest("job");
    awaitTakeover(point, "job", id(job));
    assertThat(other.lines(job)).containsExactly("b,2", "a,1");
    assertThat(rig.sandbox.applicationsOf(job)).hasSize(1);
    assertThat(other.refresh(job).get("attempts").asInt()).isOne();
  }

  @Test
  void whileRunningLocally() {
    JsonNode job = Rig.runningJob(any, "local");
    List<ProcessHandle> workers =
        await()
            .until(
                () -> rig.holderOf(job).process().children().toList(),
                children -> !children.isEmpty());

    strike(rig.holderOf(job));

    awaitTakeover("running locally", "job", id(job));
    assertThat(rig.other(victim).client().lines(job)).isEqualTo(Rig.SLOW_ROWS);
    assertThat(signal.equals("STOP") || workers.stream().noneMatch(ProcessHandle::isAlive))
        .as("a worker dies with its replica")
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "accepting a run, insert, true",
    "ending a run, update of state, new.state = 'SUCCEEDED'"
  })
  void theRepeatOfARunGivesItsRowsOnce(String point, String event, String condition)
      throws SQLException {
    String table = any.newName();
    ObjectNode request = Client.request("select", any.csv("k\na\nb\n"), "auto", "{}");
    request.putObject("output").put("table", table).put("mode", "append");
    Function<Client, Client.Reply> run =
        client -> client.post("jobs/run?format=text", request.toString(), "Idempotency-Key", table);

    Client other =
        strike(
            event,
            "job",
            condition,
            () -> {
              var unused = run.apply(any);
            });

    assertThat(run.apply(other).expect(200).text()).isEqualTo("a\nb\n");
    Rig.report(
        "%s while %s: the repeat had its rows in %.1f s",
        signal, point, Rig.secondsSince(struckAt));
    assertThat(rig.sql.column("select id from job where idempotency_key = ?", table)).hasSize(1);
    assertThat(other.answer("select k from " + table)).containsExactly("a", "b");
  }

  @Test
  void whileLoading() throws SQLException {
    List<String> lines = IntStream.range(0, 500_000).mapToObj(i -> "line " + i).toList();
    JsonNode dataset = any.text(String.join("\n", lines));

    Client other =
        strike(
            "insert", "result_block", "true", () -> any.submit("select", dataset, "local", "{}"));

    JsonNode job = newest("job");
    awaitTakeover("loading", "job", id(job));
    assertThat(other.succeed(job).get("attempts").asInt()).isOne();
    assertThat(other.get("jobs/" + id(job) + "/results?format=text").text().lines().toList())
        .isEqualTo(lines);
  }

  @Test
  void whileCancelling() throws SQLException {
    JsonNode job = any.awaitPhase(any.submit(any.endless("yarn")), "Running", Rig.PATIENCE);

    Client other =
        strike(
            "update",
            "job",
            "new.state = 'CANCELLING'",
            () -> rig.holderOf(job).client().send("POST", "jobs/" + id(job) + "/cancel"));

    awaitTakeover("cancelling", "job", id(job));
    assertThat(other.finish(job).get("state").asText()).isEqualTo("CANCELLED");
    assertThat(rig.sandbox.applicationsOf(job))
        .extracting(application -> application.get("finalStatus").asText())
        .containsExactly("KILLED");
  }

  @Test
  void whileDeleting() throws SQLException {
    JsonNode words = any.text("a\n");
    JsonNode job = any.succeed(any.submit("select", words, "local", "{}"));
    String originals =
        rig.sql.column("select originals from dataset where id = ?", id(words)).get(0);

    Client other =
        strike(
            "update of swept_at",
            "storage",
            "new.id = '" + originals + "'",
            () -> any.send("DELETE", "datasets/" + id(words)));

    awaitTakeover("deleting", "storage", originals);
    other.get("datasets/" + id(words)).expect(404);
    assertThat(other.lines(job)).containsExactly("a");
  }
}
