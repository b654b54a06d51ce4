package howdah;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.UserFolder;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The type interval, wherever a type can be. */
class IntervalsIT {
  private static final List<String> SPELLED = List.of("PT-0.5S", "PT1H30M", "PT1H30M", "P10DT2H");

  private final Client api = Replica.shared().client();
  private final JsonNode dataset =
      api.upload(
          "name=a.csv&type=took:interval",
          "id,took\n1,10 days 2 hours\n2,1:30:00\n3,PT90M\n4,-0.5 s\n5,\n");

  private JsonNode ask(String query, String engine) {
    return api.succeed(
        api.submit(Client.statement(query).put("input", Client.id(dataset)).put("engine", engine)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "yarn"})
  void itIsStoredOrderedGroupedJoinedAndLookedUpByItsLength(String engine) {
    JsonNode job =
        ask(
            "select took, count(*) as pairs from input a join input b using (took) where took > '-1 hour' group by 1 order by 1 desc",
            engine);

    assertThat(job.at("/columns/0/type").asText()).isEqualTo("interval");
    assertThat(api.lines(job)).containsExactly("P10DT2H,1", "PT1H30M,4", "PT-0.5S,1");
    assertThat(
            api.get("jobs/" + Client.id(job) + "/results?column=took&equals=PT90M")
                .json()
                .get("rows"))
        .isEqualTo(Client.parse("[{took: 'PT1H30M', pairs: 4}]"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "ndjson", "parquet"})
  void everyExportSpellsItAndCanBeReadBack(String format) throws Exception {
    JsonNode job = ask("select took from input where took is not null order by 1", "auto");

    JsonNode again =
        api.whenRead(
            api.upload(
                "name=a." + format + (format.equals("parquet") ? "" : "&type=took:interval"),
                api.download("jobs/" + Client.id(job) + "/export?format=" + format)));

    assertThat(api.preview(again)).extracting(row -> row.get(0)).isEqualTo(SPELLED);
  }

  @Test
  void itIsPublishedAsItsSpellingAndCanBeASavedQuerysParameter() throws IOException {
    String type =
        api.define(
            Client.parse(
                "{parameters: {most: {type: 'interval'}}, query: 'select took from input where took <= :most order by 1'}"));
    try (UserFolder folder = new UserFolder(Sandbox.shared())) {
      ObjectNode request = Client.request(type, dataset, "auto", "{most: '2 weeks'}");
      request.putObject("output").put("path", folder.path + "/out").put("format", "parquet");

      api.succeed(api.submit(request));

      assertThat(api.preview(folder.dataset(api, "/out", "")))
          .extracting(row -> row.get(0))
          .isEqualTo(SPELLED);
    }
  }

  @Test
  void aCellThatIsNoIntervalIsNamedWithItsLine() {
    api.post("datasets?name=a.csv&type=took:interval", "took\n1 day\n2 months\n")
        .isProblem(422, "UNREADABLE_FILE", "'2 months'", "line 3");
  }
}
