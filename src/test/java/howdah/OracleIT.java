package howdah;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Dice;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterContainer;

/** Random jobs on random tables give the rows that PostgreSQL gives for the same SQL. */
class OracleIT {
  private static final List<String> TYPES =
      List.of("word-count", "top-n", "select", "aggregate", "join");

  /**
   * Tables of a few kilobytes then take one, a few or many splits and reducers; the last spills at
   * once.
   */
  private static final List<Replica> SERVICES =
      List.of(
          new Replica(
              Sandbox.shared(),
              "few",
              "HOWDAH_TASKS_SPLIT=2K",
              "HOWDAH_TASKS_INPUT_PER_REDUCER=2K"),
          new Replica(
              Sandbox.shared(),
              "many",
              "HOWDAH_TASKS_SPLIT=500",
              "HOWDAH_TASKS_INPUT_PER_REDUCER=700",
              "HOWDAH_TASKS_BUFFER=200"),
          new Replica(Sandbox.shared(), "spilling", "HOWDAH_TASKS_BUFFER=200"));

  private record Table(String csv, String sql) {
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

  private record Trial(String type, Table a, Table b, RandomJob job) {
    static Trial of(Dice dice, String type, int fewestRows) {
      return new Trial(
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

    List<List<String>> expected() {
      return Sandbox.shared()
          .sql("postgres")
          .run("with a as (" + a.sql + "), b as (" + b.sql + ") " + job.sql);
    }

    void check(Client client, JsonNode submitted) {
      assertThat(client.rows(submitted))
          .as("%s %s%n%s", type, job.params, job.sql)
          .isEqualTo(expected());
    }
  }

  @AfterContainer
  static void stop() {
    SERVICES.forEach(Replica::close);
  }

  @Property(seed = "1", tries = 60, shrinking = ShrinkingMode.OFF)
  void theLocalEngineAgreesAtAnyNumberOfSplitsAndReducers(@ForAll Random random) {
    Dice dice = new Dice(random);
    List<Client> clients = SERVICES.stream().map(service -> service.ready().client()).toList();
    Trial trial = Trial.of(dice, dice.pick(TYPES), 0);

    List<JsonNode> jobs = clients.stream().map(client -> trial.submit(client, "local")).toList();

    IntStream.range(0, jobs.size()).forEach(i -> trial.check(clients.get(i), jobs.get(i)));
  }

  @Property(seed = "2", tries = 250, shrinking = ShrinkingMode.OFF)
  void theDefaultsAgree(@ForAll Random random) {
    Dice dice = new Dice(random);
    Client client = Replica.shared().client();
    Trial trial = Trial.of(dice, dice.pick(TYPES), 0);

    trial.check(client, trial.submit(client, "auto"));
  }

  @Example
  void yarnAgreesForEveryTypeInSeveralContainers() {
    Dice dice = new Dice(new Random(3));
    Client client = SERVICES.get(0).ready().client();
    for (String type : TYPES) {
      Trial trial =
          Stream.generate(() -> Trial.of(dice, type, 70))
              .filter(
                  each ->
                      !each.job.params.has("limit")
                          && !each.job.params.has("where")
                          && each.expected().size() > 8)
              .filter(each -> !type.equals("select") || each.job.params.has("orderBy"))
              .findFirst()
              .orElseThrow();

      JsonNode job = client.succeed(trial.submit(client, "yarn"));

      trial.check(client, job);
      assertThat(job.at("/counters/JobCounter/TOTAL_LAUNCHED_MAPS").asInt())
          .as(type)
          .isGreaterThan(1);
      assertThat(job.at("/counters/JobCounter/TOTAL_LAUNCHED_REDUCES").asInt())
          .as(type)
          .isGreaterThan(1);
      assertThat(Sandbox.shared().applicationsOf(job))
          .as("a small result needs no application to order it")
          .hasSize(1);
    }
  }
}
