package howdah;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveIT {
  @Test
  void theArchiveRunsOutsideTheCheckout(@TempDir Path elsewhere) {
    Shell.run(
        Map.of("ELSEWHERE", elsewhere.toString()),
        "tar -xzf target/howdah-*.tar.gz --strip-components=1 -C \"$ELSEWHERE\"");

    try (Replica service =
        new Replica(
                List.of(
                    "sh", "-c", "cd / && exec \"$0\"", elsewhere.resolve("bin/howdah").toString()),
                Sandbox.shared(),
                "archive")
            .ready()) {
      Client api = service.client();

      assertThat(api.lines(api.submit("word-count", api.text("b a b\n"), "auto", "{}")))
          .containsExactly("b,2", "a,1");
    }
  }
}
