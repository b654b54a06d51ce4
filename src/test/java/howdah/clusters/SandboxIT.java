package howdah.clusters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Sandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("clusters")
class SandboxIT {
  @Test
  void theDemoRunsAndItsDataOutlivesARestart() throws IOException {
    Path folder = Sandbox.emptyFolder("demo");
    JsonNode dataset;
    JsonNode job;
    List<ProcessHandle> processes;
    try (Sandbox sandbox = new Sandbox(folder, "--demo")) {
      assertThat(sandbox.printed())
          .containsPattern("rabbit +10")
          .containsPattern("teak +12")
          .containsPattern("/timber +2")
          .contains("engine yarn", "River crossing", "/q/swagger-ui");
      dataset = sandbox.client().text("b a b\n");
      job = sandbox.client().succeed(sandbox.client().submit("word-count", dataset, "auto", "{}"));
      processes = sandbox.processes().toList();
    }
    await().until(() -> processes.stream().noneMatch(ProcessHandle::isAlive));
    assertThat(folder.resolve("env")).doesNotExist();

    try (Sandbox again = new Sandbox(folder)) {
      assertThat(again.client().lines(job)).containsExactly("b,2", "a,1");
      assertThat(again.client().lines(again.client().submit("select", dataset, "auto", "{}")))
          .containsExactly("b a b");
    }
  }

  @Test
  void aPortThatIsTakenIsNamed() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String port = String.valueOf(taken.getLocalPort());

      assertThatThrownBy(() -> new Sandbox(Sandbox.emptyFolder("taken"), "--port", port).close())
          .hasMessageContaining("Port " + port + " is taken");
    }
  }
}
