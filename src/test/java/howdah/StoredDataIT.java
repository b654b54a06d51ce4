package howdah;

import static howdah.testing.Client.id;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;

/**
 * What a released version stored opens whole. Each folder under {@code stored} has a database and
 * an HDFS tree made by that version, which are never changed.
 */
class StoredDataIT {
  @Test
  void format1() throws IOException, SQLException {
    Path saved = Path.of("src/test/resources/stored/format-1");
    Sandbox sandbox = Sandbox.shared();
    sandbox.sql("postgres").run("create database format1");
    try (Connection connection = sandbox.sql("format1").connect();
        Statement statement = connection.createStatement();
        FileSystem hdfs = sandbox.hdfs()) {
      statement.execute(Files.readString(saved.resolve("database.sql")));
      statement.execute(
          "update public.job set deadline = now() + interval '1 hour', leased_until = now() where not done");
      hdfs.copyFromLocalFile(
          new org.apache.hadoop.fs.Path(saved.resolve("hdfs").toUri()),
          new org.apache.hadoop.fs.Path("/format1"));
    }

    try (Replica service = new Replica(sandbox, "format1").ready()) {
      Client api = service.client();
      JsonNode dataset = api.get("datasets").json().at("/items/0");
      List<JsonNode> jobs = Client.list(api.get("jobs").json().get("items"));
      List<String> totals = List.of("Köln,1234.5,2024-01-31", "Oslo,-3,2024-02-01");

      assertThat(dataset.at("/columns/3/unclear").asText()).contains("9 kg");
      assertThat(api.pages("datasets/" + id(dataset) + "/rows?"))
          .containsExactly(
              List.of("Köln", "1234.5", "2024-01-31", "9 kg"),
              Arrays.asList("Oslo", "-3", "2024-02-01", null));
      assertThat(api.get("datasets/" + id(dataset) + "/rejects").json().at("/items/0/line").asInt())
          .isEqualTo(4);
      assertThat(api.get("datasets/" + id(dataset) + "/files/0").text())
          .startsWith("city;amount;day;weight\n");
      assertThat(
              api.send("POST", "datasets?onBadRow=skip&from=" + id(dataset))
                  .expect(201)
                  .json()
                  .get("rowCount")
                  .asInt())
          .isEqualTo(2);

      api.post(
              "jobs", Client.request("select", dataset, "auto", "{orderBy: ['weight']}").toString())
          .isProblem(422, "INVALID_PARAMETER", "9 kg");

      assertThat(api.lines(jobs.get(0)))
          .as("a job that was running")
          .containsExactly("Oslo", "Köln");
      assertThat(jobs.get(1).at("/error/code").asText()).isEqualTo("TIMED_OUT");
      assertThat(jobs.get(2).get("reusedFrom").asText()).isEqualTo(id(jobs.get(3)));
      assertThat(api.lines(jobs.get(2))).isEqualTo(api.lines(jobs.get(3))).isEqualTo(totals);
      assertThat(api.lines(api.submit("select", jobs.get(3), "auto", "{}"))).isEqualTo(totals);
      assertThat(api.get("jobs/" + id(jobs.get(3)) + "/logs").text())
          .contains("Attempt 1 wrote 2 rows");
    }
  }
}
