package howdah;

import static howdah.testing.Docs.blocks;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import howdah.testing.Client;
import howdah.testing.Docs;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands in the docs run as written, and print what the docs say. */
class DocsIT {

  private static String run(String script) {
    Shell.needs("curl", "jq");
    Client client = Replica.shared().client();
    Map<String, String> environment = new HashMap<>(Sandbox.shared().environment());
    environment.put("HOWDAH_URL", client.url());
    return Shell.run(environment, script);
  }

  @Test
  void theCookbook() throws IOException {
    assertThat(run(blocks("docs/cookbook.md", "sh"))).isEqualTo(blocks("docs/cookbook.md", "text"));
  }

  @Test
  void theApiGuide() throws IOException {
    assertThat(run(blocks("docs/api.md", "sh")))
        .contains("\"rows\":[{\"empname\":\"Fig\",\"salary\":67500}]")
        .endsWith("Hévéa,39000\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"docs/programs.md", "docs/definitions.md", "docs/tables.md"})
  void thePagesThatShowWhatTheyPrint(String page) throws IOException {
    assertThat(run(Docs.commandsOf(page))).isEqualTo(blocks(page, "text"));
    assertThat(Files.readString(Path.of("samples/hits.yaml"))).contains(blocks(page, "yaml"));
  }

  @Test
  void theReadmesFirstCalls() throws IOException {
    String calls =
        blocks("README.md", "sh")
            .lines()
            .dropWhile(line -> !line.startsWith("api()"))
            .collect(joining("\n"));

    assertThat(run(calls)).startsWith(blocks("README.md", "text"));
  }
}
