package howdah.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/** TPC-H at scale 0.01, from Trino's generator, which also has the queries and their answers. */
public final class Tpch {
  private final Client api;
  private final ObjectNode tables = Client.JSON.createObjectNode();

  /** Uploads the eight tables. */
  public Tpch(Client api) {
    this.api = api;
    for (TpchTable<?> table : TpchTable.getTables()) {
      String header =
          table.getColumns().stream().map(TpchColumn::getColumnName).collect(joining("|"));
      StringBuilder csv = new StringBuilder(header).append('\n');
      for (TpchEntity row : table.createGenerator(0.01, 1, 1)) {
        csv.append(StringUtils.removeEnd(row.toLine(), "|")).append('\n');
      }
      JsonNode dataset =
          api.whenRead(
              api.upload(
                  "trim=false&name=" + table.getTableName() + ".csv",
                  csv.toString().getBytes(UTF_8)));
      tables.put(table.getTableName(), Client.id(dataset));
    }
  }

  public JsonNode submit(int query, String engine) {
    ObjectNode request =
        Client.JSON.createObjectNode().put("type", "sql").put("engine", engine).put("reuse", false);
    request.putObject("params").put("query", text(query)).set("tables", tables);
    return api.submit(request);
  }

  /**
   * The published answers round their averages and quotients, so a number is held to their places.
   */
  public void check(int query, JsonNode job) {
    List<List<String>> expected =
        resource("q" + query + ".result")
            .lines()
            .skip(1)
            .map(line -> List.of(line.split("\\|")))
            .toList();
    List<List<String>> rows = api.rows(job);

    assertThat(rows).hasSameSizeAs(expected);
    for (int i = 0; i < rows.size(); i++) {
      assertThat(rows.get(i)).hasSameSizeAs(expected.get(i));
      for (int column = 0; column < rows.get(i).size(); column++) {
        String answer = expected.get(i).get(column);
        assertThat(like(answer, rows.get(i).get(column)))
            .as("query %d, row %d", query, i + 1)
            .isEqualTo(answer);
      }
    }
  }

  private static String like(String answer, String value) {
    return value != null && answer.matches("-?\\d+\\.\\d+")
        ? new BigDecimal(value)
            .setScale(new BigDecimal(answer).scale(), RoundingMode.HALF_UP)
            .toPlainString()
        : String.valueOf(value);
  }

  /** Query 15 makes a view first, which here is a with. The others are as they are published. */
  private static String text(int query) {
    return resource("q" + query + ".sql")
        .replaceFirst("(?s)CREATE OR REPLACE VIEW revenue AS(.*?);", "WITH revenue AS ($1)");
  }

  private static String resource(String name) {
    try {
      return IOUtils.resourceToString("/io/trino/tpch/queries/" + name, UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
