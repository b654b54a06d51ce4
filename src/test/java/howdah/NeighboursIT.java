package howdah;

import static howdah.testing.Client.id;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Packed;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.Together;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Whatever one owner does, another's work goes on. */
class NeighboursIT {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final String SMALL_FILE = "k,v\na,1\nb,2\n";

  private final Replica service = Replica.shared();
  private final Client noisy = service.client();
  private final Client quiet = service.otherOwner();

  private List<String> beingRead() {
    return service.sql().column("select id from dataset where state = 'READING'");
  }

  private void deleteWhatIsBeingRead() {
    beingRead().forEach(id -> noisy.send("DELETE", "datasets/" + id).expect(204));
  }

  @Test
  void smallFilesThatUnpackToGigabytesHoldUpNobodyElse() throws IOException {
    byte[] packed = Packed.gzip("a\n", 500_000_000);
    var unused = Together.aside(() -> Together.run(2, i -> noisy.upload("name=large.gz", packed)));
    try {
      await().atMost(PATIENCE).until(() -> beingRead().size() == 2);

      quiet.csv(SMALL_FILE);

      assertThat(beingRead()).hasSize(2);
    } finally {
      deleteWhatIsBeingRead();
    }
  }

  @Test
  void anUnreadExportOfLongRowsHoldsUpNobodyElse() throws IOException {
    String longRows = ("x".repeat(8 << 20) + "\n").repeat(3);
    JsonNode job = noisy.succeed(noisy.submit("select", noisy.text(longRows), "auto", "{}"));

    try (Socket export = noisy.begin("GET", "jobs/" + id(job) + "/results?format=csv", 0)) {
      assertThat(export.getInputStream().readNBytes(1000)).hasSize(1000);
      var unused = Together.aside(() -> Together.run(2, i -> noisy.post("datasets", longRows)));
      await().atMost(PATIENCE).until(() -> beingRead().size() == 2);

      noisy.csv(SMALL_FILE);
      quiet.csv(SMALL_FILE);
      JsonNode theirs = quiet.submit("select", quiet.text(longRows), "auto", "{}");

      assertThat(quiet.rows(theirs)).hasSize(3);
    }
    await().atMost(PATIENCE).until(() -> beingRead().isEmpty());
  }

  @Test
  void submissionsThatNeverArriveHoldUpNobodyElse() throws IOException {
    List<Socket> stalled = new ArrayList<>();
    try {
      while (stalled.size() < 250) {
        stalled.add(noisy.begin("POST", "jobs", 100));
      }

      assertThat(quiet.lines(quiet.submit("select", quiet.csv(SMALL_FILE), "auto", "{}")))
          .hasSize(2);
      stalled.get(0).setSoTimeout(1);
      assertThatThrownBy(stalled.get(0).getInputStream()::read)
          .as("the first is still waited for")
          .isInstanceOf(SocketTimeoutException.class);
    } finally {
      IOUtils.close(stalled.toArray(Socket[]::new));
    }
  }

  @Test
  void anOwnerWhoHoldsEveryWorkerGivesOneBackAtNoCost() {
    List<JsonNode> endless =
        Stream.generate(
                () -> noisy.awaitPhase(noisy.submit(noisy.endless("local")), "Running", PATIENCE))
            .limit(2)
            .toList();
    try {
      JsonNode job =
          quiet.submit(
              Client.request("select", quiet.text("a\n"), "local", "{}").put("timeoutSeconds", 60));

      assertThat(quiet.lines(job)).containsExactly("a");
      assertThat(endless)
          .extracting(each -> noisy.awaitPhase(each, "Running", PATIENCE).get("attempts").asInt())
          .containsExactly(1, 1);
    } finally {
      endless.forEach(noisy::cancel);
    }
  }

  @Test
  void aLongQueueThatKeepsMovingSendsNothingToYarn() {
    try (Replica one =
        new Replica(
                Sandbox.shared(),
                "queue",
                "HOWDAH_LOCAL_WORKERS=1",
                "HOWDAH_LOCAL_PATIENCE=4s",
                Replica.NO_QUICK_RUNS)
            .ready()) {
      Client api = one.client();
      JsonNode ones = api.csv("k\n" + "1\n".repeat(2000));
      String params = "{with: '" + id(ones) + "', on: ['k'], where: 'k < 0'}";
      api.succeed(api.submit("join", ones, "auto", params));

      List<JsonNode> burst =
          Together.run(50, i -> api.succeed(api.submit("join", ones, "auto", params)));

      assertThat(burst).extracting(job -> job.get("engine").asText()).containsOnly("local");
      assertThat(burst)
          .as("some waited past the patience")
          .anyMatch(job -> job.at("/timings/queuedMillis").asInt() > 4000);
    }
  }

  @Test
  @Tag("clusters")
  void aSlowExpressionIsSampledWhereATimeoutReachesIt() {
    try (Replica split =
        new Replica(Sandbox.shared(), "sampled", "HOWDAH_TASKS_INPUT_PER_REDUCER=200K").ready()) {
      Client api = split.client();
      String slow =
          Collections.nCopies(90, "regexp_like(line, '(?:a{1,30}){1,30}b')").stream()
              .collect(joining(" or "));
      ObjectNode request =
          Client.request(
              "select",
              api.text(("a".repeat(4000) + "\n").repeat(200)),
              "yarn",
              "{orderBy: ['line']}");
      request.put("timeoutSeconds", 10).withObject("params").put("where", slow);

      JsonNode job = api.finish(api.submit(request));

      assertThat(job.at("/error/code").asText()).isEqualTo("TIMED_OUT");
      assertThat(job.at("/yarn/finalStatus").asText()).isEqualTo("KILLED");
    }
  }
}
