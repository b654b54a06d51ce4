package howdah;

import static howdah.testing.Client.id;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

/** What other services use to find their jobs and to fetch their rows. */
class CallersIT {
  private final Client api = Replica.shared().client();
  private final String name = UUID.randomUUID() + ".csv";
  private final JsonNode numbers = api.upload("name=" + name, "n,name\n1," + name + "\n");

  private JsonNode submit(String engine, String labels) {
    return api.submit(
        Client.request("select", numbers, engine, "{columns: ['n']}")
            .put("reuse", true)
            .set("labels", Client.parse(labels)));
  }

  @Test
  void jobsAreFoundByTheirLabelsAndDatasetsByTheirNames() {
    JsonNode both = submit("auto", "{run: '" + name + "', step: 'a:b'}");
    JsonNode one = submit("auto", "{run: '" + name + "'}");

    assertThat(idsAt("jobs?label=run:" + name)).containsExactly(id(one), id(both));
    assertThat(idsAt("jobs?label=run:" + name + "&label=step:a:b")).containsExactly(id(both));
    assertThat(idsAt("datasets?name=" + name)).containsExactly(id(numbers));
    api.get("jobs?label=run").isProblem(422, "INVALID_PARAMETER", "label");
  }

  private List<String> idsAt(String path) {
    return Client.list(api.get(path).expect(200).json().get("items")).stream()
        .map(Client::id)
        .toList();
  }

  @Test
  void aJobThatNamesItsEngineReusesOnlyWorkThatWasDoneThere() {
    JsonNode words = api.text(UUID.randomUUID().toString());
    Function<String, JsonNode> runOn =
        engine ->
            api.succeed(
                api.submit(Client.request("select", words, engine, "{}").put("reuse", true)));
    JsonNode local = runOn.apply("local");

    JsonNode onYarn = runOn.apply("yarn");

    assertThat(onYarn.get("engine").asText()).isEqualTo("yarn");
    assertThat(
            Stream.of("local", "yarn", "auto")
                .map(engine -> runOn.apply(engine).get("reusedFrom").asText()))
        .containsExactly(id(local), id(onYarn), id(local));
  }

  @Test
  void aReusedJobShowsWhereTheWorkWasDone() {
    JsonNode first = api.succeed(submit("yarn", "{}"));

    JsonNode second = api.succeed(submit("auto", "{}"));

    assertThat(second.get("phase").asText()).contains("reused", id(first));
    assertThat(second.get("engine").asText()).isEqualTo("yarn");
    assertThat(second.get("applicationId")).isEqualTo(first.get("applicationId"));
  }

  @Test
  void resultsHonourAcceptAndGzip() throws IOException {
    String results = "jobs/" + id(api.succeed(submit("auto", "{}"))) + "/results";
    BiFunction<String, String, String> fetch =
        (query, accept) ->
            api.send("GET", results + query, HttpRequest.BodyPublishers.noBody(), "Accept", accept)
                .expect(200)
                .text();

    assertThat(fetch.apply("", "application/json;q=0.5, text/csv"))
        .isEqualToNormalizingNewlines("n\n1\n");
    assertThat(fetch.apply("?format=ndjson", "text/csv")).isEqualTo("{\"n\":1}\n");
    assertThat(fetch.apply("", "text/html, */*;q=0.8")).contains("\"totalRows\":1");
    assertThat(
            api.send(
                    "GET",
                    results.replace("results", "export"),
                    HttpRequest.BodyPublishers.noBody(),
                    "Accept",
                    "application/x-ndjson")
                .text())
        .isEqualTo("{\"n\":1}\n");
    URLConnection packed =
        URI.create(api.url() + "/v1/" + results + "?format=ndjson").toURL().openConnection();
    packed.setRequestProperty("Authorization", "Bearer " + api.key());
    packed.setRequestProperty("Accept-Encoding", "gzip");
    try (InputStream body = new GZIPInputStream(packed.getInputStream())) {
      assertThat(body).hasContent("{\"n\":1}\n");
    }
  }

  @Test
  void anEngineAmongTheParamsAndADatasetsIdForAJobsArePointedOut() {
    api.post("jobs", Client.request("select", numbers, "auto", "{engine: 'yarn'}").toString())
        .isProblem(422, "INVALID_PARAMETER", "beside");
    api.get("jobs/" + id(numbers) + "/results").isProblem(404, "NOT_FOUND", "dataset");
  }
}
