package howdah.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Dice;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.Sql;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;

/**
 * Random jobs on random tables, sent to the service, give the rows that PostgreSQL gives for the
 * same SQL.
 */
class JobOracleIT {
  private final Sql postgres = Sandbox.shared().sql("postgres");

  @Property(seed = "1", tries = 60, shrinking = ShrinkingMode.OFF)
  void theLocalEngineAgreesAtAnyNumberOfSplitsAndReducers(@ForAll Random random) {
    Dice dice = new Dice(random);
    // The tables take a few, many, or one split and reducer. A buffer of 200 bytes spills at once.
    List<Client> clients =
        List.of(
            Replica.splittingSmallTables().client(),
            Replica.shared(
                    "HOWDAH_TASKS_SPLIT=500",
                    "HOWDAH_TASKS_INPUT_PER_REDUCER=700",
                    "HOWDAH_TASKS_BUFFER=200")
                .client(),
            Replica.shared("HOWDAH_TASKS_BUFFER=200").client());
    JobTrial trial = JobTrial.of(dice, dice.pick(JobTrial.TYPES), 0);
    List<JsonNode> jobs = clients.stream().map(client -> trial.submit(client, "local")).toList();

    IntStream.range(0, jobs.size())
        .forEach(i -> trial.check(clients.get(i).rows(jobs.get(i)), postgres));
  }

  @Property(seed = "2", tries = 250, shrinking = ShrinkingMode.OFF)
  void theDefaultsAgree(@ForAll Random random) {
    Dice dice = new Dice(random);
    Client client = Replica.shared().client();
    JobTrial trial = JobTrial.of(dice, dice.pick(JobTrial.TYPES), 0);

    trial.check(client.rows(trial.submit(client, "auto")), postgres);
  }

  @Example
  @Tag("clusters")
  void yarnAgreesForEveryTypeOfOneTableInSeveralContainers() {
    Dice dice = new Dice(new Random(3));
    for (String type : JobTrial.TYPES.stream().filter(each -> !each.equals("join")).toList()) {
      // A job is divided by the columns that it reads, and these types may read only one.
      String size = type.equals("word-count") || type.equals("aggregate") ? "500" : "2K";
      Client client =
          Replica.shared("HOWDAH_TASKS_SPLIT=" + size, "HOWDAH_TASKS_INPUT_PER_REDUCER=" + size)
              .client();
      JobTrial trial = trialWithManyRows(dice, type);

      JsonNode job = client.succeed(trial.submit(client, "yarn"));

      trial.check(client.rows(job), postgres);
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

  /** A join has several stages, of which the later ones would otherwise go to a local worker. */
  @Example
  @Tag("clusters")
  void yarnAgreesForAJoinInSeveralContainers() {
    JobTrial trial = trialWithManyRows(new Dice(new Random(3)), "join");
    try (Replica service =
        new Replica(
                Sandbox.shared(),
                "joining",
                "HOWDAH_TASKS_SPLIT=3K",
                "HOWDAH_TASKS_INPUT_PER_REDUCER=1K",
                "HOWDAH_TASKS_BUFFER=200",
                "HOWDAH_LOCAL_WORKERS=0")
            .ready()) {
      JsonNode job = service.client().succeed(trial.submit(service.client(), "yarn"));

      trial.check(service.client().rows(job), postgres);
      assertThat(job.at("/counters/join.JobCounter/TOTAL_LAUNCHED_MAPS").asInt()).isGreaterThan(1);
      assertThat(job.at("/counters/join.JobCounter/TOTAL_LAUNCHED_REDUCES").asInt())
          .isGreaterThan(1);
    }
  }

  private JobTrial trialWithManyRows(Dice dice, String type) {
    return Stream.generate(() -> JobTrial.of(dice, type, 70))
        .filter(
            each ->
                !each.job().params.has("limit")
                    && !each.job().params.has("where")
                    && each.expected(postgres).size() > 8)
        .filter(each -> !type.equals("select") || each.job().params.has("orderBy"))
        .findFirst()
        .orElseThrow();
  }
}
