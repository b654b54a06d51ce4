package howdah.drills;

import static howdah.testing.Client.id;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.admission.MemoryBudget;
import howdah.dataset.DatasetView;
import howdah.job.JobView;
import howdah.storage.Page;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Together;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Many requests at once, each just within a limit, queue and do not fill a replica's heap. */
@Tag("drills")
class BurstsIT {
  private final Rig rig = Rig.shared();
  private final Client api = rig.replicas.get(0).client();

  @AfterEach
  void settle() throws IOException {
    rig.settle();
    await("every answer to be let go")
        .atMost(Rig.PATIENCE)
        .untilAsserted(
            () ->
                assertThat(rig.replicas.get(0).liveClasses())
                    .contains(MemoryBudget.class.getName())
                    .doesNotContain(
                        Page.class.getName(),
                        JobView.class.getName(),
                        DatasetView.class.getName()));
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
    String large = Heavy.submission(blocker);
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
    JsonNode wide = Heavy.wideTable(api);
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
  void aLargeSubmissionWithNoRoomForItsInputsIsToldToComeAgain() throws IOException {
    String request =
        """
        {"type": "sql", "params": {"query": "select count(*) from a, b, c",
          "tables": {"a": "%s", "b": "%s", "c": "%s"}}}"""
                .formatted(id(Heavy.wideTable(api)), id(api.text("b\n")), id(api.text("c\n")))
            + " ".repeat(20_000);
    Replica service = rig.replicas.get(0);
    await().until(() -> service.reservedMemory() == 0);

    Socket stalled = api.begin("POST", "jobs", request.length());
    try (stalled) {
      await().until(() -> service.reservedMemory() > 0);
      Client.Reply refusal = api.post("jobs", request);

      refusal.isProblem(503, "BACKEND_UNAVAILABLE", "large submissions");
      assertThat(refusal.header("Retry-After")).isNotEmpty();
    }

    await().until(() -> service.reservedMemory() == 0);
    api.succeed(api.post("jobs", request).expect(200, 202).json());
  }

  @Test
  void aLongListOfJobsThatAreQueuedWithAWideInput() {
    JsonNode wide = Heavy.wideTable(api);
    rig.sql.run(
        """
        insert into job (id, owner, request_hash, type, input_id, params, requested_engine, reuse,
          columns, state, phase, progress, inputs, faults, attempts, counters, created_at, deadline, leased_until)
        select 'job_wide' || n, owner, '', 'select', id, '{}', 'AUTO', false,
          '[]', 'QUEUED', '', 0, jsonb_build_array(content -> 'rows'), 0, 0, '{}', now(), now() + '1 day', 'infinity'
        from dataset, generate_series(1, 200) n where id = ?""",
        id(wide));
    try {
      assertThat(api.get("jobs?state=QUEUED&limit=1000").expect(200).json().get("items"))
          .hasSize(200);
    } finally {
      rig.sql.run("delete from job where input_id = ?", id(wide));
    }
  }

  @Test
  void uploadsAtTheLimitOfColumnsInAll() {
    List<JsonNode> datasets = Together.run(4, client -> Heavy.mostColumnsInAll(api));

    assertThat(datasets).extracting(dataset -> dataset.get("rowCount").asInt()).containsOnly(300);
  }

  @Test
  void rowsAtTheLimitAreUploadedLoadedAndReadSideBySide() {
    Together.runAll(Collections.nCopies(4, () -> Heavy.passLongRowsThrough(api)));
  }

  @Test
  void hundredsOfUploadsWaitForTheirTurn() throws IOException {
    byte[] file = ("x".repeat(999) + "\n").repeat(1000).getBytes(UTF_8);
    List<Socket> stalled = new ArrayList<>();
    for (int i = 0; i < 16; i++) {
      stalled.add(api.begin("POST", "datasets", file.length));
    }

    CompletableFuture<List<String>> uploads =
        Together.aside(
            () ->
                Together.run(
                    600,
                    i ->
                        id(
                            api.send(
                                    "POST",
                                    "datasets?name=burst.txt",
                                    HttpRequest.BodyPublishers.ofByteArray(file))
                                .expect(201, 202)
                                .json())));
    Rig.pause(Duration.ofSeconds(5));
    IOUtils.close(stalled.toArray(Socket[]::new));

    assertThat(uploads.join())
        .hasSameElementsAs(rig.sql.column("select id from dataset where name = 'burst.txt'"));
  }
}
