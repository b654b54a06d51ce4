package howdah;

import static howdah.testing.Client.id;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Packed;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import java.io.IOException;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs and uploads that would grow without end are ended by their limit, a cap or a quota. */
class GrowthIT {
  private static Replica capped;

  private final Client api = Replica.shared().client();

  private static synchronized Replica capped() {
    if (capped == null) {
      capped =
          new Replica(
              Sandbox.shared(),
              "capped",
              "HOWDAH_LOCAL_SPILL=1M",
              "HOWDAH_LIMITS_OUTPUT=8M",
              "HOWDAH_TASKS_BUFFER=1M",
              Replica.NO_QUICK_RUNS,
              "HOWDAH_QUOTAS=*:100K,sandbox:1G");
    }
    return capped.ready();
  }

  @AfterAll
  static void stop() {
    Optional.ofNullable(capped).ifPresent(Replica::close);
  }

  /** A self-join of rows that all have one key, with values counting down. */
  private static ObjectNode selfJoin(Client client, int rows, String engine, String more) {
    JsonNode table =
        client.csv(
            "shop,v\n"
                + IntStream.range(0, rows)
                    .mapToObj(i -> "Oslo," + (rows - i))
                    .collect(joining("\n")));
    return Client.request(
            "join", table, engine, "{with: '" + id(table) + "', on: ['shop']" + more + "}")
        .put("timeoutSeconds", 60);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          local | limit: 2                        | Oslo,1,1     | Oslo,1,2
          yarn  | limit: 2                        | Oslo,1,1     | Oslo,1,2
          local | limit: 2, where: 'v > v_2'      | Oslo,2,1     | Oslo,3,1
          local | limit: 2, orderBy: ['v_2 desc'] | Oslo,1,50000 | Oslo,2,50000
          local | limit: 2, columns: ['shop']     | Oslo         | Oslo
          """)
  void aLimitEndsAJoinLongBeforeItsBillionsOfPairs(
      String engine, String params, String first, String second) {
    JsonNode job = api.succeed(api.submit(selfJoin(api, 50_000, engine, ", " + params)));

    assertThat(api.lines(job)).containsExactly(first, second);
    assertThat(job.at("/counters/Howdah/JOINED").asLong()).isLessThan(1_000_000);
  }

  @Test
  @Tag("clusters")
  void aLargeJoinWithAnOrderAndALimitStillHasManyReducers() {
    try (Replica split =
        new Replica(
                Sandbox.shared(),
                "reducers",
                "HOWDAH_TASKS_INPUT_PER_REDUCER=8K",
                "HOWDAH_TASKS_BUFFER=16K",
                "HOWDAH_LOCAL_WORKERS=0")
            .ready()) {
      Client client = split.client();
      JsonNode table =
          client.csv(
              "k\n" + IntStream.range(0, 2000).mapToObj(String::valueOf).collect(joining("\n")));

      JsonNode job =
          client.succeed(
              client.submit(
                  "join",
                  table,
                  "yarn",
                  "{with: '" + id(table) + "', on: ['k'], orderBy: ['k % 1000 desc'], limit: 3}"));

      assertThat(client.lines(job)).containsExactly("999", "1999", "998");
      assertThat(job.get("counters").findValuesAsText("SHUFFLED_MAPS"))
          .as("in the join, two mappers for each of four reducers")
          .contains("8");
    }
  }

  @Test
  void aLimitEndsTheReadingOfALargeTableAndCountsASmallOneWhole() {
    String line = "x".repeat(99);
    JsonNode large =
        api.succeed(
            api.submit("select", api.text((line + "\n").repeat(300_000)), "auto", "{limit: 1}"));
    JsonNode small =
        api.succeed(
            api.submit("select", api.text((line + "\n").repeat(30_000)), "auto", "{limit: 1}"));

    assertThat(api.lines(large)).containsExactly(line);
    assertThat(large.at("/counts/read").asInt()).isLessThan(100_000);
    assertThat(small.at("/counts/read").asInt()).isEqualTo(30_000);
  }

  @Test
  void aLocalJobThatOutgrowsItsWorkerNamesItsKeysAndTheLikelyMistake() {
    Client client = capped().client();

    JsonNode job = client.finish(client.submit(selfJoin(client, 50_000, "local", "")));

    assertThat(job.at("/error/code").asText()).isEqualTo("LIMIT_EXCEEDED");
    assertThat(job.at("/error/detail").asText())
        .contains(
            "outgrew the local worker",
            "1 MiB",
            "on shop",
            "50000 rows",
            "'Oslo'",
            "missing from \"on\"");
  }

  @Test
  void itMovesToYarnIfItMay() {
    Client client = capped().client();

    JsonNode job = client.succeed(client.submit(selfJoin(client, 500, "auto", "")));

    assertThat(job.get("engine").asText()).isEqualTo("yarn");
    assertThat(job.at("/counts/written").asInt()).isEqualTo(250_000);
  }

  @Test
  void outputHasACapOnYarnToo() {
    Client client = capped().client();

    JsonNode job = client.finish(client.submit(selfJoin(client, 1000, "yarn", "")));

    assertThat(job.at("/error/detail").asText())
        .contains("output is over the limit of 8 MiB", "on shop");
  }

  @Test
  @Tag("clusters")
  void theCapIsOnAllTasksTogether() {
    try (Replica split =
        new Replica(
                Sandbox.shared(), "together", "HOWDAH_TASKS_SPLIT=6K", "HOWDAH_LIMITS_OUTPUT=60K")
            .ready()) {
      Client client = split.client();
      String tenfold = "{columns: [" + "'line', ".repeat(9) + "'line']}";

      JsonNode job =
          client.finish(
              client.submit("select", client.text("123456789\n".repeat(1200)), "yarn", tenfold));

      assertThat(job.at("/error/detail").asText())
          .startsWith("The job's output is over the limit of 109440 bytes");
    }
  }

  @Test
  void aQuotaHoldsUploadsConversionsAndResultsUntilSomethingIsDeleted() throws IOException {
    Client owner = capped().otherOwner();
    // A quota counts files, so the text must be such that they do not pack it well.
    String lines = randomLines(400);

    owner.post("datasets", lines.repeat(3)).isProblem(413, "LIMIT_EXCEEDED", "quota of 100 KiB");
    owner
        .upload("name=a.gz", Packed.gzip(randomLines(800).getBytes(UTF_8)))
        .isProblem(413, "LIMIT_EXCEEDED", "quota");
    JsonNode dataset = owner.post("datasets", lines, "Idempotency-Key", "first").expect(201).json();
    JsonNode job = owner.finish(owner.submit("select", dataset, "auto", "{}"));

    assertThat(job.at("/error/detail").asText()).contains("quota of 100 KiB");
    assertThat(job.get("attempts").asInt()).isOne();
    assertThat(id(owner.post("datasets", lines, "Idempotency-Key", "first").expect(201).json()))
        .isEqualTo(id(dataset));
    owner.post("datasets", lines).isProblem(413, "LIMIT_EXCEEDED", "quota");
    capped().client().text(lines.repeat(3));

    owner.send("DELETE", "datasets/" + id(dataset)).expect(204);
    owner.post("datasets", lines).expect(201);
  }

  private static String randomLines(int count) {
    Random random = new Random(1);
    return Stream.generate(
            () ->
                random
                    .ints(99, '0', 'z')
                    .mapToObj(Character::toString)
                    .collect(joining("", "", "\n")))
        .limit(count)
        .collect(joining());
  }
}
