package howdah;

import static howdah.testing.Client.id;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;

/**
 * What a released version stored opens whole. Each folder under {@code stored} has a database and
 * an HDFS tree made by that version, which are never changed.
 */
class StoredDataIT {
  private final Sandbox sandbox = Sandbox.shared();

  /** Restores a format as a database and a folder of this name, with time left for its jobs. */
  private void restore(int format, String name) throws IOException, SQLException {
    Path saved = Path.of("src/test/resources/stored/format-" + format);
    sandbox.sql("postgres").run("create database " + name);
    try (Connection connection = sandbox.sql(name).connect();
        Statement statement = connection.createStatement();
        FileSystem hdfs = sandbox.hdfs()) {
      statement.execute(Files.readString(saved.resolve("database.sql")));
      statement.execute(
          "update public.job set deadline = now() + interval '1 hour', leased_until = now() where not done");
      hdfs.copyFromLocalFile(
          new org.apache.hadoop.fs.Path(saved.resolve("hdfs").toUri()),
          new org.apache.hadoop.fs.Path("/" + name));
    }
  }

  /** Adds a copy of a saved job, with the changes that put it where format 1 could have left it. */
  private JsonNode copyOf(String which, String id, String changes) {
    Sql sql = sandbox.sql("unfinished");
    String columns =
        "owner, request_hash, type, input_id, params, requested_engine, reuse, columns, state, phase, progress, engine,"
            + " fingerprint, jar, inputs, attempt, faults, attempts, counts, counters, result, created_at, started_at";
    sql.run(
        "insert into job (id, deadline, %1$s) select ?, now() + '1 hour', %1$s from job where %2$s order by serial limit 1"
            .formatted(columns, which),
        id);
    sql.run("update job set reuse = false, " + changes + " where id = ?", id);
    return Client.withId(id);
  }

  @Test
  void jobsThatFormat1LeftAtEachStepFinish() throws IOException, SQLException {
    restore(1, "unfinished");
    String running = "not done";
    String local = "requested_engine = 'AUTO', engine = 'LOCAL', ";
    String unready = "state = 'QUEUED', engine = null, inputs = null, attempt = null, ";
    List<JsonNode> sorted =
        List.of(
            copyOf(running, "job_queued", local + "state = 'QUEUED', attempt = null, attempts = 0"),
            copyOf(
                running, "job_local", local + "attempt = attempt || '{\"applicationId\": null}'"),
            copyOf(running, "job_unsorted", local + "attempt = null, unsorted = inputs -> 0"));
    JsonNode waiting =
        copyOf(running, "job_waiting", unready + "input_id = 'job_local', params = '{}'");
    JsonNode joining =
        copyOf(
            running,
            "job_joining",
            unready
                + "type = 'join', with_id = 'job_queued', params = '{\"with\": \"job_queued\", \"on\": [\"city\"], \"columns\": [\"city\"]}'");
    JsonNode cancelling = copyOf(running, "job_cancelling", "state = 'CANCELLING'");
    JsonNode computed =
        copyOf(
            "state = 'SUCCEEDED'",
            "job_computed",
            "state = 'RUNNING', output = result -> 'table', result = null");

    try (Replica service = new Replica(sandbox, "unfinished").ready()) {
      Client api = service.client();

      assertThat(sorted)
          .allSatisfy(job -> assertThat(api.lines(job)).containsExactly("Oslo", "Köln"));
      assertThat(api.lines(waiting)).containsExactly("Oslo", "Köln");
      assertThat(api.lines(joining)).containsExactly("Köln", "Oslo");
      assertThat(api.finish(cancelling).get("state").asText()).isEqualTo("CANCELLED");
      assertThat(api.lines(computed))
          .containsExactly("Köln,1234.5,2024-01-31", "Oslo,-3,2024-02-01");
      assertThat(api.refresh(computed).get("attempts").asInt()).isOne();
    }
  }

  @Test
  void format1() throws IOException, SQLException {
    restore(1, "format1");

    try (Replica service = new Replica(sandbox, "format1").ready()) {
      Client api = service.client();
      JsonNode dataset = api.get("datasets").json().at("/items/0");
      List<JsonNode> jobs = Client.list(api.get("jobs").json().get("items"));
      List<String> totals = List.of("Köln,1234.5,2024-01-31", "Oslo,-3,2024-02-01");

      assertThat(
              service
                  .sql()
                  .column("select bytes from storage where owner = 'key:sandbox' and bytes > 0"))
          .as("the folders that count against a quota")
          .hasSize(3);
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

  /** Its user's files are put back with the time that they had when they were listed. */
  @Test
  void format2() throws IOException, SQLException {
    restore(2, "format2");
    try (FileSystem hdfs = sandbox.hdfs()) {
      org.apache.hadoop.fs.Path theirs = new org.apache.hadoop.fs.Path("/data/format-2");
      hdfs.copyFromLocalFile(
          new org.apache.hadoop.fs.Path(Path.of("src/test/resources/stored/format-2/user").toUri()),
          theirs);
      hdfs.setTimes(theirs.suffix("/days/dt=2024-01-31/a.parquet"), 1_700_000_000_000L, -1);

      try (Replica service = new Replica(sandbox, "format2").ready()) {
        Client api = service.client();
        List<JsonNode> datasets = Client.list(api.get("datasets").json().get("items"));
        JsonNode publishing = api.get("jobs").json().at("/items/0");

        assertThat(datasets.stream().map(each -> each.get("format").asText() + api.preview(each)))
            .containsExactly(
                "parquet[[1.5, 2024-01-31]]",
                "parquet[[1.5]]",
                "ndjson[[7, [1]]]",
                "csv[[Köln, 1], [Oslo, 2]]");
        for (JsonNode dataset : datasets) {
          assertThat(api.rows(api.submit("select", dataset, "local", "{}")))
              .isEqualTo(api.preview(dataset));
          assertThat(api.preview(api.whenRead(api.send("POST", "datasets?from=" + id(dataset)))))
              .isEqualTo(api.preview(dataset));
        }
        assertThat(api.get("datasets/" + id(datasets.get(3)) + "/files/1").text())
            .isEqualTo("n,city\n2,Oslo\n");
        api.putTable("cities", "{source: '" + id(datasets.get(3)) + "'}").expect(201);
        api.append("cities", "n,city\n3,Riga\n", "").expect(200);
        assertThat(api.answer("select city from cities")).containsExactly("Köln", "Oslo", "Riga");
        assertThat(api.pages("tables/cities/rows?limit=1"))
            .hasToString("[[Köln, 1], [Oslo, 2], [Riga, 3]]");
        assertThat(api.lines(publishing))
            .as("a job that was about to rename its draft")
            .containsExactly("Köln,1", "Oslo,2");
        assertThat(hdfs.exists(theirs.suffix("/out/_SUCCESS"))).isTrue();
      }
    }
  }

  /** Puts a copy of format 2's file where format 3 found one, with the time that it had then. */
  private static void putBack(FileSystem hdfs, String path, long modified) throws IOException {
    Path saved = Path.of("src/test/resources/stored/format-2/user/days/dt=2024-01-31/a.parquet");
    org.apache.hadoop.fs.Path theirs = new org.apache.hadoop.fs.Path(path);
    hdfs.copyFromLocalFile(new org.apache.hadoop.fs.Path(saved.toUri()), theirs);
    hdfs.setTimes(theirs, modified, -1);
  }

  /** Its table has every kind of leaf, and pages with and without a dictionary. */
  @Test
  void format3() throws IOException, SQLException {
    restore(3, "format3");
    try (FileSystem hdfs = sandbox.hdfs()) {
      putBack(hdfs, "/data/format-3/dt=2024-01-31/a.parquet", 1_700_000_000_000L);
      putBack(hdfs, "/data/format-3/days/dt=2024-01-31/a.parquet", 1_798_905_860_445L);
    }
    try (Replica service = new Replica(sandbox, "format3").ready()) {
      Client api = service.client();
      List<JsonNode> datasets = Client.list(api.get("datasets").json().get("items"));
      List<JsonNode> jobs = Client.list(api.get("jobs").json().get("items"));
      JsonNode typed = datasets.get(1);
      List<String> rows =
          List.of(
              "1,1.5,123456789012345678901234567890,2024-01-31,09:05:00,2024-01-31T09:05:00.25,2024-01-31T08:05:00Z,9999-12-31T23:59:59.999999999,true,Köln,a,null",
              "-2,0.001,1,0001-01-01,24:00:00,1969-12-31T23:59:59,2024-02-01T00:00:00Z,2024-01-31T00:00:00,false,Köln,b,null",
              "null,null,null,null,null,null,null,null,null,Köln,c,null");

      assertThat(api.preview(datasets.get(0)))
          .isEqualTo(Collections.nCopies(2, List.of("1.5", "2024-01-31")));
      assertThat(api.preview(typed).stream().map(row -> String.join(",", row))).isEqualTo(rows);
      assertThat(api.get("datasets/" + id(typed) + "/rejects").json().at("/items/0/line").asInt())
          .isEqualTo(5);
      assertThat(api.lines(api.submit("select", typed, "local", "{}"))).isEqualTo(rows);
      assertThat(api.lines(jobs.get(0))).as("a job that was on YARN").containsExactly("Köln,3");
      assertThat(api.lines(jobs.get(1))).isEqualTo(rows);
      assertThat(api.lines(api.submit("select", jobs.get(1), "local", "{}"))).isEqualTo(rows);
    }
  }
}
