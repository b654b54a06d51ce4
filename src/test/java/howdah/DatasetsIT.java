package howdah;

import static howdah.testing.Client.id;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Together;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class DatasetsIT {
  private final Client api = Replica.shared().client();

  private static String part(String disposition, String type, String content) {
    return "--edge\r\nContent-Disposition: form-data; "
        + disposition
        + "\r\nContent-Type: "
        + type
        + "\r\n\r\n"
        + content
        + "\r\n";
  }

  private Client.Reply form(String body) {
    return api.send(
        "POST",
        "datasets",
        HttpRequest.BodyPublishers.ofString(body, StandardCharsets.ISO_8859_1),
        "Content-Type",
        "multipart/form-data; boundary=edge");
  }

  @Test
  void aRawBodyUnderAnyTypeIsKeptByteForByte() {
    String content = "a=b&c%20d + 100%\r\n".repeat(50);
    for (String type :
        List.of("application/x-www-form-urlencoded", "application/json", "not a type")) {
      Client.Reply reply =
          api.post(
                  "datasets?name=" + Client.encode("a\"\r\nX-Planted: 1.html"),
                  content,
                  "Content-Type",
                  type)
              .expect(201);
      Client.Reply download = api.get("datasets/" + id(reply.json()) + "/files/0");

      assertThat(reply.header("Location")).isEqualTo("/v1/datasets/" + id(reply.json()));
      assertThat(download.text()).isEqualTo(content);
      assertThat(download.header("X-Planted")).isEmpty();
    }
  }

  @Test
  void eachPartHasItsOwnEncodingAndKeepsItWhenReadAgain() {
    JsonNode first =
        form(part(
                    "name=\"file\"; filename=\"_a:b,*.csv\"",
                    "text/csv; charset=ISO-8859-1",
                    "k,v\nKöln,broken\n")
                + part("name=\"file\"; filename=\"../b\"", "text/csv", "V;K\n2;Oslo\n")
                + "--edge--\r\n")
            .expect(201)
            .json();

    JsonNode again =
        api.send("POST", "datasets?nullValue=broken&from=" + id(first)).expect(201).json();
    api.send("DELETE", "datasets/" + id(first)).expect(204);

    assertThat(first.at("/columns/1/unclear").asText()).contains("'broken'", "_a:b,*.csv, line 2");
    assertThat(again.at("/files/1/reading/delimiter").asText()).isEqualTo(";");
    assertThat(api.pages("datasets/" + id(again) + "/rows?limit=1"))
        .containsExactly(Arrays.asList("Köln", null), List.of("Oslo", "2"));
    api.get("datasets/" + id(first)).isProblem(404, "NOT_FOUND");
  }

  @Test
  void eachQuestionCarriesRemediesThatTheNextCallCanUse() {
    String file = "Costs\n\nday,cost\n4/23/20,£5\n12/1/19,£7\nTotal,£13\n";

    JsonNode refusal = api.post("datasets?name=a.csv", file).expect(422).json();
    JsonNode dataset = api.upload("name=a.csv&totals=skip", file);
    JsonNode job = api.succeed(api.submit("select", dataset, "auto", "{columns: ['day as d']}"));
    JsonNode ordering =
        api.post("jobs", Client.request("select", job, "auto", "{orderBy: ['d']}").toString())
            .expect(422)
            .json();
    JsonNode settled =
        api.send("POST", "datasets?totals=skip&type=day:string&type=day:date&from=" + id(dataset))
            .expect(201)
            .json();

    JsonNode aboutDays = Client.parse("[{type: 'day:date'}, {type: 'day:string'}]");
    assertThat(refusal.get("remedies"))
        .isEqualTo(Client.parse("[{totals: 'skip'}, {totals: 'keep'}]"));
    assertThat(dataset.at("/columns/0/remedies"))
        .isEqualTo(aboutDays)
        .isEqualTo(ordering.get("remedies"));
    assertThat(dataset.at("/columns/1/unit").asText()).isEqualTo("£");
    assertThat(dataset.at("/files/0/reading/skipped"))
        .isEqualTo(
            Client.parse(
                "[{line: 1, lines: 1, reason: 'title'}, {line: 6, lines: 1, reason: 'totals'}]"));
    assertThat(
            api.lines(
                api.submit("aggregate", settled, "auto", "{measures: ['max(day)', 'sum(cost)']}")))
        .containsExactly("2020-04-23,12");
  }

  @Test
  void aRefusedUploadSaysWhyAndLeavesNoDataset() {
    String newest = id(api.text("a\n"));

    api.post("datasets?name=a.csv", "a,b\n1,2\n3\n4,5\n")
        .isProblem(422, "UNREADABLE_FILE", "a.csv, line 3");
    api.post("datasets?name=a.txt&delimiter=;", "a;b\n")
        .isProblem(422, "INVALID_PARAMETER", "format=csv");
    api.post("datasets?encoding=klingon", "a\n").isProblem(422, "INVALID_PARAMETER", "encoding");
    api.post("datasets?from=" + newest, "a\n").isProblem(422, "INVALID_PARAMETER", "no body");
    form(part("name=\"file\"; filename=\"a\"", "text/plain", "cut short"))
        .isProblem(400, "MALFORMED_REQUEST");
    form("no parts").isProblem(400, "MALFORMED_REQUEST");
    form(part("name=\"data\"; filename=\"a\"", "text/plain", "a") + "--edge--")
        .isProblem(422, "INVALID_PARAMETER", "data");
    form(part("name=\"file\"", "text/plain", "a") + "--edge--")
        .isProblem(422, "INVALID_PARAMETER", "no file name");

    assertThat(api.get("datasets?limit=1").json().at("/items/0/id").asText()).isEqualTo(newest);
  }

  @Test
  void aQueryMeansWhatItSaysEvenUnescaped() throws IOException {
    for (String delimiter : List.of(";", "|")) {
      try (Socket socket =
          api.begin("POST", "datasets?format=csv&column=é&delimiter=" + delimiter, 5)) {
        socket.getOutputStream().write("a;b|c".getBytes(UTF_8));

        assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
            .contains("\"name\":\"é\"", "\"delimiter\":\"" + delimiter);
      }
    }
  }

  @Test
  void rejectsArePaged() {
    String rejects =
        "datasets/"
            + id(api.upload("name=a.csv&onBadRow=skip", "a,b\n1,2\n3\n4,5\n6,7,8\n9,0\n"))
            + "/rejects?limit=1";

    JsonNode first = api.get(rejects).json();
    JsonNode second = api.get(rejects + "&cursor=" + first.get("nextCursor").asText()).json();

    assertThat(List.of(first.at("/items/0/line").asInt(), second.at("/items/0/line").asInt()))
        .containsExactly(3, 5);
    assertThat(second.get("nextCursor").isNull()).isTrue();
  }

  @Test
  void anUploadCanBeRepeatedUnderItsKey() {
    String key = UUID.randomUUID().toString();
    JsonNode first = api.post("datasets", "a\n", "Idempotency-Key", key).expect(201).json();

    assertThat(api.post("datasets", "a\n", "Idempotency-Key", key).json()).isEqualTo(first);
    api.post("datasets", "b\n", "Idempotency-Key", key).isProblem(422, "IDEMPOTENCY_KEY_REUSED");
  }

  @Test
  void aRepeatDoesNotDeleteADatasetThatFailedAfterItWasAccepted() {
    String key = UUID.randomUUID().toString();
    String dataset = id(api.post("datasets", "a\n", "Idempotency-Key", key).expect(201).json());
    Replica.shared()
        .sql()
        .run(
            "update dataset set state = 'FAILED', content = null, error = ?::jsonb where id = ?",
            Client.parse("{code: 'UNREADABLE_FILE', detail: 'A late row.', retryable: false}")
                .toString(),
            dataset);

    api.post("datasets", "a\n", "Idempotency-Key", key)
        .isProblem(422, "UNREADABLE_FILE", "A late row.");

    api.send("POST", "datasets?from=" + dataset).expect(201);
  }

  @Test
  void aDatasetWhoseReadingWasCutShortFiveTimesFailsAndKeepsItsFiles() {
    assertThat(afterCutShort(4).get("state").asText()).isEqualTo("READY");

    JsonNode failed = afterCutShort(5);

    assertThat(failed.at("/error/detail").asText()).contains("cut short 5 times");
    api.send("POST", "datasets?from=" + id(failed)).expect(201);
  }

  private JsonNode afterCutShort(int times) {
    String dataset = id(api.text("a\n"));
    Replica.shared()
        .sql()
        .run(
            "update dataset set state = 'READING', content = null, conversions = ? where id = ?",
            times,
            dataset);
    return api.get("datasets/" + dataset + "?wait=50").json();
  }

  @Test
  void aFormIsStillAFormUnderABaseAddressThatEndsInASlash() {
    JsonNode dataset =
        new Client(api.url() + "/", api.key())
            .post(
                "datasets",
                part("name=\"file\"; filename=\"a.csv\"", "text/csv", "k,v\na,1\n")
                    + "--edge--\r\n",
                "Content-Type",
                "multipart/form-data; boundary=edge")
            .expect(201)
            .json();

    assertThat(api.pages("datasets/" + id(dataset) + "/rows?")).containsExactly(List.of("a", "1"));
  }

  /** Its body would come with no flow control, and a large one would fill the heap. */
  @Test
  void anUploadIsNotUpgradedToHttp2() throws IOException, InterruptedException {
    HttpResponse<String> reply =
        HttpClient.newHttpClient()
            .send(
                HttpRequest.newBuilder(URI.create(api.url() + "/v1/datasets"))
                    .version(HttpClient.Version.HTTP_2)
                    .header("Authorization", "Bearer " + api.key())
                    .POST(HttpRequest.BodyPublishers.ofString("a\n"))
                    .build(),
                HttpResponse.BodyHandlers.ofString());

    assertThat(reply.statusCode()).isEqualTo(201);
    assertThat(reply.version()).isEqualTo(HttpClient.Version.HTTP_1_1);
  }

  @Test
  void severalRowsAtTheLimitFitTheHeapTogether() {
    String cell = "é\t".repeat((16 << 20) / 3 - 2);

    List<Boolean> whole =
        Together.run(
            4,
            client ->
                api.rows(
                        api.submit(
                            "select",
                            api.upload("name=a.csv&delimiter=,", "k,v\n1,\"" + cell + "\"\n"),
                            "auto",
                            "{}"))
                    .equals(List.of(List.of("1", cell))));

    assertThat(whole).containsOnly(true);
  }

  @Test
  void aPageOfLargeRejectsEndsEarly() {
    JsonNode dataset =
        api.upload(
            "format=csv&onBadRow=skip&name=" + "n".repeat(10_000),
            "a,b\n" + "1,2\n3\n4,5\n".repeat(1000));

    JsonNode page = api.get("datasets/" + id(dataset) + "/rejects?limit=10000").json();

    assertThat(page.get("items").size()).isBetween(800, 900);
    assertThat(page.get("nextCursor").isNull()).isFalse();
  }
}
