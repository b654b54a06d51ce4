package howdah.clusters;

import static howdah.testing.Client.id;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.DuckDb;
import howdah.testing.Packed;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.UserFolder;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Converting, reading in place and publishing as jobs of several tasks on YARN. */
@Tag("clusters")
class ManyTasksIT {
  @AutoClose
  private static final Replica SPLITTING =
      new Replica(
          Sandbox.shared(),
          "splitting",
          "HOWDAH_LOCAL_CONVERSION=200K",
          "HOWDAH_LOCAL_AUTO_INPUT=500K",
          "HOWDAH_TASKS_SPLIT=400K",
          "HOWDAH_TASKS_INPUT_PER_REDUCER=400K");

  private final Client api = SPLITTING.ready().client();
  @AutoClose private final UserFolder folder = new UserFolder(Sandbox.shared());

  private static String rows(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(i -> i + ",\"line one\nline " + i % 9 + "\"\n")
        .collect(joining());
  }

  @Test
  void largeTextIsConvertedOnYarnExactlyAsTheServiceWouldAndPublishedInParts() throws IOException {
    folder
        .put(
            "dt=2024-01-01/a.csv",
            "Report\n\nn,note\n" + rows(0, 20_000) + "short\n# a comment\n" + rows(20_000, 25_000))
        .put("dt=2024-01-02/b.csv.gz", Packed.gzip("", 1000))
        .put("dt=2024-01-02/c.csv", "note,n\nx,7\n");
    Client alone = Replica.shared().client();
    JsonNode expected = folder.dataset(alone, "", "&onBadRow=skip");

    JsonNode dataset = folder.dataset(api, "", "&onBadRow=skip");

    assertThat(Sandbox.shared().applicationsOf(dataset)).hasSize(1);
    assertThat(Sandbox.shared().applicationsOf(expected)).isEmpty();
    assertThat(List.of("columns", "files", "rowCount", "rejectedRows"))
        .allSatisfy(field -> assertThat(dataset.get(field)).isEqualTo(expected.get(field)));
    assertThat(api.preview(dataset)).isEqualTo(alone.preview(expected));
    assertThat(api.get("datasets/" + id(dataset) + "/rejects").json().at("/items/0/line").asInt())
        .isEqualTo(40_004);

    ObjectNode request = Client.request("select", dataset, "local", "{}");
    request.putObject("output").put("path", folder.path + "-out");
    JsonNode job = api.succeed(api.submit(request));

    JsonNode published = folder.dataset(alone, "-out", "");
    assertThat(Sandbox.shared().applicationsOf(job)).hasSize(1);
    assertThat(published.get("fileCount").asInt()).isGreaterThan(1);
    assertThat(alone.preview(published)).isEqualTo(alone.preview(expected));
  }

  @Test
  void middlingTextIsConvertedByThreadsAndAgainWhenALateRowChangesAType() {
    String csv = "n,note\n" + rows(0, 4000) + "short\n0.5,last\n";
    Client alone = Replica.shared().client();

    JsonNode dataset = api.upload("name=a.csv&onBadRow=skip", csv);

    assertThat(Sandbox.shared().applicationsOf(dataset)).isEmpty();
    assertThat(
            SPLITTING
                .sql()
                .column(
                    "select jsonb_array_length(content -> 'rows' -> 'parts') > 1 from dataset where id = ?",
                    id(dataset)))
        .containsExactly("true");
    assertThat(api.rows(api.submit("select", dataset, "local", "{}")))
        .isEqualTo(alone.preview(alone.upload("name=a.csv&onBadRow=skip", csv)));
    assertThat(api.get("datasets/" + id(dataset) + "/rejects").json().at("/items/0/line").asInt())
        .isEqualTo(8002);
  }

  @Test
  void rowGroupsAreDividedAmongMappersAndTheEngineGoesByWhatIsLeftToRead() throws IOException {
    folder.put(
        "dt=2024-01-01/a.parquet",
        DuckDb.parquet("select i as n, i % 5 as k from range(50000) t (i)"));
    folder.put("dt=2024-01-02/a.parquet", DuckDb.parquet("select 1 as n, 9 as k"));
    JsonNode dataset = folder.dataset(api, "", "");
    String sums = "{groupBy: ['k'], measures: ['count(*)', 'max(n)'], where: \"%s\"}";

    JsonNode all =
        api.succeed(
            api.submit("aggregate", dataset, "auto", sums.formatted("dt < '2024-01-02' or n = 1")));
    JsonNode day =
        api.succeed(api.submit("aggregate", dataset, "auto", sums.formatted("dt = '2024-01-02'")));

    assertThat(api.lines(all))
        .containsExactly(
            "0,10000,49995",
            "1,10000,49996",
            "2,10000,49997",
            "3,10000,49998",
            "4,10000,49999",
            "9,1,1");
    assertThat(all.at("/counters/JobCounter/TOTAL_LAUNCHED_REDUCES").asInt()).isGreaterThan(1);
    assertThat(all.at("/counters/Howdah/FILES_OPENED").asInt()).isGreaterThan(2);
    assertThat(day.get("engine").asText()).isEqualTo("local");
    assertThat(api.lines(day)).containsExactly("9,1,1");
  }

  @Test
  void deletingADatasetStopsItsConversion() throws IOException {
    folder.put("a.jsonl", "{\"n\":1}\n".repeat(1_000_000));
    CompletableFuture<Client.Reply> call =
        CompletableFuture.supplyAsync(() -> folder.request(api, "", ""));
    JsonNode dataset =
        await()
            .atMost(Duration.ofMinutes(1))
            .until(
                () -> api.get("datasets").json().at("/items/0"),
                first ->
                    first.path("progress").asDouble() > 0
                        && first.get("state").asText().equals("READING"));

    api.send("DELETE", "datasets/" + id(dataset)).expect(204);

    assertThat(Sandbox.shared().applicationsOf(dataset))
        .extracting(each -> each.get("finalStatus").asText())
        .containsExactly("KILLED");
    call.join().isProblem(409, "DATASET_NOT_READY", "deleted");
  }
}
