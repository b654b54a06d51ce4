package howdah.clusters;

import static howdah.TrialJobs.countWords;
import static howdah.TrialJobs.countWordsInEveryWay;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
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
    try (Sandbox sandbox =
        new Sandbox(
            Sandbox.emptyFolder("kerberos"), "--kerberos", "--metastore", "--hive", "3.1.3")) {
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
      publishesAndReadsAHiveTable(sandbox.client());
    }
  }

  private static void publishesAndReadsAHiveTable(Client api) {
    for (String rows : List.of("1,1\n2,2\n", "2,20\n")) {
      ObjectNode request = Client.request("select", api.csv("k,v\n" + rows), "auto", "{}");
      request.set(
          "output",
          Client.parse(
              "{hive: 'sales', path: '/data/sales', partitionBy: ['k'], mode: 'replace'}"));
      api.succeed(api.submit(request));
    }
    api.putTable("sales", "{hive: 'default.sales'}").expect(201);
    assertThat(api.answer("select k, v from sales")).containsExactly("1,1", "2,20");
  }
}
