package howdah;

import static howdah.testing.Client.id;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every job promises holds for a statement too. */
class SqlIT {
  private final Client api = Replica.shared().client();

  private static ObjectNode request(String query, Map<String, JsonNode> tables) {
    ObjectNode request = Client.JSON.createObjectNode().put("type", "sql");
    ObjectNode params = request.putObject("params").put("query", query);
    tables.forEach((name, table) -> params.withObjectProperty("tables").put(name, id(table)));
    return request;
  }

  @Test
  void aStatementNeedsNoTableAndKeepsItsValuesExact() {
    String request =
        "{\"type\": \"sql\", \"params\": {\"query\": \"select :x * 2\", \"values\": {\"x\": 0.1000000000000000000001}}}";

    JsonNode job = api.post("jobs", request).expect(200, 202).json();

    assertThat(api.lines(job)).containsExactly("0.2000000000000000000002");
    assertThat(job.get("input").isNull()).isTrue();
  }

  @Test
  void theCountsAreOfEveryTableThatIsRead() {
    JsonNode numbers = api.csv("n\n1\n2\n3\n4\n");
    String many = " union all select n from t where n > 1".repeat(20);

    JsonNode job =
        api.succeed(
            api.submit(
                request("select n from input where n > 3" + many, Map.of("t", numbers))
                    .put("input", id(numbers))));

    assertThat(job.get("counts")).isEqualTo(Client.parse("{read: 84, filtered: 23, written: 61}"));
  }

  @Test
  void aStatementWaitsForUnfinishedJobsAndFailsWithThem() {
    JsonNode slow = api.submit(api.endless("local"));
    JsonNode quick = api.submit("select", api.csv("k\n1\n"), "auto", "{}");
    JsonNode waiting = api.submit(request("select * from a, b", Map.of("a", quick, "b", slow)));

    assertThat(api.lines(api.submit(request("select k + 1 from a", Map.of("a", quick)))))
        .containsExactly("2");
    assertThat(api.refresh(waiting).get("phase").asText()).startsWith("Waiting for job_");
    api.cancel(slow);
    assertThat(api.finish(waiting).at("/error/code").asText()).isEqualTo("INPUT_FAILED");
  }

  @Test
  void aResultIsReusedForTheSameWorkHoweverItIsWritten() {
    JsonNode first = api.csv("n\n41\n");
    JsonNode second = api.csv("n\n43\n");
    JsonNode job =
        api.succeed(
            api.submit(
                request("select a.n - b.n as d from a, b", Map.of("a", first, "b", second))));

    JsonNode again =
        api.submit(
            request(
                "SELECT x.n - y.n AS d\nFROM x CROSS JOIN y;", Map.of("x", first, "y", second)));
    JsonNode swapped =
        api.submit(request("select a.n - b.n as d from a, b", Map.of("a", second, "b", first)));

    assertThat(again.get("reusedFrom").asText()).isEqualTo(id(job));
    assertThat(api.lines(swapped)).containsExactly("2");
  }

  @Test
  void aDryRunGivesTheStagesAndOnlyTheOwnersTablesCanBeNamed() {
    JsonNode table = api.csv("k,n\na,1\n");
    String request =
        request("select k, sum(n) from t group by k order by 2", Map.of("t", table)).toString();

    assertThat(Client.list(api.post("jobs?dryRun=true", request).expect(200).json().get("stages")))
        .extracting(JsonNode::asText)
        .containsExactly("1. Read t (k, n); group by k.", "2. Read stage 1; sort by sum.");
    Replica.shared().otherOwner().post("jobs", request).isProblem(404, "NOT_FOUND", id(table));
    api.post("jobs", request("select 1", Map.of("Input", table)).put("input", id(table)).toString())
        .isProblem(422, "INVALID_PARAMETER", "two tables");
  }

  @Test
  void aLimitEndsAJoinOfAllPairsEarly() {
    JsonNode table =
        api.csv(
            IntStream.range(0, 50_000)
                .mapToObj(n -> "1," + n + "\n")
                .collect(joining("", "k,n\n", "")));

    for (String from : List.of("t a, t b", "t a join t b using (k)")) {
      JsonNode job =
          api.succeed(
              api.submit(request("select a.n, b.n from " + from + " limit 2", Map.of("t", table))));

      assertThat(api.lines(job)).containsExactly("0,0", "0,1");
      assertThat(job.at("/counters/Howdah/JOINED").asLong()).isLessThan(1000);
    }
  }
}
