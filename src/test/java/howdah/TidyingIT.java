package howdah;

import static howdah.testing.Client.id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** Finding out what made a result, and being rid of what is no longer needed. */
class TidyingIT {
  private final Client api = Replica.shared().client();
  private final String name = api.newName();

  private List<String> ids(String list) {
    return Client.list(api.get(list).expect(200).json().get("items")).stream()
        .map(Client::id)
        .toList();
  }

  @Test
  void aJobShowsWhoRanWhichTextWithWhichValues() {
    String type =
        api.define(
            Client.parse("{parameters: {n: {type: 'integer', default: 5}}, query: 'select :n'}"));
    JsonNode job = api.submit(Client.parse("{type: '" + type + "'}"));
    api.put("job-types/" + type, "{\"query\": \"select 2\"}").expect(200);
    api.put("job-types/" + type, "{\"query\": \"select 3\"}").expect(200);

    assertThat(api.refresh(job).get("effectiveParams")).isEqualTo(Client.parse("{n: 5}"));
    assertThat(job.get("submittedBy").asText()).isEqualTo("sandbox");
    assertThat(api.get("job-types/" + type + "?version=1").json().at("/definition/query").asText())
        .isEqualTo("select :n");
    api.get("job-types/" + type + "?version=2").isProblem(404, "NOT_FOUND");
    Replica.shared()
        .otherOwner()
        .get("job-types/" + type + "?version=1")
        .isProblem(404, "NOT_FOUND");
  }

  @Test
  void jobsAreListedByTheirInputsAndTheirTimeAndDatasetsByTheirLabels() {
    JsonNode dataset = api.upload("name=a.csv&label=run:" + name + "&label=team:a", "v\n1\n");
    api.putTable(name, "{source: '" + id(dataset) + "'}").expect(201);
    JsonNode first = api.submit(Client.statement("select v from " + name));
    JsonNode second =
        api.submit(Client.statement("select * from input, " + name).put("input", id(dataset)));
    String since =
        Instant.parse(second.get("createdAt").asText()).atOffset(ZoneOffset.ofHours(2)).toString();

    assertThat(ids("jobs?input=" + name.toUpperCase(Locale.ROOT)))
        .containsExactly(id(second), id(first));
    assertThat(ids("jobs?input=" + id(dataset))).containsExactly(id(second));
    assertThat(ids("jobs?input=" + name + "&since=" + since)).containsExactly(id(second));
    assertThat(ids("datasets?label=run:" + name + "&label=team:a")).containsExactly(id(dataset));
    assertThat(ids("datasets?label=run:" + name + "&label=team:b")).isEmpty();
    api.get("jobs?since=yesterday").isProblem(422, "INVALID_PARAMETER", "since");
  }

  @Test
  void whatExpiresGoesAndTheTableKeepsItsRows() {
    JsonNode dataset = api.upload("name=a.csv&expiresAfterSeconds=2", "v\n1\n");
    ObjectNode request =
        Client.request("select", dataset, "auto", "{}").put("expiresAfterSeconds", 2);
    request.putObject("output").put("table", name);
    JsonNode job = api.succeed(api.submit(request));

    await()
        .atMost(Duration.ofSeconds(30))
        .until(
            () ->
                api.get("jobs/" + id(job)).status() == 404
                    && api.get("datasets/" + id(dataset)).status() == 404);

    assertThat(Instant.parse(job.get("expiresAt").asText()))
        .isEqualTo(Instant.parse(job.get("finishedAt").asText()).plusSeconds(2));
    assertThat(api.answer("select v from " + name)).containsExactly("1");
  }

  @Test
  void usageCountsATablesRowsUntilItIsDeleted() {
    Client other = Replica.shared().otherOwner();
    JsonNode before = other.get("usage").json();

    other.append(name, "v\n1\n", "").expect(200);
    JsonNode with = other.get("usage").json();
    other.send("DELETE", "tables/" + name).expect(204);

    assertThat(with.get("tables").asLong()).isEqualTo(before.get("tables").asLong() + 1);
    assertThat(with.get("datasets")).isEqualTo(before.get("datasets"));
    assertThat(with.get("bytes").asLong())
        .isGreaterThan(other.get("usage").json().get("bytes").asLong());
  }
}
