package howdah;

import static howdah.testing.Client.id;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.Shell;
import howdah.testing.Together;
import howdah.testing.UserFolder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Rows in one call, and the quick runs that make small jobs cheap. */
class RunIT {
  private static final String REPORT =
      """
      {parameters: {shops: {type: 'string', list: true, default: null}, days: {type: 'date', list: true, default: []}},
       query: 'select shop, sum(v) as total from input where (:shops is null or shop in (:shops)) and day not in (:days) and day > current_date - 7 group by 1'}""";
  private static final String EVERY_TYPE =
      """
      s,i,d,day,at,utc,t,b
      "tab\there \\N é",123456789012345678901234567890,-0.5,0001-01-01,2024-01-31T09:05:00.123456789,2024-01-31T09:05:00Z,09:05:00,true
      "",,,,,,,
      ,7,2,9999-12-31,2024-02-01T00:00:00,2024-02-01T00:00:00Z,23:59:59,false
      """;

  private final Replica service = Replica.shared();
  private final Client api = service.client();
  private final JsonNode sales =
      api.csv("shop,day,v\na,2024-01-01,1\na,2024-01-30,2\nb,2024-01-31,4\nc,2024-01-31,8\n");

  private Client.Reply run(String options, JsonNode request, String... headers) {
    return api.post("jobs/run?" + options, request.toString(), headers);
  }

  private ObjectNode over(JsonNode input, String query) {
    return Client.statement(query).put("input", id(input)).put("reuse", false);
  }

  private JsonNode jobOf(Client.Reply reply) {
    return api.get(reply.header("Location").substring("/v1/".length())).expect(200).json();
  }

  private List<String> storagesOf(JsonNode job) {
    return service.sql().column("select storage_id from storage_use where holder = ?", id(job));
  }

  /**
   * A run on a busy machine, or in a new worker, may be given up, so this tries until one is not.
   */
  private JsonNode quickly(JsonNode request) {
    return await()
        .atMost(Duration.ofMinutes(1))
        .pollDelay(Duration.ZERO)
        .until(() -> jobOf(run("", request).expect(200)), job -> storagesOf(job).isEmpty());
  }

  @Test
  void aSavedQueryTakesListsAndATimeAndAnswersInAnyFormat() {
    ObjectNode request =
        Client.request(api.define(Client.parse(REPORT)), sales, "auto", "{shops: ['a', 'b']}")
            .put("asOf", "2024-02-01T08:00:00Z");

    assertThat(run("", request).expect(200).json().get("rows"))
        .isEqualTo(Client.parse("[{shop: 'a', total: 2}, {shop: 'b', total: 4}]"));
    assertThat(run("", request, "Accept", "text/csv").text().lines())
        .containsExactly("shop,total", "a,2", "b,4");
    assertThat(run("format=text", request.put("asOf", "2024-02-06")).text()).isEqualTo("b\t4\n");
    assertThat(run("format=text", request.set("params", Client.parse("{}"))).text())
        .isEqualTo("b\t4\nc\t8\n");
    assertThat(run("format=text", request.set("params", Client.parse("{shops: []}"))).text())
        .isEmpty();
    assertThat(
            run("format=text", request.set("params", Client.parse("{days: ['31 Jan 2024']}")))
                .text())
        .isEmpty();
    run("", request.set("params", Client.parse("{shops: 'a'}")))
        .isProblem(422, "INVALID_PARAMETER", "square brackets");
    run("", request.set("params", Client.parse("{days: ['2024-01-01', 'soon']}")))
        .isProblem(422, "INVALID_PARAMETER", "params.days[1]");
  }

  @Test
  void thePresentIsTheSubmissionsTimeUnlessTheRequestGivesOne() {
    ObjectNode request =
        Client.statement(
            "select now(), current_timestamp as t, current_date, current_date() - 1 as before");

    Client.Reply reply = run("", request);

    assertThat(Instant.parse(reply.json().at("/rows/0/now").asText()))
        .isEqualTo(Instant.parse(jobOf(reply).get("createdAt").asText()));
    assertThat(run("", request.put("asOf", "2024-03-01T00:30:00.25+02:00")).json().at("/rows/0"))
        .isEqualTo(
            Client.parse(
                "{now: '2024-02-29T22:30:00.25Z', t: '2024-02-29T22:30:00.25Z', current_date: '2024-02-29', before: '2024-02-28'}"));
    assertThat(
            api.lines(
                api.submit(
                    over(api.csv("current_date\nmine\n"), "select current_date from input"))))
        .containsExactly("mine");
    assertThat(
            run(
                    "format=text",
                    Client.request(
                            "select", sales, "auto", "{columns: ['current_date'], distinct: true}")
                        .put("asOf", "2024-03-01"))
                .text())
        .isEqualTo("2024-03-01\n");
    run("", request.put("asOf", "yesterday")).isProblem(422, "INVALID_PARAMETER", "asOf");
  }

  @Test
  void itsJobIsAnOrdinaryOneThatExpiresAndCanBePagedAndRepeated() {
    ObjectNode request = over(sales, "select v from input");
    String key = api.newName();

    Client.Reply first = run("limit=3", request, "Idempotency-Key", key);
    JsonNode job = jobOf(first);

    assertThat(Instant.parse(job.get("expiresAt").asText()))
        .isEqualTo(Instant.parse(job.get("finishedAt").asText()).plusSeconds(3600));
    assertThat(job.get("counts")).isEqualTo(Client.parse("{read: 4, filtered: 0, written: 4}"));
    assertThat(
            api.get(
                    "jobs/"
                        + id(job)
                        + "/results?cursor="
                        + first.json().get("nextCursor").asText())
                .json()
                .get("rows"))
        .isEqualTo(Client.parse("[{v: 8}]"));
    assertThat(run("limit=3", request, "Idempotency-Key", key).text()).isEqualTo(first.text());
    assertThat(id(api.post("jobs", request.toString(), "Idempotency-Key", key).json()))
        .isEqualTo(id(job));
    assertThat(run("column=v&equals=4", request).json().get("rows"))
        .isEqualTo(Client.parse("[{v: 4}]"));
  }

  @Test
  void aFailedJobIsItsErrorAndASlowOneIsItself() {
    Client.Reply failed = run("", over(sales, "select cast(shop as integer) from input"));
    Client.Reply slow = run("wait=1", api.endless("auto"));

    failed.isProblem(422, "TASK_FAILED", "'a'");
    assertThat(jobOf(failed).get("state").asText()).isEqualTo("FAILED");
    assertThat(id(slow.expect(202).json())).isEqualTo(id(jobOf(slow)));
    assertThat(
            api.awaitPhase(slow.json(), "Running", Duration.ofMinutes(1)).get("attempts").asInt())
        .isOne();
    api.cancel(slow.json());
  }

  @Test
  void aCallThatCouldNotBeAnsweredLeavesNoJob() {
    run("column=nothing&equals=1", over(sales, "select v from input"))
        .isProblem(422, "INVALID_PARAMETER", "nothing");
    run("format=csv&limit=1", over(sales, "select v from input"))
        .isProblem(422, "INVALID_PARAMETER", "format");
    run("", over(sales, "select 1").set("tables", Client.parse("{}")))
        .isProblem(422, "INVALID_PARAMETER", "inside params");

    assertThat(api.get("jobs?input=" + id(sales)).json().get("items")).isEmpty();
  }

  @Test
  void aResultThatIsTooLargeForAQuickRunComesAllTheSame() {
    JsonNode numbers =
        api.csv("n\n" + IntStream.range(0, 400).mapToObj(String::valueOf).collect(joining("\n")));

    Client.Reply reply = run("format=text", over(numbers, "select a.n, b.n from input a, input b"));

    assertThat(reply.text().lines()).hasSize(160_000).endsWith("399\t399");
    assertThat(storagesOf(jobOf(reply))).isNotEmpty();
    assertThat(jobOf(reply).get("attempts").asInt()).isOne();
  }

  @Test
  void aResultThatIsOnlyInPostgresqlCanBeExportedPublishedAndReadOnYarn() throws Exception {
    JsonNode dataset = api.csv(EVERY_TYPE);
    List<List<String>> rows = api.preview(dataset);

    JsonNode job = quickly(over(dataset, "select * from input"));

    assertThat(api.rows(job)).isEqualTo(rows);
    assertThat(api.rows(quickly(over(job, "select * from input")))).isEqualTo(rows);
    assertThat(api.rows(api.submit(over(job, "select * from input").put("engine", "yarn"))))
        .isEqualTo(rows);
    assertThat(
            api.preview(
                api.whenRead(
                    api.upload("name=a.csv", api.download("jobs/" + id(job) + "/export")))))
        .isEqualTo(rows);
    try (UserFolder folder = new UserFolder(Sandbox.shared())) {
      ObjectNode publishing = Client.request("select", job, "auto", "{}");
      publishing.putObject("output").put("path", folder.path + "/out").put("format", "csv");
      api.succeed(api.submit(publishing));
      assertThat(api.preview(folder.dataset(api, "/out", ""))).isEqualTo(rows);
    }
  }

  @Test
  void aTableKeepsSuchAResultAndMergesItWithOthers() {
    String table = api.newName();
    JsonNode job = quickly(over(sales, "select shop, v from input where v < 4"));
    api.putTable(table, "{source: '" + id(job) + "'}").expect(201);
    api.send("DELETE", "jobs/" + id(job)).expect(204);
    assertThat(api.pages("tables/" + table + "/rows?limit=1")).hasToString("[[a, 1], [a, 2]]");

    ObjectNode more = over(sales, "select v / 8 as v from input where v = 4");
    more.putObject("output").put("table", table).put("mode", "append");
    run("", more).expect(200);

    assertThat(api.answer("select * from " + table)).containsExactly("a,1", "a,2", "null,0.5");
    await()
        .atMost(Duration.ofSeconds(30))
        .until(
            () ->
                service
                    .sql()
                    .column(
                        "select count(*) from table_part join named_table it on it.id = table_id where name = ?",
                        table)
                    .equals(List.of("1")));
    assertThat(
            api.lines(api.submit(Client.statement("select * from " + table).put("reuse", false))))
        .containsExactly("a,1", "a,2", "null,0.5");
  }

  @Test
  void aSmallCallIsAnsweredWhileItsOwnersOtherJobsHoldEveryWorker() {
    List<JsonNode> runaways =
        Stream.generate(
                () ->
                    api.awaitPhase(
                        api.submit(api.endless("local")), "Running", Duration.ofMinutes(1)))
            .limit(2)
            .toList();
    try {
      assertThat(run("format=text", over(sales, "select sum(v) from input")).text())
          .isEqualTo("15\n");
    } finally {
      runaways.forEach(api::cancel);
    }
  }

  @Test
  void manyCallsAtOnceEachGetTheirOwnRowsThoughTheWorkerIsKilledAmongThem() {
    quickly(over(sales, "select 1"));

    List<String> answers =
        Together.run(
            40,
            i -> {
              if (i == 20) {
                service
                    .process()
                    .children()
                    .filter(child -> Shell.runs(child, "QuickWorker"))
                    .forEach(ProcessHandle::destroyForcibly);
              }
              return run("format=text", over(sales, "select sum(v) + " + i + " from input"))
                  .expect(200)
                  .text();
            });

    assertThat(answers).isEqualTo(IntStream.range(0, 40).mapToObj(i -> (15 + i) + "\n").toList());
    quickly(over(sales, "select 2"));
  }

  @Test
  void aFrozenWorkerIsReplacedThoughARequestIsTooLargeForItsPipe() {
    quickly(over(sales, "select 1"));
    ObjectNode request = over(sales, "select count(*) from input where shop <> :other");
    request.withObject("params").putObject("values").put("other", "x".repeat(150_000));
    ProcessHandle frozen =
        service
            .process()
            .children()
            .filter(child -> Shell.runs(child, "QuickWorker"))
            .findFirst()
            .orElseThrow();
    Shell.run(Map.of(), "kill -STOP " + frozen.pid());

    assertThat(run("format=text", request).expect(200).text()).isEqualTo("4\n");
    assertThat(frozen.isAlive()).isFalse();
  }

  @Test
  void aQuotaHoldsWhatQuickRunsAppendToATable() {
    try (Replica capped =
        new Replica(Sandbox.shared(), "quick_quota", "HOWDAH_QUOTAS=*:1K").ready()) {
      Function<Integer, Client.Reply> append =
          length -> {
            ObjectNode request = Client.statement("select '" + "x".repeat(length) + "' as s");
            request.putObject("output").put("table", "notes").put("mode", "append");
            return capped.client().post("jobs/run", request.toString());
          };

      append.apply(2000).isProblem(422, "LIMIT_EXCEEDED", "quota");
      append.apply(10).expect(200);
    }
  }

  @Test
  void commonSlipsAreNamed() {
    ObjectNode dayBefore = Client.statement("select :day - 7");
    dayBefore.withObject("params").putObject("values").put("day", "2024-03-01");

    assertThat(run("format=text", dayBefore).text()).isEqualTo("2024-02-23\n");
    run("", Client.statement("select * from " + api.newName()))
        .isProblem(422, "INVALID_PARAMETER", "\"tables\": {");
    api.post("jobs/run", "{\"type\": \"sql\", \"params\": {\"query\": \"select\n1\"}}")
        .isProblem(400, "MALFORMED_REQUEST", "line break");
    new Client(api.url(), "Bearer " + api.key())
        .get("jobs")
        .isProblem(401, "UNAUTHENTICATED", "paste the key alone");
    postForm("from=" + id(sales), "a\n1\n").isProblem(422, "INVALID_PARAMETER", "0.csv");
    postForm("", "id,name,shop,pay\n1,a,1,5\n", "shop,town,size\n1,Rome,2\n")
        .isProblem(422, "UNREADABLE_FILE", "another table", "Upload each by itself");
  }

  private Client.Reply postForm(String options, String... files) {
    String form =
        IntStream.range(0, files.length)
            .mapToObj(
                i ->
                    "--e\r\nContent-Disposition: form-data; name=\"file\"; filename=\""
                        + i
                        + ".csv\"\r\n\r\n"
                        + files[i]
                        + "\r\n")
            .collect(joining("", "", "--e--"));
    return api.post("datasets?" + options, form, "Content-Type", "multipart/form-data; boundary=e");
  }
}
