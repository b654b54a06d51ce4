package howdah;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.Sql;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveIT {
  @Test
  void theArchiveRunsOutsideTheCheckoutWithTheLoginInTheUrl(@TempDir Path elsewhere) {
    Sql database = Sandbox.shared().sql("archive");

    try (Replica service =
        Replica.fromArchive(
                elsewhere,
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
