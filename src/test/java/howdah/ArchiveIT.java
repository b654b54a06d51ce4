package howdah;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.Shell;
import howdah.testing.Sql;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveIT {
  @Test
  void theArchiveRunsOutsideTheCheckoutWithTheLoginInTheUrl(@TempDir Path elsewhere) {
    Shell.run(
        Map.of("ELSEWHERE", elsewhere.toString()),
        "tar -xzf target/howdah-*.tar.gz --strip-components=1 -C \"$ELSEWHERE\"");

    Sql database = Sandbox.shared().sql("archive");

    try (Replica service =
        new Replica(
                List.of(
                    "sh", "-c", "cd / && exec \"$0\"", elsewhere.resolve("bin/howdah").toString()),
                Sandbox.shared(),
                "archive",
                "QUARKUS_DATASOURCE_USERNAME=",
                "QUARKUS_DATASOURCE_PASSWORD=",
                "QUARKUS_DATASOURCE_JDBC_URL="
                    + database.url()
                    + "?user=howdah&password="
                    + database.password())
            .ready()) {
      Client api = service.client();

      assertThat(api.lines(api.submit("word-count", api.text("b a b\n"), "auto", "{}")))
          .containsExactly("b,2", "a,1");
    }
  }
}
