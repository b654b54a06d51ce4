package howdah.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.testing.Sandbox;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random statements give PostgreSQL's rows. {@code -Dstatements=N -Dseed=N} runs more, or others.
 */
class SqlOracleTest {
  private static final int STATEMENTS = Integer.getInteger("statements", 600);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyStatementAgrees(boolean atEdges) throws IOException, InterruptedException {
    int withRows = 0;
    try (SqlOracle oracle = new SqlOracle(Long.getLong("seed", 1), Sandbox.postgres(), atEdges)) {
      for (int i = 0; i < STATEMENTS; i++) {
        withRows += oracle.checkNext().rows().isEmpty() ? 0 : 1;
      }
    }

    assertThat(withRows).as("empty results would prove little").isGreaterThan(STATEMENTS / 2);
  }
}
