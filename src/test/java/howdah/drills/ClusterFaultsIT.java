package howdah.drills;

import static howdah.testing.Client.id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.storage.Storages;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Shell;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Hadoop's processes die, or refuse. */
@Tag("drills")
class ClusterFaultsIT {
  private final Rig rig = Rig.shared();
  private final Client api = rig.replicas.get(0).client();

  @AfterEach
  void settle() throws IOException {
    rig.settle();
  }

  private void kill(JsonNode job, String main) {
    String application = job.get("applicationId").asText();
    await()
        .atMost(Rig.PATIENCE)
        .until(
            () ->
                rig.processes(main).stream()
                    .filter(process -> Shell.runs(process, application))
                    .toList(),
            found -> !found.isEmpty())
        .forEach(ProcessHandle::destroyForcibly);
  }

  @Test
  void aResourceManagerThatKeepsItsStateKeepsTheApplication() {
    JsonNode job = Rig.runningJob(api, "yarn");

    rig.sandbox.control("stop resourcemanager");
    rig.sandbox.control("start resourcemanager");

    assertThat(api.lines(job)).isEqualTo(Rig.SLOW_ROWS);
    assertThat(api.refresh(job).get("applicationId")).isEqualTo(job.get("applicationId"));
  }

  @Test
  void aResourceManagerThatForgetsCostsOneMoreAttempt() {
    JsonNode job = Rig.runningJob(api, "yarn");

    List<ProcessHandle> masters = rig.processes("MRAppMaster");
    masters.forEach(
        master ->
            Shell.run(
                Map.of(),
                "kill -STOP " + master.pid() + " || true")); // So that it cannot finish first.
    rig.sandbox.control("stop resourcemanager");
    masters.forEach(ProcessHandle::destroyForcibly);
    rig.sandbox.control("forget");
    rig.sandbox.control("start resourcemanager");

    assertThat(api.lines(job)).isEqualTo(Rig.SLOW_ROWS);
    assertThat(api.refresh(job).get("attempts").asInt()).isEqualTo(2);
    assertThat(rig.sandbox.applicationsOf(job)).hasSize(1);
  }

  @Test
  void workThatWasFinishedAndForgottenIsNotDoneAgain() {
    JsonNode job = Rig.runningJob(api, "yarn");

    rig.replicas.forEach(replica -> replica.signal("STOP"));
    try {
      await()
          .atMost(Rig.PATIENCE)
          .until(
              () ->
                  rig.sandbox.applicationsOf(job).get(0).get("state").asText().equals("FINISHED"));
      Stream.of("stop resourcemanager", "forget", "start resourcemanager")
          .forEach(rig.sandbox::control);
    } finally {
      rig.replicas.forEach(replica -> replica.signal("CONT"));
    }

    assertThat(api.lines(job)).isEqualTo(Rig.SLOW_ROWS);
    assertThat(api.refresh(job).get("attempts").asInt()).isOne();
  }

  @Test
  void aKilledMasterIsReplaced() {
    JsonNode job = Rig.runningJob(api, "yarn");

    kill(job, "MRAppMaster");

    assertThat(api.lines(job)).isEqualTo(Rig.SLOW_ROWS);
  }

  @Test
  void aKilledTaskIsRunAgain() {
    try (Replica split = new Replica(rig.sandbox, "split", "HOWDAH_TASKS_SPLIT=1M").ready()) {
      Client client = split.client();
      JsonNode sort =
          client.submit("select", client.csv("v\n2\n0\n1\n"), "yarn", "{orderBy: ['v']}");
      JsonNode job = client.awaitPhase(sort, "Running", Rig.PATIENCE);
      kill(job, "_r_000000_0");

      assertThat(client.lines(job)).containsExactly("0", "1", "2");
      assertThat(
              split.client().refresh(job).at("/counters/JobCounter/TOTAL_LAUNCHED_REDUCES").asInt())
          .isEqualTo(2);
    }
  }

  @Test
  void aKilledWorkerIsReplaced() {
    JsonNode job = Rig.runningJob(api, "local");
    await().atMost(Rig.PATIENCE).until(() -> api.refresh(job).get("progress").asDouble() > 0);

    rig.holderOf(job).process().children().forEach(ProcessHandle::destroyForcibly);

    assertThat(api.lines(job)).isEqualTo(Rig.SLOW_ROWS);
    assertThat(api.get("jobs/" + id(job) + "/logs").text())
        .contains("Attempt 1 was lost: the local worker ended");
  }

  @Test
  void anApplicationKilledInYarnFailsItsJob() {
    JsonNode job = Rig.runningJob(api, "yarn");

    rig.sandbox
        .yarn(
            "PUT",
            "apps/" + job.get("applicationId").asText() + "/state",
            "{\"state\": \"KILLED\"}")
        .expect(200, 202);

    assertThat(api.finish(job).at("/error/code").asText()).isEqualTo("APPLICATION_KILLED");
  }

  @Test
  void outputThatVanishesIsNotPublished() throws IOException, SQLException {
    JsonNode words = api.text("b a b\n");
    JsonNode job;
    try (Trap trap = new Trap(rig, "update", "job", "new.yarn ->> 'state' = 'FINISHED'");
        FileSystem hdfs = rig.sandbox.hdfs()) {
      job = api.submit("word-count", words, "yarn", "{}");
      trap.caught();
      String storage =
          rig.sql.column("select attempt ->> 'storage' from job where id = ?", id(job)).get(0);

      hdfs.create(new Path("/drills/" + Storages.folderName(storage) + "/rows/part-00000")).close();
    }

    assertThat(api.lines(job)).containsExactly("b,2", "a,1");
    assertThat(api.get("jobs/" + id(job) + "/logs").text())
        .contains("does not match its own counters");
  }

  @Test
  void aJobStuckInTheQueueSaysWhyAndTimesOut() {
    JsonNode words = api.text("a\n");
    rig.sandbox.control("stop nodemanager");
    try {
      // YARN still counts the node as active, and may give it work just after its last heartbeat.
      Rig.pause(Duration.ofSeconds(3));
      JsonNode job =
          api.submit(Client.request("select", words, "yarn", "{}").put("timeoutSeconds", 5));

      assertThat(api.finish(job).at("/error/detail").asText())
          .contains("timeout of 5 s", "Waiting in YARN's queue root.default: ")
          .containsAnyOf("waiting for resources to be assigned", "cluster resource is empty");
    } finally {
      rig.sandbox.control("start nodemanager");
    }
  }

  @Test
  void aFullQuotaFailsWritesAndSparesReads() throws IOException {
    JsonNode words = api.text("a\n");
    JsonNode tooLargeToBeInline = api.text("a\n".repeat(200_000));
    JsonNode done = api.succeed(api.submit("select", words, "local", "{}"));
    Path root = new Path("/drills");
    try (DistributedFileSystem hdfs = (DistributedFileSystem) rig.sandbox.hdfs()) {
      hdfs.setQuota(root, HdfsConstants.QUOTA_DONT_SET, 1 << 20);
      try {
        api.post("datasets", "a\n").isProblem(503, "BACKEND_UNAVAILABLE", "quota");
        api.send("POST", "datasets?from=" + id(words))
            .isProblem(503, "BACKEND_UNAVAILABLE", "quota");
        for (String engine : List.of("local", "yarn")) {
          assertThat(
                  api.finish(api.submit("select", tooLargeToBeInline, engine, "{}"))
                      .at("/error/code")
                      .asText())
              .isEqualTo("OUT_OF_SPACE");
        }
        assertThat(api.lines(done)).containsExactly("a");
      } finally {
        hdfs.setQuota(root, HdfsConstants.QUOTA_DONT_SET, HdfsConstants.QUOTA_RESET);
      }
    }
    assertThat(api.lines(api.submit("select", api.text("b\n"), "local", "{}")))
        .containsExactly("b");
  }
}
