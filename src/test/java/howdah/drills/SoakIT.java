package howdah.drills;

import static howdah.testing.Client.id;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Dice;
import howdah.testing.Replica;
import howdah.testing.Together;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * A thousand mixed jobs while faults strike at random. The seed fixes the jobs and the faults'
 * order.
 */
@Tag("soak")
class SoakIT {
  private static final int JOBS = 1000;
  private static final int CLIENTS = 8;

  private final Rig rig = Rig.shared();
  private final String table = rig.replicas.get(0).client().newName();

  /** The rows that appends and jobs have been told that they added to the table. */
  private final Queue<String> landed = new ConcurrentLinkedQueue<>();

  private final long seed = Long.getLong("seed", 1);
  private final Map<String, Integer> tally = new ConcurrentSkipListMap<>();

  @Test
  void everyJobEndsTrulyAndOnce() throws IOException {
    JsonNode numbers =
        rig.replicas
            .get(0)
            .client()
            .csv(
                "k,n\n"
                    + IntStream.rangeClosed(1, 100)
                        .mapToObj(n -> "key," + n)
                        .collect(joining("\n")));
    AtomicInteger next = new AtomicInteger();
    long start = System.nanoTime();
    Supplier<Boolean> client =
        () -> {
          for (int number = next.getAndIncrement();
              number < JOBS;
              number = next.getAndIncrement()) {
            runOne(number, numbers);
          }
          return true;
        };
    CompletableFuture<Void> clients =
        CompletableFuture.allOf(
            Stream.generate(() -> Together.aside(client))
                .limit(CLIENTS)
                .toArray(CompletableFuture<?>[]::new));

    for (Dice dice = new Dice(new Random(seed));
        next.get() < JOBS && !clients.isDone();
        Rig.pause(Duration.ofSeconds(4 + dice.below(8)))) {
      strike(dice);
    }

    clients.join();
    rig.settle();
    Client api = rig.replicas.get(0).client();
    assertThat(api.answer("select number from " + table))
        .containsExactlyInAnyOrderElementsOf(landed);
    assertThat(rig.sql.column("select count(*) from job where input_id = ?", id(numbers)))
        .containsExactly(String.valueOf(JOBS));
    Rig.report("soak with seed %d: %.0f s, %s", seed, Rig.secondsSince(start), tally);
  }

  private void runOne(int number, JsonNode numbers) {
    Dice dice = new Dice(new Random(new SplittableRandom(seed * JOBS + number).nextLong()));
    int n = 1 + dice.below(100);
    List<String> job =
        dice.pick(
            List.of(
                List.of("word-count", "{column: 'k', where: 'n <= %d'}", "key," + n),
                List.of("select", "{columns: ['n * 2'], where: 'n = %d'}", String.valueOf(2 * n)),
                List.of(
                    "top-n",
                    "{orderBy: ['n desc'], n: 1, columns: ['n'], where: 'n <= %d'}",
                    "1," + n),
                List.of(
                    "aggregate",
                    "{measures: ['sum(n)'], where: 'n <= %d'}",
                    String.valueOf(n * (n + 1) / 2)),
                List.of(
                    "sql",
                    "{query: 'select max(t) from (select sum(n) over (order by n) t from input where n <= %d) s'}",
                    String.valueOf(n * (n + 1) / 2)),
                List.of(
                    "join",
                    "{with: '" + id(numbers) + "', on: ['n'], columns: ['k_2'], where: 'n = %d'}",
                    "key")));
    String request =
        Client.request(
                job.get(0), numbers, dice.oneIn(40) ? "yarn" : "auto", job.get(1).formatted(n))
            .toString();
    boolean cancelled = dice.oneIn(20);
    if (dice.oneIn(5)) {
      useTheTable(dice, number);
    }

    JsonNode accepted =
        persist(
            dice, client -> client.post("jobs", request, "Idempotency-Key", seed + "/" + number));
    if (cancelled) {
      persist(dice, client -> client.send("POST", "jobs/" + id(accepted) + "/cancel"));
    }
    JsonNode latest = finish(dice, accepted);
    String state = latest.get("state").asText();
    tally.merge(state, 1, Integer::sum);
    if (state.equals("SUCCEEDED")) {
      JsonNode rows =
          persist(dice, client -> client.get("jobs/" + id(accepted) + "/results")).get("rows");
      assertThat(Client.list(rows))
          .extracting(row -> Client.list(row).stream().map(JsonNode::asText).collect(joining(",")))
          .containsExactly(job.get(2));
    } else {
      assertThat(
              state.equals("CANCELLED")
                  ? cancelled
                  : latest.at("/error/code").asText().equals("CLUSTER_FAULT"))
          .as(latest.toString())
          .isTrue();
    }
  }

  /** Appends a row, and has a job find it and add its negative. */
  private void useTheTable(Dice dice, int number) {
    String row = String.valueOf(number + 1);
    persist(
        dice,
        client -> client.append(table, "number\n" + row, "", "Idempotency-Key", table + "/" + row));
    landed.add(row);
    ObjectNode request =
        Client.statement("select -number as number from " + table + " where number = " + row);
    request.putObject("output").put("table", table).put("mode", "append");
    JsonNode job =
        finish(
            dice,
            persist(
                dice,
                client ->
                    client.post("jobs", request.toString(), "Idempotency-Key", table + "/" + row)));
    if (job.get("state").asText().equals("SUCCEEDED")) {
      landed.add("-" + row);
    } else {
      assertThat(job.at("/error/code").asText()).as(job.toString()).isEqualTo("CLUSTER_FAULT");
    }
  }

  private JsonNode finish(Dice dice, JsonNode accepted) {
    JsonNode latest = accepted;
    while (!latest.get("done").asBoolean()) {
      latest = persist(dice, client -> client.get("jobs/" + id(accepted) + "?wait=20"));
    }
    return latest;
  }

  /** Tries either replica until one answers, as a client behind a load balancer would. */
  private JsonNode persist(Dice dice, Function<Client, Client.Reply> call) {
    return await()
        .atMost(Rig.PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInSameThread()
        .ignoreException(UncheckedIOException.class)
        .until(
            () -> call.apply(dice.pick(rig.replicas).client()),
            reply -> reply.status() != 503 && reply.status() != 409)
        .expect(200, 202)
        .json();
  }

  private void strike(Dice dice) {
    Replica replica = dice.pick(rig.replicas);
    String fault =
        dice.pick(
            "KILL", "TERM", "STOP", "workers", "containers", "postgres", "hdfs", "resourcemanager");
    tally.merge("fault " + fault, 1, Integer::sum);
    switch (fault) {
      case "KILL", "TERM" -> {
        replica.signal(fault);
        replica.process().onExit().join();
        replica.launch();
        replica.ready();
      }
      case "STOP" -> {
        replica.signal(fault);
        Rig.pause(Duration.ofSeconds(13));
        replica.signal("CONT");
      }
      case "workers" -> replica.process().children().forEach(ProcessHandle::destroyForcibly);
      case "containers" ->
          rig.processes("-Dyarn.app.container.log.dir").forEach(ProcessHandle::destroyForcibly);
      default -> {
        rig.sandbox.control("stop " + fault);
        if (fault.equals("resourcemanager") && dice.oneIn(2)) {
          rig.sandbox.control("forget");
        }
        rig.sandbox.control("start " + fault);
      }
    }
  }
}
