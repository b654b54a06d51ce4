package howdah;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.OrcFiles;
import howdah.testing.Packed;
import howdah.testing.Programs;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The clusters that people have, each for real, with an upload and jobs on both engines. */
@Tag("clusters")
class ClustersIT {
  private static JsonNode countWords(Client api, String engine) {
    JsonNode job = api.succeed(api.submit("word-count", api.text("b a b\n"), engine, "{}"));
    assertThat(api.lines(job)).containsExactly("b,2", "a,1");
    return job;
  }

  /** Also runs tasks in containers of their own, which small jobs do not. */
  private static void countWordsInEveryWay(Sandbox sandbox) throws IOException {
    countWords(sandbox.client(), "local");
    countWords(sandbox.client(), "yarn");
    Programs.runTheSample(sandbox.client());
    try (Replica split =
        new Replica(
                sandbox,
                "split",
                "HOWDAH_TASKS_SPLIT=1M",
                "HOWDAH_LOCAL_CONVERSION=80K",
                "HOWDAH_LOCAL_WORKERS=0")
            .ready()) {
      useOtherFormats(sandbox, split.client());
      assertThat(
              countWords(split.client(), "yarn")
                  .at("/counters/JobCounter/TOTAL_LAUNCHED_UBERTASKS")
                  .asInt())
          .isZero();
    }
  }

  /** Tasks do each of these here, with the libraries of the second jar beside the cluster's own. */
  private static void useOtherFormats(Sandbox sandbox, Client api) throws IOException {
    JsonNode json = api.whenRead(api.upload("name=a.jsonl.gz", Packed.gzip("{\"n\":99}\n", 1000)));
    JsonNode orc = api.whenRead(api.upload("", OrcFiles.numbers(1, CompressionKind.ZSTD)));
    String folder = sandbox.environment().get("HDFS_FOLDER") + "/joined";
    ObjectNode request =
        Client.request(
            "join", json, "yarn", "{with: '" + Client.id(orc) + "', on: ['n'], limit: 1}");
    request.putObject("output").put("path", folder);

    api.succeed(api.submit(request));

    JsonNode published =
        sandbox.client().whenRead(sandbox.client().send("POST", "datasets?path=" + folder));
    assertThat(sandbox.client().lines(sandbox.client().submit("select", published, "yarn", "{}")))
        .containsExactly("99,v99");
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.3.6", "3.4.2"})
  void anOlderHadoop(String version) throws IOException {
    try (Sandbox sandbox = new Sandbox(Sandbox.emptyFolder(version), "--hadoop", version)) {
      assertThat(sandbox.yarn("GET", "info", "").json().at("/clusterInfo/hadoopVersion").asText())
          .isEqualTo(version);

      countWordsInEveryWay(sandbox);
    }
  }

  @Test
  void kerberosAcrossTheEndOfATicket() throws IOException {
    try (Sandbox sandbox = new Sandbox(Sandbox.emptyFolder("kerberos"), "--kerberos")) {
      Instant ticketsExpired = Instant.now().plusSeconds(75);
      countWordsInEveryWay(sandbox);
      await().atMost(Duration.ofMinutes(2)).until(() -> Instant.now().isAfter(ticketsExpired));

      // An open connection needs no ticket, so make every client log in anew.
      for (String command :
          List.of("stop hdfs", "stop resourcemanager", "start hdfs", "start resourcemanager")) {
        sandbox.control(command);
      }

      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> sandbox.client().post("datasets", "a\n").status() == 201);
      assertThat(countWords(sandbox.client(), "local").get("attempts").asInt()).isOne();
      assertThat(sandbox.applicationsOf(countWords(sandbox.client(), "yarn")))
          .extracting(each -> each.get("user").asText())
          .containsExactly("howdah");
    }
  }

  @Test
  void aPairOfNameNodesAcrossAFailover() throws IOException {
    try (Sandbox sandbox = new Sandbox(Sandbox.emptyFolder("pair"), "--ha")) {
      Client api = sandbox.client();
      countWords(api, "local");
      JsonNode running = api.submit("word-count", api.text("c c\n"), "yarn", "{}");
      await().atMost(Duration.ofMinutes(1)).until(() -> !api.refresh(running).get("yarn").isNull());

      sandbox.control("stop namenode-first");

      assertThat(api.lines(running)).containsExactly("c,2");
      countWords(api, "local");
      countWords(api, "yarn");
    }
  }

  @Test
  void aQueueIsUsedAndOneThatDoesNotExistIsNamed() throws IOException {
    try (Sandbox sandbox = new Sandbox(Sandbox.emptyFolder("queue"), "--queue", "reports");
        Replica wrong =
            new Replica(
                    sandbox,
                    "wrong",
                    "HOWDAH_YARN_QUEUE=missing",
                    "HOWDAH_YARN_QUEUES=other:reports")
                .ready()) {
      assertThat(countWords(sandbox.client(), "yarn").at("/yarn/queue").asText())
          .endsWith("reports");

      assertThat(Programs.runTheSample(sandbox.client()).at("/yarn/queue").asText())
          .endsWith("reports");
      assertThat(countWords(wrong.otherOwner(), "yarn").at("/yarn/queue").asText())
          .endsWith("reports");

      JsonNode error =
          wrong
              .client()
              .finish(wrong.client().submit("select", wrong.client().text("a\n"), "yarn", "{}"))
              .get("error");

      assertThat(error.get("code").asText()).isEqualTo("APPLICATION_REJECTED");
      assertThat(error.get("detail").asText()).contains("unknown queue: missing");
    }
  }
}
