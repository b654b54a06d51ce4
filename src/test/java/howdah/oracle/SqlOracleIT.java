package howdah.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * Random statements give the same rows through the service as their plans do in {@link
 * SqlOracleTest}.
 */
class SqlOracleIT {
  private static final int STATEMENTS = 45;
  private static final String OPTIONS =
      "name=t.csv&header=true&totals=keep&type=k:integer&type=n:integer&type=d:decimal&type=s:string&type=day:date";

  @Test
  void theServiceAgrees() throws IOException, InterruptedException {
    Client api = Replica.shared().client();
    Map<String, String> idsByText = new HashMap<>();
    try (SqlOracle oracle = new SqlOracle(2, Sandbox.shared().sql("postgres"))) {
      for (int i = 0; i < STATEMENTS; i++) {
        SqlOracle.Agreed agreed = oracle.checkNext();
        ObjectNode request = Client.JSON.createObjectNode().put("type", "sql");
        ObjectNode tables =
            request.putObject("params").put("query", agreed.statement()).putObject("tables");
        agreed
            .tables()
            .forEach(
                (name, csv) ->
                    tables.put(
                        name,
                        idsByText.computeIfAbsent(
                            csv, text -> Client.id(api.upload(OPTIONS, text)))));

        assertThat(api.rows(api.submit(request))).as(agreed.toString()).isEqualTo(agreed.rows());
      }
    }
  }
}
