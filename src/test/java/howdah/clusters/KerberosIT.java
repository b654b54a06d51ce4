package howdah.clusters;

import static howdah.TrialJobs.countWords;
import static howdah.TrialJobs.countWordsInEveryWay;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import howdah.testing.Sandbox;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("clusters")
class KerberosIT {
  @Test
  void everyKindOfJobRunsAndOutlivesATicket() throws IOException {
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
}
