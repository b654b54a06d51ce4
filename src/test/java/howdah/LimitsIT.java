package howdah;

import static howdah.testing.Client.id;
import static howdah.testing.Client.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.input.NullInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Limits, fairness, retention and settings that cannot work. */
class LimitsIT {
  private static Replica service;
  private final Client api = service.client();

  @BeforeAll
  static void start() {
    service =
        new Replica(
                Sandbox.shared(),
                "limits",
                "HOWDAH_LIMITS_UPLOAD=1M",
                "HOWDAH_LIMITS_MULTIPART=1K",
                "HOWDAH_LIMITS_FILES=2",
                "HOWDAH_LIMITS_UNFINISHED_JOBS=8",
                "HOWDAH_LOCAL_WORKERS=1",
                "HOWDAH_LOCAL_PATIENCE=1h",
                Replica.NO_QUICK_RUNS,
                "HOWDAH_LOCAL_MAX_INPUT=500K",
                "QUARKUS_LOG_CONSOLE_JSON_ENABLED=true")
            .ready();
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  @Test
  void eachLimitIsNamed() {
    byte[] tooMuch = new byte[(1 << 20) + 1];
    String part =
        "--e\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a\"\r\n\r\na\r\n";
    String[] form = {"Content-Type", "multipart/form-data; boundary=e"};

    api.send("POST", "datasets", HttpRequest.BodyPublishers.ofByteArray(tooMuch))
        .isProblem(413, "LIMIT_EXCEEDED", "1 MiB");
    api.send(
            "POST",
            "datasets",
            HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(tooMuch)))
        .isProblem(413, "LIMIT_EXCEEDED", "1 MiB");
    api.send(
            "POST",
            "jobs",
            HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(tooMuch)))
        .isProblem(413, "LIMIT_EXCEEDED", "1 MiB");
    api.post("datasets", part.repeat(20) + "--e--", form)
        .isProblem(413, "LIMIT_EXCEEDED", "1 KiB", "-T");
    api.post("datasets", part.repeat(3) + "--e--", form)
        .isProblem(413, "LIMIT_EXCEEDED", "2 files");
    api.post("jobs", "[".repeat(100)).isProblem(413, "LIMIT_EXCEEDED", "nesting");
    JsonNode large = api.text("a\n".repeat(300_000));
    api.post("jobs", request("select", large, "local", "{}").toString())
        .isProblem(413, "LIMIT_EXCEEDED", "500 KiB");
    api.post(
            "jobs", request("select", large, "auto", "{}").put("timeoutSeconds", 86_401).toString())
        .isProblem(413, "LIMIT_EXCEEDED", "86400");
  }

  @ParameterizedTest
  @CsvSource({"datasets, true", "datasets, false", "jobs, true", "jobs, false"})
  void theRestOfARefusedBodyIsDroppedThoughItIsLargerThanTheHeap(String path, boolean declared) {
    long size = 600 << 20;
    HttpRequest.BodyPublisher chunks =
        HttpRequest.BodyPublishers.ofInputStream(() -> new NullInputStream(size));

    api.send(
            "POST",
            path,
            declared ? HttpRequest.BodyPublishers.fromPublisher(chunks, size) : chunks)
        .isProblem(413, "LIMIT_EXCEEDED", "1 MiB");

    api.get("jobs").expect(200);
  }

  @Test
  void oneOwnersBurstIsCappedAndDoesNotStarveAnother() {
    JsonNode words = api.text("a\n");
    JsonNode blocker =
        api.awaitPhase(api.submit(api.endless("local")), "Running", Duration.ofSeconds(10));
    List<JsonNode> burst =
        Stream.generate(() -> api.submit("select", words, "auto", "{limit: 1}")).limit(7).toList();
    Client.Reply refused = api.post("jobs", request("select", words, "auto", "{}").toString());
    Client other = service.otherOwner();
    JsonNode latecomer = other.submit("select", other.text("a\n"), "auto", "{}");

    api.send("POST", "jobs/" + id(blocker) + "/cancel");

    refused.isProblem(429, "TOO_MANY_JOBS", "8");
    assertThat(refused.header("Retry-After")).isNotEmpty();
    Instant started = Instant.parse(other.succeed(latecomer).get("startedAt").asText());
    assertThat(burst)
        .allSatisfy(
            job ->
                assertThat(Instant.parse(api.succeed(job).get("startedAt").asText()))
                    .isAfter(started));
  }

  @Test
  void logsAreJsonWithTheJobsIdAndMetricsCountTheJob() {
    JsonNode job = api.succeed(api.submit("select", api.text("a\n"), "auto", "{}"));

    assertThat(
            service
                .log()
                .lines()
                .filter(line -> line.startsWith("{"))
                .map(Client::parse)
                .map(line -> line.at("/mdc/job").asText()))
        .contains(id(job));
    assertThat(service.open("/q/metrics").text())
        .contains(
            "howdah_jobs{state=\"QUEUED\"}",
            "howdah_queue_age_seconds",
            "howdah_job_phase_seconds_sum{phase=\"loading\"}",
            "howdah_uploaded_bytes_total",
            "state=\"SUCCEEDED\",type=\"select\"");
  }

  @Test
  void retentionRemovesOldWorkAndTheSweeperOnlyWhatItHasARecordOf() throws IOException {
    try (Replica brief =
            new Replica(
                    Sandbox.shared(),
                    "brief",
                    "HOWDAH_RETENTION_JOBS=3s",
                    "HOWDAH_RETENTION_DATASETS=3s",
                    "HOWDAH_RETENTION_GRACE=0.2s",
                    "HOWDAH_LOCAL_WORKERS=0")
                .ready();
        FileSystem hdfs = Sandbox.shared().hdfs()) {
      Client client = brief.client();
      JsonNode words = client.text("a\n");
      Path stranger = new Path("/brief/store/0/0/0/stranger");
      hdfs.mkdirs(stranger);
      client
          .post("jobs", request("select", words, "local", "{}").toString())
          .isProblem(422, "INVALID_PARAMETER", "turned off");

      assertThat(
              client.succeed(client.submit("select", words, "auto", "{}")).get("engine").asText())
          .isEqualTo("yarn");

      await()
          .atMost(Duration.ofMinutes(1))
          .until(
              () ->
                  brief
                      .sql()
                      .run(
                          "select id from job union select id from dataset union select id from storage")
                      .isEmpty());
      assertThat(hdfs.globStatus(new Path("/brief/store/*/*/*/*")))
          .extracting(file -> file.getPath().getName())
          .containsExactly("stranger");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      HOWDAH_KEYS=                 | Set HOWDAH_KEYS
      HOWDAH_LIMIT_UPLOAD=1G       | Did you mean HOWDAH_LIMITS_UPLOAD
      HOWDAH_LOCAL_WORKERS=-1      | howdah.local.workers
      HOWDAH_OIDC_ISSUER=http://localhost | HOWDAH_OIDC_AUDIENCE
      HADOOP_CONF_DIR=/nowhere     | HADOOP_CONF_DIR must name
          HOWDAH_RETENTION_JOBS=30     | HOWDAH_RETENTION_JOBS must be above 0 and have a unit
          HOWDAH_RETENTION_DATASETS=0s | HOWDAH_RETENTION_DATASETS must be above 0
      """)
  void aWrongSettingStopsStartUpAndIsNamed(String setting, String mention) {
    try (Replica wrong = new Replica(Sandbox.shared(), "wrong", setting)) {
      await().atMost(Duration.ofMinutes(1)).until(() -> !wrong.process().isAlive());

      assertThat(wrong.process().exitValue()).isNotZero();
      assertThat(wrong.log()).contains(mention);
    }
  }
}
