package howdah.drills;

import static howdah.testing.Client.id;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Together;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Work that is just within a limit. One Cyrillic letter doubles the size of a Java string. */
final class Heavy {
  private Heavy() {}

  /** A request for a job, of nearly 1 MiB. */
  static String submission(JsonNode input) {
    return Client.request(
            "word-count", input, "auto", "{stopWords: ['ж" + "x".repeat(1_000_000) + "']}")
        .toString();
  }

  /** 2,000 columns with long names, each with a note on why its type is unclear. */
  static JsonNode wideTable(Client api) {
    return api.csv(
        IntStream.range(0, 2000).mapToObj(i -> "ж" + "column".repeat(15) + i).collect(joining(","))
            + "\n"
            + "1 kg,".repeat(1999)
            + "1\n");
  }

  /** Uploads rows of 16 MiB, runs a job on them, and reads them back in three ways at once. */
  static void passLongRowsThrough(Client api) {
    String cell = "ж\t".repeat((16 << 20) / 3 - 2);
    String file = "k,v\n" + ("1,\"" + cell + "\"\n").repeat(2);
    List<List<String>> rows = Collections.nCopies(2, List.of("1", cell));

    JsonNode dataset = api.whenRead(api.post("datasets?name=a.csv&delimiter=,", file));
    String results =
        "jobs/" + id(api.succeed(api.submit("select", dataset, "auto", "{}"))) + "/results?";

    // Only the verdicts are asserted, since a failure would print the rows.
    List<Boolean> whole =
        Together.run(
            3,
            i ->
                switch (i) {
                  case 0 -> api.pages(results).equals(rows);
                  case 1 -> api.pages("datasets/" + id(dataset) + "/rows?").equals(rows);
                  default -> api.get(results + "format=csv").text().equals(file);
                });
    assertThat(whole).containsOnly(true);
  }

  /** Uploads 50 files of 2,000 columns each, which have 300 rows together. */
  static JsonNode mostColumnsInAll(Client api) {
    String file =
        IntStream.range(0, 2000).mapToObj(i -> "c" + i).collect(joining(",", "", "\n"))
            + Stream.of("ж" + "x".repeat(50), "$1.234", "£5", "01/02/2020", "13/02/2020", "007")
                .map(cell -> String.join(",", Collections.nCopies(2000, cell)) + "\n")
                .collect(joining());
    String part =
        "--e\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.csv\"\r\n\r\n"
            + file
            + "\r\n";

    return api.whenRead(
        api.post(
            "datasets?header=true",
            part.repeat(50) + "--e--",
            "Content-Type",
            "multipart/form-data; boundary=e"));
  }

  /** Rows just short of what counts as long, and jobs of nearly 1 MiB. */
  static List<String> largestAnswers(Client api) {
    JsonNode dataset = api.text(("ж\t".repeat(250_000) + "\n").repeat(20));
    String results =
        "jobs/" + id(api.succeed(api.submit("select", dataset, "auto", "{}"))) + "/results";
    String large = submission(api.text("a\n"));
    for (int i = 0; i < 8; i++) {
      api.succeed(api.post("jobs", large).expect(200, 202).json());
    }
    return List.of(
        results,
        results + "?format=csv",
        "datasets/" + id(dataset) + "/rows",
        "datasets/" + id(dataset) + "/files/0",
        "jobs");
  }
}
