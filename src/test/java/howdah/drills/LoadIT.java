package howdah.drills;

import static howdah.testing.Client.id;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Dice;
import howdah.testing.Together;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Clients that are many, or that vanish, and a replica that is stopped among them. */
@Tag("drills")
class LoadIT {
  private final Rig rig = Rig.shared();
  private final Client api = rig.replicas.get(0).client();

  @AfterEach
  void settle() throws IOException {
    rig.settle();
  }

  @Test
  void clientsThatVanishLeaveNothingBehindAndHoldNoMemory() throws IOException {
    JsonNode large = api.text(("x".repeat(999) + "\n").repeat(30_000));
    String results =
        "jobs/" + id(api.succeed(api.submit("select", large, "auto", "{}"))) + "/results";
    String export = results + "?format=csv";

    for (int i = 0; i < 20; i++) {
      try (Socket upload = api.begin("POST", "datasets", 1 << 20);
          Socket download = api.begin("GET", export, 0);
          Socket page = api.begin("GET", results + "?limit=10000", 0)) {
        upload.getOutputStream().write("a\n".repeat(100_000).getBytes(UTF_8));
        assertThat(download.getInputStream().readNBytes(1000)).hasSize(1000);
        assertThat(page.getInputStream().readNBytes(1000)).hasSize(1000);
      }
    }

    assertThat(api.get(export).expect(200).text().lines()).hasSize(30_001);
    JsonNode next = api.text("a\n");
    assertThat(api.get("datasets?limit=2").json().findValuesAsText("id"))
        .containsExactly(id(next), id(large));
  }

  @Test
  void aReplicaStoppedUnderLoadLosesNoAcceptedRequestAndInventsNone() {
    JsonNode words = api.text("b a b\n");
    String request = Client.request("word-count", words, "auto", "{}").toString();
    Queue<String> accepted = new ConcurrentLinkedQueue<>();
    Supplier<Integer> client =
        () -> {
          try {
            for (Client.Reply reply = api.post("jobs?wait=50", request);
                reply.status() != 503;
                reply = api.post("jobs?wait=50", request)) {
              accepted.add(id(reply.expect(200, 202).json()));
            }
            return 503;
          } catch (UncheckedIOException closed) {
            return 0;
          }
        };
    List<CompletableFuture<Integer>> clients =
        Stream.generate(() -> Together.aside(client)).limit(16).toList();
    await().atMost(Rig.PATIENCE).until(() -> accepted.size() > 30);

    long start = System.nanoTime();
    rig.replicas.get(0).close();

    Rig.report("SIGTERM under load: stopped in %.1f s", Rig.secondsSince(start));
    clients.forEach(CompletableFuture::join);
    assertThat(rig.sql.column("select id from job where input_id = ?", id(words)))
        .hasSameElementsAs(accepted);
    Client other = rig.replicas.get(1).client();
    assertThat(accepted)
        .allSatisfy(
            job -> assertThat(other.lines(Client.withId(job))).containsExactly("b,2", "a,1"));
  }

  @Test
  void tenThousandRequestsGiveNoErrorAndNoDuplicate() {
    JsonNode numbers = api.csv("n\n1\n2\n3\n");
    Map<String, String> made = new ConcurrentHashMap<>();
    AtomicInteger remaining = new AtomicInteger(10_000);
    long start = System.nanoTime();

    Together.run(64, seed -> callUntilDone(new Dice(new Random(seed)), numbers, made, remaining));

    Rig.report(
        "10,000 requests from 64 clients: %.0f s, %d datasets and jobs",
        Rig.secondsSince(start), made.size());
    assertThat(
            rig.sql.column(
                "select id from job where input_id = ? union all select id from dataset where name = ?",
                id(numbers),
                id(numbers)))
        .containsExactlyInAnyOrderElementsOf(made.values());
  }

  private boolean callUntilDone(
      Dice dice, JsonNode numbers, Map<String, String> made, AtomicInteger remaining) {
    while (remaining.decrementAndGet() >= 0) {
      Client client = dice.pick(rig.replicas).client();
      int number = dice.below(300);
      String key = id(numbers) + number;
      String job = made.get(key);
      int kind = dice.below(10);
      if (kind == 0) {
        String dataset =
            id(
                client
                    .post(
                        "datasets?name=" + id(numbers),
                        number % 50 + "\n",
                        "Idempotency-Key",
                        "upload" + id(numbers) + number % 50)
                    .expect(201, 202)
                    .json());
        assertThat(made.computeIfAbsent("upload" + number % 50, first -> dataset))
            .isEqualTo(dataset);
      } else if (kind < 4 || job == null) {
        String request =
            Client.request(
                    "aggregate",
                    numbers,
                    "auto",
                    "{measures: ['sum(n) + " + number % 100 + " as total']}")
                .put("reuse", true)
                .toString();
        String answer =
            id(client.post("jobs", request, "Idempotency-Key", key).expect(200, 202).json());
        assertThat(made.computeIfAbsent(key, first -> answer)).isEqualTo(answer);
      } else if (kind < 7) {
        Client.Reply rows = client.get("jobs/" + job + "/results").expect(200, 409);
        assertThat(
                rows.status() == 409 || rows.json().at("/rows/0/total").asInt() == 6 + number % 100)
            .isTrue();
      } else {
        client.get(dice.oneIn(5) ? "jobs?limit=5" : "jobs/" + job).expect(200);
      }
    }
    return true;
  }
}
