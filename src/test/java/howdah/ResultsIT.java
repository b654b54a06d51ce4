package howdah;

import static howdah.testing.Client.id;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.storage.Storages;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResultsIT {
  private final Client api = Replica.shared().client();

  private String resultsOf(JsonNode dataset) {
    return "jobs/" + id(api.succeed(api.submit("select", dataset, "auto", "{}"))) + "/results?";
  }

  @Test
  void pagesAndLookUpsCrossBlocks() {
    String results =
        resultsOf(
            api.csv(
                "n,rest\n"
                    + IntStream.range(0, 150_000)
                        .mapToObj(i -> i + "," + i % 70_001)
                        .collect(joining("\n"))));

    assertThat(api.pages(results + "limit=9999"))
        .extracting(row -> row.get(0))
        .isEqualTo(IntStream.range(0, 150_000).mapToObj(String::valueOf).toList());
    assertThat(api.pages(results + "limit=1&column=REST&equals=9.9980e3"))
        .extracting(row -> row.get(0))
        .containsExactly("9998", "79999");
    assertThat(api.pages(results + "column=n&equals=149999")).hasSize(1);
    api.get(results + "column=n&equals=many").isProblem(422, "INVALID_PARAMETER", "not a number");
    api.get(results + "column=n").isProblem(422, "INVALID_PARAMETER", "go together");
  }

  @Test
  void anyTextCanBeLookedUp() {
    String results = resultsOf(api.text("\n\\N\na\tb'; --\n" + "long ".repeat(2000)));

    for (String line : List.of("", "\\N", "a\tb'; --", "long ".repeat(2000))) {
      assertThat(api.pages(results + "column=line&equals=" + Client.encode(line)))
          .containsExactly(List.of(line));
    }
  }

  @Test
  void aLookUpInRowsThatAreBeingSweptFailsAndIsNotEmpty() {
    JsonNode tooLargeToBeInline = api.text("a\n".repeat(200_000));
    JsonNode job = api.succeed(api.submit("select", tooLargeToBeInline, "auto", "{}"));
    String blocks = "(select result ->> 'blocks' from job where id = ?)";
    Replica.shared().sql().run("update storage set swept_at = now() where id = " + blocks, id(job));
    Replica.shared().sql().run("delete from result_block where storage_id = " + blocks, id(job));

    api.get("jobs/" + id(job) + "/results?column=line&equals=a")
        .isProblem(404, "NOT_FOUND", "deleted");
  }

  @Test
  void exportsKeepTextAsText() {
    String results = resultsOf(api.csv("@note,n\n=1+1,-5.50\n\"a,\"\"b\"\"\n\\\",\n,1e30\n"));

    assertThat(api.get(results + "format=csv").text())
        .isEqualTo("'@note,n\n'=1+1,-5.5\n\"a,\"\"b\"\"\n\\\",\n,1" + "0".repeat(30) + "\n");
    assertThat(api.get(results + "format=csv&header=false&escapeFormulas=false").text())
        .startsWith("=1+1,-5.5\n");
    assertThat(api.get(results + "format=text").text())
        .startsWith("=1+1\t-5.5\na,\"b\"\\n\\\t\n\t1000");
    assertThat(api.get(results + "format=ndjson").text().lines())
        .startsWith(
            "{\"@note\":\"=1+1\",\"n\":-5.5}", "{\"@note\":\"a,\\\"b\\\"\\n\\\\\",\"n\":null}");
    api.get(results + "format=csv&limit=1").isProblem(422, "INVALID_PARAMETER", "every row");
  }

  @Test
  void timesAndBooleansAreShownAndLookedUpInEveryFormat() {
    String results =
        resultsOf(
            api.csv(
                "at,utc,clock,ok\n1/31/2024 9:05 PM,2024-01-31T10:00:00.250+01:00,9:05,TRUE\n,,,false\n"));
    String row = "2024-01-31T21:05:00,2024-01-31T09:00:00.25Z,09:05:00,true";

    assertThat(api.get(results + "format=csv").text())
        .isEqualTo("at,utc,clock,ok\n" + row + "\n,,,false\n");
    assertThat(api.get(results + "format=text").text())
        .isEqualTo((row + "\n,,,false\n").replace(',', '\t'));
    assertThat(api.get(results + "format=ndjson").text()).contains("00.25Z\",", "\"ok\":true}");
    for (String lookUp :
        List.of(
            "at&equals=2024-01-31+21:05",
            "utc&equals=2024-01-31T11:00:00.25%2B02",
            "clock&equals=9:05",
            "ok&equals=True")) {
      assertThat(api.pages(results + "column=" + lookUp))
          .containsExactly(List.of(row.split(",", -1)));
    }
    api.get(results + "column=utc&equals=noon")
        .isProblem(422, "INVALID_PARAMETER", "not a timestamptz");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a,b\n4,x\n\"\",\n5,y\n\"\",\n",
        "genres\n\"Drama|War\"\n\"\"\n\"Action|Crime\"\n",
        "k,v\n\"k\",v\n\"# b\",\n",
        "k,v\na,1\nb,2\n\"Total\",3\n",
        "k,v\na,1\nb,2\nTotal,3\n\"Max\",4\n",
        "k,v\na,1\n\"Source: us\",\n",
        "\"k, or so\",v\na,1\nb,2\n\"Total, all\",\"3\"\n",
        "k,v\n\"a\u00A0\",1\nb,2\n\"All\",3\n"
      })
  void anExportReadsBackAsTheSameRows(String file) {
    String results = resultsOf(api.csv(file));

    JsonNode again = api.csv(api.get(results + "format=csv").text());

    assertThat(api.pages("datasets/" + id(again) + "/rows?"))
        .hasSize((int) file.lines().count() - 1)
        .isEqualTo(api.pages(results));
  }

  @Test
  void aResultLargerThanPostgresqlKeepsIsExportedWholeOrNotAtAll() throws IOException {
    try (Replica small =
            new Replica(
                    Sandbox.shared(),
                    "small",
                    "HOWDAH_LIMITS_STORED_ROWS=10",
                    "HOWDAH_TASKS_SPLIT=300K")
                .ready();
        FileSystem hdfs = Sandbox.shared().hdfs()) {
      Client client = small.client();
      JsonNode job =
          client.succeed(
              client.submit("select", client.text("a line\n".repeat(100_000)), "auto", "{}"));
      String results = "jobs/" + id(job) + "/results?";

      JsonNode page = client.get(results).json();

      assertThat(
              List.of(
                  page.get("rows").size(),
                  page.get("storedRows").asInt(),
                  page.get("totalRows").asInt()))
          .containsExactly(10, 10, 100_000);
      client
          .get(results + "cursor=" + page.get("nextCursor").asText())
          .isProblem(413, "LIMIT_EXCEEDED", "format=csv");
      client.get(results + "column=line&equals=a").isProblem(413, "LIMIT_EXCEEDED", "format=csv");
      assertThat(client.get(results + "format=text").text().lines()).hasSize(100_000);
      assertThat(client.lines(client.submit("aggregate", job, "auto", "{measures: ['count(*)']}")))
          .containsExactly("100000");

      String storage =
          small
              .sql()
              .column("select result -> 'table' ->> 'storage' from job where id = ?", id(job))
              .get(0);
      Path last = new Path("/small/" + Storages.folderName(storage) + "/rows/part-00002");
      byte[] changed = IOUtils.toByteArray(hdfs.open(last));
      changed[10]++;
      try (OutputStream out = hdfs.create(last)) {
        out.write(changed);
      }
      assertThatThrownBy(() -> client.get(results + "format=text"))
          .isInstanceOf(UncheckedIOException.class);

      assertThat(hdfs.delete(last, false)).isTrue();
      client.get(results + "format=text").isProblem(500, "DATA_DAMAGED", "part-00002");
    }
  }
}
