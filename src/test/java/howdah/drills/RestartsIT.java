package howdah.drills;

import static howdah.testing.Client.id;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Stops that are planned, or brief, cost nothing. */
@Tag("drills")
class RestartsIT {
  private final Rig rig = Rig.shared();

  @Test
  void aLocalJobOutlivesAnyNumberOfGracefulRestarts() {
    try (Replica only = new Replica(rig.sandbox, "restarted").ready()) {
      Client api = only.client();
      JsonNode job = api.submit(api.endless("local"));

      for (int restart = 0; restart < 3; restart++) {
        api.awaitPhase(job, "Running on the local engine", Rig.PATIENCE);
        List<ProcessHandle> workers =
            await().until(() -> only.process().children().toList(), all -> !all.isEmpty());
        if (restart == 0) {
          // Ctrl-C and systemd signal the workers too.
          await().atMost(Rig.PATIENCE).until(() -> api.refresh(job).get("progress").asDouble() > 0);
          workers.forEach(ProcessHandle::destroy);
        }
        only.close();
        only.launch();
        only.ready();
      }

      assertThat(
              api.awaitPhase(job, "Running on the local engine", Rig.PATIENCE)
                  .get("attempts")
                  .asInt())
          .isOne();
      assertThat(api.get("jobs/" + id(job) + "/logs").text()).doesNotContain("was lost");
      api.cancel(job);
    }
  }

  @Test
  void anUploadOutlivesAnOutageOfPostgresqlThatIsLongerThanItsLease() throws IOException {
    byte[] half = "a\n".repeat(100_000).getBytes(UTF_8);
    try (Socket upload = rig.replicas.get(0).client().begin("POST", "datasets", 2L * half.length)) {
      upload.getOutputStream().write(half);
      // A freeze while the block is still being opened would time that out, which is another fault.
      File data = rig.sandbox.folder().resolve("hadoop/dfs/data").toFile();
      await()
          .atMost(Rig.PATIENCE)
          .ignoreException(UncheckedIOException.class)
          .until(
              () ->
                  FileUtils.listFiles(data, null, true).stream()
                      .anyMatch(
                          file -> file.getParent().endsWith("rbw") && file.length() > 100_000));

      rig.sandbox.control("stop postgres");
      // The uploading replica is the last to hear that PostgreSQL is back.
      rig.replicas.get(0).signal("STOP");
      try {
        Rig.pause(Duration.ofSeconds(12));
        rig.sandbox.control("start postgres");
        Rig.pause(Duration.ofSeconds(2));
      } finally {
        rig.replicas.get(0).signal("CONT");
      }
      Rig.pause(Duration.ofSeconds(10));
      upload.getOutputStream().write(half);

      assertThat(new String(upload.getInputStream().readAllBytes(), UTF_8))
          .contains(" 201 ", "\"rowCount\":200000");
    }
    rig.settle();
  }
}
