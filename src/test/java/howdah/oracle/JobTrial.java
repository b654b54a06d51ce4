package howdah.oracle;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Dice;
import howdah.testing.Sql;
import java.util.List;
import java.util.stream.IntStream;

/** A random job of a built-in type, with the two random tables that it may read. */
record JobTrial(String type, Table a, Table b, RandomJob job) {
  static final List<String> TYPES = List.of("word-count", "top-n", "select", "aggregate", "join");

  /** The same rows as a file for Howdah, and as a query for PostgreSQL. */
  record Table(String csv, String sql) {
    static Table of(List<List<String>> rows) {
      String csv =
          rows.stream()
              .map(
                  row ->
                      row.stream()
                          .map(cell -> cell == null ? "" : '"' + cell.replace("\"", "\"\"") + '"')
                          .collect(joining(",")))
              .collect(joining("\n"));
      List<String> names = List.of("id", "i", "d", "s", "t", "day", "at", "utc", "clock", "ok");
      ArrayNode objects = Client.JSON.createArrayNode();
      for (List<String> row : rows) {
        ObjectNode object = objects.addObject();
        IntStream.range(0, row.size()).forEach(i -> object.put(names.get(i), row.get(i)));
      }
      return new Table(
          String.join(",", names) + "\n" + csv,
          "select * from json_to_recordset($json$"
              + objects
              + "$json$) as rows ("
              + RandomJob.COLUMNS
              + ")");
    }

    JsonNode upload(Client client) {
      return client.upload("name=table.csv&header=true&" + RandomJob.TYPES, csv);
    }
  }

  static JobTrial of(Dice dice, String type, int fewestRows) {
    return new JobTrial(
        type,
        Table.of(RandomJob.table(dice, fewestRows, 80)),
        Table.of(RandomJob.table(dice, 0, 25)),
        new RandomJob(dice, type));
  }

  JsonNode submit(Client client, String engine) {
    if (type.equals("join")) {
      job.params.put("with", Client.id(b.upload(client)));
    }
    return client.submit(type, a.upload(client), engine, job.params.toString());
  }

  List<List<String>> expected(Sql postgres) {
    return postgres.run("with a as (" + a.sql + "), b as (" + b.sql + ") " + job.sql);
  }

  void check(List<List<String>> rows, Sql postgres) {

    assertThat(rows).as("%s %s%n%s", type, job.params, job.sql).isEqualTo(expected(postgres));
  }
}
