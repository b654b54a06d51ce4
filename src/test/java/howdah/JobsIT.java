package howdah;

import static howdah.testing.Client.id;
import static howdah.testing.Client.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.Together;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The life of a job, through the API. */
class JobsIT {
  private static final String STAFF =
      "name,dept,salary\nAcacia,1,50000\nBaobab,2,75000\nCedar,2,75000\nEbony,,\n";

  private final Replica service = Replica.shared();
  private final Client api = service.client();

  @ParameterizedTest
  @ValueSource(strings = {"local", "yarn"})
  void wordsAreCountedOrderedAndKeptInPostgresql(String engine) {
    JsonNode job =
        api.succeed(
            api.submit(
                "word-count",
                api.text("The rabbit, the ${env.HOME}\n\nthe <Rabbit>\n"),
                engine,
                "{tokenizer: 'pattern', pattern: '(?<word>[^ ]+)', lowercase: true, lettersOnly: true, keep: '${.}'}"));

    assertThat(api.lines(job)).containsExactly("the,3", "rabbit,2", "${env.home},1");
    assertThat(job.get("engine").asText()).isEqualTo(engine);
    assertThat(job.get("counts")).isEqualTo(Client.parse("{read: 3, filtered: 0, written: 3}"));
    assertThat(Sandbox.shared().applicationsOf(job)).hasSize(engine.equals("yarn") ? 1 : 0);
    assertThat(
            service
                .sql()
                .column(
                    engine.equals("yarn")
                        ? "select rows from result_block, job where storage_id = result ->> 'blocks' and job.id = ?"
                        : "select result -> 'table' ->> 'inline' from job where id = ?",
                    id(job)))
        .containsExactly("the\t3\nrabbit\t2\n${env.home}\t1\n");
  }

  @Test
  @Tag("clusters")
  void aMapOnlySelectOnYarnKeepsTheOrderOfItsSplits() {
    Client splitting = Replica.splittingSmallTables().client();
    List<String> lines = IntStream.range(0, 600).mapToObj(i -> "line " + (600 - i)).toList();

    JsonNode job =
        splitting.succeed(
            splitting.submit("select", splitting.text(String.join("\n", lines)), "yarn", "{}"));

    assertThat(splitting.lines(job)).isEqualTo(lines);
    assertThat(job.at("/counters/JobCounter/TOTAL_LAUNCHED_MAPS").asInt()).isEqualTo(3);
    assertThat(job.at("/counters/JobCounter/TOTAL_LAUNCHED_REDUCES").asInt()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"local", "yarn"})
  void aFailureGivesItsRealCauseAndKeepsItsLogs(String engine) {
    JsonNode job =
        api.finish(
            api.submit(
                "select",
                api.text("x".repeat(12 << 20)),
                engine,
                "{columns: ['line', 'line', 'line']}"));

    assertThat(job.at("/error/code").asText()).isEqualTo("LIMIT_EXCEEDED");
    assertThat(job.at("/error/detail").asText())
        .startsWith("A row of the result has 37748739 bytes");
    String logs = api.get("jobs/" + id(job) + "/logs").text();
    assertThat(logs).contains("RowTooLongException").doesNotContain(api.key());
    assertThat(logs.contains("The end of syslog")).isEqualTo(engine.equals("yarn"));
    api.get("jobs/" + id(job) + "/results")
        .isProblem(409, "JOB_HAS_NO_RESULT", "A row of the result");
  }

  @ParameterizedTest
  @ValueSource(strings = {"local", "yarn"})
  void aCastThatFailsNamesItsValue(String engine) {
    JsonNode job =
        api.finish(
            api.submit(
                "select", api.text("1\nKöln\n"), engine, "{columns: ['cast(line as integer)']}"));

    assertThat(job.at("/error/code").asText()).isEqualTo("TASK_FAILED");
    assertThat(job.at("/error/detail").asText())
        .isEqualTo(
            "'Köln' cannot be cast to integer. To get null for such values, use try_cast. The expression is at line 1, column 1 of params.columns[0].");
  }

  @ParameterizedTest
  @ValueSource(strings = {"local", "yarn"})
  void cancellingStopsTheWorkAndFailsWhatWaitsForIt(String engine) {
    JsonNode endless = api.submit(api.endless(engine));
    String input = "datasets/" + endless.get("input").asText();
    JsonNode waiting = api.submit("select", endless, "auto", "{}");
    api.awaitPhase(endless, "Running", Duration.ofMinutes(1));
    List<ProcessHandle> workers =
        await()
            .until(
                () -> service.process().children().toList(),
                children -> engine.equals("yarn") || !children.isEmpty());
    api.send("DELETE", input).isProblem(409, "IN_USE", id(endless));
    api.send("DELETE", "jobs/" + id(endless)).isProblem(409, "IN_USE");
    api.get("jobs/" + id(endless) + "/results").isProblem(409, "JOB_NOT_FINISHED");

    api.send("POST", "jobs/" + id(endless) + "/cancel").expect(200);

    assertThat(api.finish(endless).get("state").asText()).isEqualTo("CANCELLED");
    if (engine.equals("yarn")) {
      assertThat(Sandbox.shared().applicationsOf(endless))
          .singleElement()
          .extracting(each -> each.get("finalStatus").asText())
          .isEqualTo("KILLED");
    } else {
      assertThat(service.process().children().filter(worker -> !workers.contains(worker)))
          .isEmpty();
      assertThat(workers).as("its worker is gone").anyMatch(worker -> !worker.isAlive());
    }
    assertThat(api.finish(waiting).at("/error/code").asText()).isEqualTo("INPUT_FAILED");
    api.send("DELETE", input).expect(204);
  }

  @Test
  void aJobThatPassesItsTimeoutFails() {
    JsonNode endless = api.submit(api.endless("local").put("timeoutSeconds", 3));
    JsonNode waiting =
        api.submit(request("select", endless, "auto", "{}").put("timeoutSeconds", 1));

    assertThat(api.finish(waiting).at("/error/detail").asText())
        .contains("timeout of 1 s", "Waiting for " + id(endless));
    assertThat(api.finish(endless).at("/error/code").asText()).isEqualTo("TIMED_OUT");
  }

  @Test
  void aPipelineMayBeSubmittedAllAtOnceAndAccountsForItsRows() {
    JsonNode staff = api.csv(STAFF);
    JsonNode totals =
        api.submit(
            "aggregate", staff, "auto", "{groupBy: ['dept'], measures: ['sum(salary) as total']}");
    JsonNode rich = api.submit("select", staff, "auto", "{where: 'salary > 0 or dept is null'}");
    JsonNode shares =
        api.submit(
            "join",
            rich,
            "auto",
            "{with: '"
                + id(totals)
                + "', on: ['dept'], columns: ['name', 'salary / total as share'], where: 'dept > 1'}");

    assertThat(api.lines(shares)).containsExactly("Baobab,0.5", "Cedar,0.5");
    assertThat(api.refresh(shares).get("counts"))
        .isEqualTo(Client.parse("{read: 4, filtered: 1, written: 2, unmatched: 1}"));
  }

  @Test
  void identicalWorkIsReusedByContentAndOutlivesItsSource() {
    String content = "k,v\n" + UUID.randomUUID() + ",007\n";
    Function<JsonNode, JsonNode> run =
        input -> api.succeed(api.submit(request("select", input, "auto", "{}").put("reuse", true)));
    JsonNode first = run.apply(api.csv(content));

    JsonNode second = run.apply(api.upload("name=other.csv", content));
    JsonNode readOtherwise = run.apply(api.upload("name=other.csv&type=v:integer", content));
    api.send("DELETE", "jobs/" + id(first)).expect(204);

    assertThat(second.get("reusedFrom").asText()).isEqualTo(id(first));
    assertThat(api.rows(second).get(0)).endsWith("007");
    assertThat(api.rows(readOtherwise).get(0)).endsWith("7");
  }

  @Test
  void racingRetriesMakeOneJob() {
    ObjectNode request = request("select", api.csv(STAFF), "auto", "{}");
    String key = UUID.randomUUID().toString();

    Set<String> ids =
        Set.copyOf(
            Together.run(
                16,
                i ->
                    id(
                        api.post("jobs", request.toString(), "Idempotency-Key", key)
                            .expect(200, 202)
                            .json())));

    assertThat(ids).hasSize(1);
    api.post("jobs", request.put("engine", "yarn").toString(), "Idempotency-Key", key)
        .isProblem(422, "IDEMPOTENCY_KEY_REUSED");
  }

  @Test
  void aLimitOfZeroGivesNoRows() {
    assertThat(
            api.rows(
                api.submit("select", api.csv(STAFF), "local", "{orderBy: ['salary'], limit: 0}")))
        .isEmpty();
  }

  @Test
  void aDryRunGivesTheColumnsAndMakesNoJob() {
    String before = api.get("jobs?limit=1").json().at("/items/0/id").asText();

    JsonNode answer =
        api.post(
                "jobs?dryRun=true",
                request("top-n", api.csv(STAFF), "auto", "{orderBy: ['salary'], columns: ['name']}")
                    .toString())
            .expect(200)
            .json();

    assertThat(answer.get("stages"))
        .singleElement()
        .asString()
        .contains("Read input (name, salary)");
    assertThat(answer.<ObjectNode>deepCopy().<JsonNode>without("stages"))
        .isEqualTo(
            Client.parse(
                "{columns: [{name: 'rank', type: 'integer'}, {name: 'name', type: 'string'}], engine: 'local'}"));
    assertThat(api.get("jobs?limit=1").json().at("/items/0/id").asText()).isEqualTo(before);
  }

  @Test
  void eventsEndWithTheFinalStateAndListsFilter() {
    JsonNode job = api.submit("word-count", api.text("a\n"), "auto", "{}");

    List<String> states =
        api.get("jobs/" + id(job) + "/events")
            .text()
            .lines()
            .filter(line -> line.startsWith("data:"))
            .map(line -> Client.parse(line.substring(5)).get("state").asText())
            .toList();

    assertThat(states).endsWith("SUCCEEDED").containsOnlyOnce("SUCCEEDED");
    assertThat(
            api.get("jobs?state=SUCCEEDED&type=word-count&limit=1")
                .json()
                .at("/items/0/id")
                .asText())
        .isEqualTo(id(job));
    assertThat(api.get("jobs?type=select").text()).doesNotContain(id(job));
  }

  @Test
  void aListOfLargeJobsComesInSmallPages() {
    // A job shows its words twice: in params, and in effectiveParams.

    JsonNode words = api.text("a\n");
    Stream.generate(
            () ->
                api.submit(
                    "word-count", words, "local", "{stopWords: ['" + "x".repeat(450_000) + "']}"))
        .limit(7)
        .toList()
        .forEach(api::succeed);

    JsonNode page = api.get("jobs?limit=10000").json();

    assertThat(page.get("items")).hasSize(5);
    assertThat(
            api.get("jobs?limit=2&cursor=" + page.get("nextCursor").asText())
                .json()
                .findValuesAsText("input"))
        .containsExactly(id(words), id(words));
  }

  @Test
  void everyMistakeIsAProblemDocument() throws IOException {
    api.post("jobs", "{").isProblem(400, "MALFORMED_REQUEST", "line 1");
    api.post("jobs", "{\"type\": \"select\", \"type\": \"join\"}")
        .isProblem(400, "MALFORMED_REQUEST", "Duplicate");
    api.post("jobs", "{\"typ\": 1}").isProblem(422, "INVALID_PARAMETER", "Did you mean 'type'");
    api.post("jobs", request("select", api.text("a,b\n"), "auto", "{columns: ['a']}").toString())
        .isProblem(422, "INVALID_PARAMETER", "format=csv");
    api.get("jobs?stat=FAILED").isProblem(422, "INVALID_PARAMETER", "Did you mean 'state'");
    api.get("jobs?limit=0").isProblem(422, "INVALID_PARAMETER", "from 1 to 10000");
    api.get("jobs?limit=1&limit=2").isProblem(422, "INVALID_PARAMETER", "once");
    api.get("jobs?cursor=nonsense").isProblem(422, "INVALID_PARAMETER", "cursor");
    api.get("jobs/job_%00").isProblem(404, "NOT_FOUND");
    api.get("nothing").isProblem(404, "NOT_FOUND");
    api.send("PUT", "jobs").isProblem(405, "METHOD_NOT_ALLOWED");
    for (String address : List.of("jobs?type=%zz", "jobs/%zz")) {
      try (Socket socket = api.begin("GET", address, 0)) {
        assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
            .contains(" 400 ", "problem+json", "MALFORMED_REQUEST");
      }
    }
  }
}
