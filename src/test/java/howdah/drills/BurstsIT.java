package howdah.drills;

import static howdah.testing.Client.id;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Together;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Many requests at once, each just within a limit, queue and do not fill a replica's heap. */
@Tag("bursts")
class BurstsIT {
  private final Rig rig = Rig.shared();
  private final Client api = rig.replicas.get(0).client();

  @AfterEach
  void settle() throws IOException {
    rig.settle();
  }

  /** Clients that all come while the job is unfinished, so that they wait for it together. */
  private void waitFor(JsonNode blocker, int clients, IntFunction<Client.Reply> call) {
    CompletableFuture<List<Integer>> statuses =
        Together.aside(() -> Together.run(clients, i -> call.apply(i).status()));
    Rig.pause(Duration.ofSeconds(12));
    api.send("POST", "jobs/" + id(blocker) + "/cancel").expect(200);
    assertThat(statuses.join()).isSubsetOf(200, 202);
  }

  /** A queued job that no replica can claim, so that waiting for it costs no work. */
  private JsonNode unfinishedJob(JsonNode input) {
    JsonNode job = api.succeed(api.submit("select", input, "auto", "{}"));
    rig.sql.run(
        "update job set state = 'QUEUED', result = null, leased_until = 'infinity' where id = ?",
        id(job));
    return job;
  }

  @Test
  void largeSubmissionsAndTheClientsThatWaitForThem() {
    JsonNode blocker = unfinishedJob(api.text("a\n"));
    String large =
        Client.request(
                "word-count", blocker, "auto", "{stopWords: ['ж" + "x".repeat(1_000_000) + "']}")
            .toString();
    String job = "jobs/" + id(api.post("jobs", large).expect(202).json());

    waitFor(
        blocker,
        400,
        i ->
            switch (i % 8) {
              case 0 -> api.get(job + "/events");
              case 1, 2 -> api.get(job + "?wait=50");
              case 3 -> api.get(job);
              case 4 -> api.get("jobs?limit=3");
              default -> api.post("jobs?wait=50", large);
            });
  }

  @Test
  void wideTables() {
    IntFunction<String> name = i -> "ж" + "column".repeat(15) + i;
    JsonNode wide =
        api.csv(
            IntStream.range(0, 2000).mapToObj(name).collect(joining(","))
                + "\n"
                + "1 kg,".repeat(1999)
                + "1\n");
    String done = "jobs/" + id(api.succeed(api.submit("select", wide, "auto", "{}")));
    JsonNode blocker = unfinishedJob(wide);
    String next = Client.request("select", blocker, "auto", "{}").toString();

    waitFor(
        blocker,
        240,
        i ->
            switch (i % 6) {
              case 0 -> api.get("datasets/" + id(wide));
              case 1 -> api.get("datasets/" + id(wide) + "/rows");
              case 2 -> api.get(done + "/results");
              case 3 -> api.get("jobs/" + id(blocker) + "?wait=50");
              case 4 -> api.post("jobs?dryRun=true", next);
              default -> api.post("jobs?wait=50", next);
            });
  }

  @Test
  void rowsAtTheLimitAreUploadedLoadedAndReadSideBySide() {
    String cell = "ж\t".repeat((16 << 20) / 3 - 2);
    byte[] file = ("k,v\n" + ("1,\"" + cell + "\"\n").repeat(2)).getBytes(UTF_8);
    List<List<String>> rows = Collections.nCopies(2, List.of("1", cell));

    List<Boolean> whole =
        Together.run(
            4,
            client -> {
              JsonNode dataset =
                  api.send(
                          "POST",
                          "datasets?name=a.csv&delimiter=,",
                          HttpRequest.BodyPublishers.ofByteArray(file))
                      .expect(201, 202)
                      .json();
              await()
                  .atMost(Rig.PATIENCE)
                  .until(
                      () ->
                          api.get("datasets/" + id(dataset) + "?wait=50")
                              .json()
                              .get("state")
                              .asText()
                              .equals("READY"));
              String results =
                  "jobs/"
                      + id(api.succeed(api.submit("select", dataset, "auto", "{}")))
                      + "/results?";
              return !Together.run(
                      3,
                      i ->
                          switch (i) {
                            case 0 -> api.pages(results).equals(rows);
                            case 1 -> api.pages("datasets/" + id(dataset) + "/rows?").equals(rows);
                            default ->
                                Arrays.equals(
                                    api.get(results + "format=csv").text().getBytes(UTF_8), file);
                          })
                  .contains(false);
            });

    assertThat(whole).containsOnly(true);
  }
}
