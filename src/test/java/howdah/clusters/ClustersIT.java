package howdah.clusters;

import static howdah.TrialJobs.countWords;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Programs;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Clusters with a pair of NameNodes, and with several queues. */
@Tag("clusters")
class ClustersIT {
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
