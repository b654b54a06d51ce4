package howdah;

import static howdah.testing.Client.id;
import static howdah.testing.Client.request;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

class AccessIT {
  private final Replica service = Replica.shared();
  private final Client mine = service.client();
  private final Client theirs = service.otherOwner();

  @Test
  void anotherOwnerSeesTouchesAndReusesNothing() {
    JsonNode dataset = mine.csv("k,v\nsecret,1\n");
    String key = UUID.randomUUID().toString();
    JsonNode job =
        mine.succeed(
            mine.post(
                    "jobs",
                    request("select", dataset, "auto", "{}").toString(),
                    "Idempotency-Key",
                    key)
                .json());
    JsonNode own = theirs.csv("k,v\nsecret,1\n");

    for (String part : List.of("", "/rows", "/rejects", "/files/0")) {
      theirs.get("datasets/" + id(dataset) + part).isProblem(404, "NOT_FOUND");
    }
    for (String part : List.of("", "/results", "/logs", "/events")) {
      theirs.get("jobs/" + id(job) + part).isProblem(404, "NOT_FOUND");
    }
    theirs.send("DELETE", "datasets/" + id(dataset)).isProblem(404, "NOT_FOUND");
    theirs.send("DELETE", "jobs/" + id(job)).isProblem(404, "NOT_FOUND");
    theirs.send("POST", "jobs/" + id(job) + "/cancel").isProblem(404, "NOT_FOUND");
    theirs.send("POST", "datasets?from=" + id(dataset)).isProblem(404, "NOT_FOUND");
    for (JsonNode input : List.of(dataset, job)) {
      theirs
          .post("jobs", request("select", input, "auto", "{}").toString())
          .isProblem(404, "NOT_FOUND");
      theirs
          .post(
              "jobs?dryRun=true",
              request("join", own, "auto", "{with: '" + id(input) + "', on: ['k']}").toString())
          .isProblem(404, "NOT_FOUND");
    }
    JsonNode same =
        theirs.succeed(
            theirs
                .post(
                    "jobs",
                    request("select", own, "auto", "{}").put("reuse", true).toString(),
                    "Idempotency-Key",
                    key)
                .json());
    assertThat(same + theirs.get("jobs").text() + theirs.get("datasets").text())
        .doesNotContain(id(job), id(dataset));
  }

  @Test
  void aKeyIsNeededAndGoesNeitherToTheLogNorToTheWorker() throws IOException {
    mine.succeed(mine.submit("select", mine.text("a\n"), "local", "{}"));

    service.open("/v1/job-types").isProblem(401, "UNAUTHENTICATED");
    new Client(mine.url(), mine.key() + "x").get("jobs").isProblem(401, "UNAUTHENTICATED");
    assertThat(service.log()).doesNotContain(mine.key());
    Path environment =
        Path.of(
            "/proc/" + service.process().children().findFirst().orElseThrow().pid() + "/environ");
    Assumptions.assumeTrue(Files.exists(environment));
    assertThat(Files.readString(environment))
        .contains("PATH=")
        .doesNotContain(mine.key(), "PASSWORD");
  }

  @Test
  void theFoldersInHdfsArePrivate() throws IOException {
    mine.text("a\n");
    try (FileSystem hdfs = Sandbox.shared().hdfs()) {
      for (String folder : List.of("/shared", "/shared/store", "/shared/jars")) {
        assertThat(hdfs.getFileStatus(new org.apache.hadoop.fs.Path(folder)).getPermission())
            .hasToString("rwx------");
      }
    }
  }
}
