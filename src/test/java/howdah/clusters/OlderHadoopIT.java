package howdah.clusters;

import static howdah.TrialJobs.countWordsInEveryWay;
import static org.assertj.core.api.Assertions.assertThat;

import howdah.testing.Sandbox;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("clusters")
class OlderHadoopIT {
  @ParameterizedTest
  @ValueSource(strings = {"3.3.6", "3.4.2"})
  void everyKindOfJobRuns(String version) throws IOException {
    try (Sandbox sandbox = new Sandbox(Sandbox.emptyFolder(version), "--hadoop", version)) {
      assertThat(sandbox.yarn("GET", "info", "").json().at("/clusterInfo/hadoopVersion").asText())
          .isEqualTo(version);

      countWordsInEveryWay(sandbox);
    }
  }
}
