package howdah.drills;

import static howdah.testing.Client.id;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Shell;
import howdah.testing.Together;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each dependency is away for a minute: first frozen, so that calls to it hang, and then gone. */
@Tag("drills")
class OutagesIT {
  private static final Duration FROZEN = Duration.ofSeconds(25);
  private static final Duration WHOLE = Duration.ofSeconds(60);
  private static final double PROMISED_SECONDS = 10;
  private static final int CROWD = 20;

  private final Rig rig = Rig.shared();
  private final Replica replica = rig.replicas.get(0);
  private final Client api = replica.client();
  private final JsonNode words = api.text("b a b\n");
  private final JsonNode stored = api.succeed(api.submit("word-count", words, "local", "{}"));
  private double slowest;

  @AfterEach
  void settle() throws IOException {
    rig.settle();
  }

  private void outage(String part, String command, String name, Runnable meanwhile) {
    JsonNode running = Rig.runningJob(api, "yarn");
    long start = System.nanoTime();
    Consumer<Duration> checkUntil =
        end -> {
          do {
            meanwhile.run();
            replica.open("/q/health/live").expect(200);
            api.get("job-types/word-count").expect(200);
            Rig.pause(Duration.ofSeconds(1));
          } while (Rig.secondsSince(start) < (double) end.toSeconds());
          assertThat(api.get("status").json().at("/" + name + "/up").asBoolean()).isFalse();
          assertThat(replica.open("/q/health/ready").json().findValue(name).asText())
              .startsWith("away: ");
        };
    String processes =
        rig.processes(command).stream()
            .flatMap(each -> Stream.concat(Stream.of(each), each.children()))
            .map(each -> String.valueOf(each.pid()))
            .distinct()
            .collect(joining(" "));
    try {
      Shell.run(Map.of(), "kill -STOP " + processes + " || true");
      try {
        checkUntil.accept(FROZEN);
      } finally {
        Shell.run(Map.of(), "kill -CONT " + processes + " || true");
      }
      rig.sandbox.control("stop " + part);
      checkUntil.accept(WHOLE);
    } finally {
      rig.sandbox.control("start " + part);
    }
    long back = System.nanoTime();
    await()
        .atMost(Rig.PATIENCE)
        .until(
            () ->
                api.get("status").json().at("/" + name + "/up").asBoolean()
                    && api.get("jobs?limit=1").status() == 200);
    Rig.report(
        "%s away: %s; seen to be back after %.1f s",
        name,
        slowest == 0
            ? "no call refused"
            : String.format(Locale.ROOT, "the slowest 503 took %.1f s", slowest),
        Rig.secondsSince(back));
    assertThat(api.lines(running)).isEqualTo(Rig.SLOW_ROWS);
    assertThat(api.lines(api.submit("word-count", api.text("c\n"), "auto", "{}")))
        .containsExactly("c,1");
  }

  /** Each call is made by more clients at once than the service serves at once. */
  private void refusedInTime(String name, List<Supplier<Client.Reply>> calls) {
    long start = System.nanoTime();
    List<Client.Reply> replies =
        Together.run(CROWD * calls.size(), i -> calls.get(i % calls.size()).get());
    slowest = Math.max(slowest, Rig.secondsSince(start));
    for (Client.Reply reply : replies) {
      reply.isProblem(503, "BACKEND_UNAVAILABLE", name);
      assertThat(reply.header("Retry-After")).isNotEmpty();
    }
    assertThat(slowest).isLessThan(PROMISED_SECONDS);
  }

  @Test
  void postgresql() {
    outage(
        "postgres",
        "bin/postgres",
        "postgresql",
        () ->
            refusedInTime(
                "PostgreSQL",
                List.of(
                    () -> api.get("jobs/" + id(stored)),
                    () -> api.get("jobs/" + id(stored) + "/results?wait=50"),
                    () -> api.get("datasets"),
                    () -> api.get("job-types"),
                    () -> api.post("datasets", "a\n"),
                    () ->
                        api.post(
                            "jobs", Client.request("select", words, "auto", "{}").toString()))));
  }

  @Test
  void hdfs() {
    List<JsonNode> queued = new ArrayList<>();
    List<CompletableFuture<Client.Reply>> readAgain = new ArrayList<>();
    outage(
        "hdfs",
        "hdfs.ready",
        "hdfs",
        () -> {
          if (readAgain.isEmpty()) {
            readAgain.add(Together.aside(() -> api.send("POST", "datasets?from=" + id(words))));
          }
          refusedInTime(
              "HDFS",
              List.of(
                  () -> api.post("datasets", "a\n"),
                  () -> api.get("datasets/" + id(words) + "/rows"),
                  () -> api.get("datasets/" + id(words) + "/files/0")));
          assertThat(api.lines(stored)).containsExactly("b,2", "a,1");
          assertThat(api.get("jobs/" + id(stored) + "/results?format=text").text())
              .isEqualTo("b\t2\na\t1\n");
          queued.add(api.submit("select", words, "local", "{}"));
          assertThat(
                  rig.sql.column("select id from job where state = 'RUNNING' and engine = 'LOCAL'"))
              .as("jobs that have had their turn")
              .hasSizeLessThanOrEqualTo(8);
        });
    assertThat(queued).allSatisfy(job -> assertThat(api.lines(job)).containsExactly("b a b"));
    // It may be read in the moment between the thaw and the stop, within its call's 30 s.
    String dataset = id(readAgain.get(0).join().expect(201, 202).json());
    assertThat(api.get("datasets/" + dataset + "?wait=50").json().get("state").asText())
        .isEqualTo("READY");
    assertThat(
            rig.sql.column("select conversions from dataset where id = ? and lease > 1", dataset))
        .as("of its several conversions, those that count against it")
        .containsExactly("1");
  }

  @Test
  void yarn() {
    List<JsonNode> queued = new ArrayList<>();
    outage(
        "resourcemanager",
        "resourcemanager.ready",
        "yarn",
        () -> {
          assertThat(api.lines(api.submit("select", api.text("a\n"), "auto", "{}")))
              .containsExactly("a");
          if (queued.isEmpty()) {
            queued.add(api.submit("select", words, "yarn", "{}"));
            assertThat(api.awaitPhase(queued.get(0), "Waiting: ", FROZEN).get("phase").asText())
                .isEqualTo("Waiting: YARN is unavailable.");
          }
        });
    assertThat(api.lines(queued.get(0))).containsExactly("b a b");
  }
}
