package howdah.drills;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Dice;
import howdah.testing.Together;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Clients append to, replace, delete and read one table at once, through both replicas, while it is
 * merged. The model is the table's history, which the answers to the changes give by their
 * versions.
 */
@Tag("drills")
class TableModelIT {
  private static final int CLIENTS = 6;
  private static final int CALLS = 40;

  /**
   * A call that was under way between two times, and the version that it made or read. A read has
   * its job's id as its one row.
   */
  private record Call(long start, long end, long version, boolean replaces, List<String> rows) {}

  private final Rig rig = Rig.shared();
  private final String name = rig.replicas.get(0).client().newName();
  private final Queue<Call> changes = new ConcurrentLinkedQueue<>();
  private final Queue<Call> reads = new ConcurrentLinkedQueue<>();

  /**
   * Versions start again when a table is made anew, so a deletion waits for the other changes, and
   * starts a new history.
   */
  private final ReadWriteLock deletion = new ReentrantReadWriteLock(true);

  private final List<Runnable> checks = new CopyOnWriteArrayList<>();

  @Test
  void everyJobHasTheRowsOfOneVersionThatWasCurrentWhileItWasSubmitted() throws IOException {
    long seed = Long.getLong("seed", 1);
    change(rig.replicas.get(0).client(), false, List.of("0"));

    Together.run(
        CLIENTS,
        client -> {
          Dice dice =
              new Dice(new Random(new SplittableRandom(seed * CLIENTS + client).nextLong()));
          IntStream.range(0, CALLS).forEach(call -> act(dice, 1000 * (1 + client * CALLS + call)));
          return client;
        });

    endHistory();
    checks.forEach(Runnable::run);
    rig.settle();
  }

  private void act(Dice dice, int firstRow) {
    Client api = dice.pick(rig.replicas).client();
    List<String> rows =
        IntStream.rangeClosed(firstRow, firstRow + dice.below(3))
            .mapToObj(String::valueOf)
            .toList();
    int kind = dice.below(40);
    Lock lock = kind == 0 ? deletion.writeLock() : deletion.readLock();
    lock.lock();
    try {
      if (kind == 0) {
        api.send("DELETE", "tables/" + name).expect(204);
        endHistory();
        change(api, false, rows);
      } else if (kind < 22) {
        change(api, kind < 4, rows);
      } else {
        read(api);
      }
    } finally {
      lock.unlock();
    }
  }

  private void change(Client api, boolean replaces, List<String> rows) {
    String csv = "n\n" + String.join("\n", rows);
    JsonNode source = replaces ? api.csv(csv) : null;
    long start = System.nanoTime();
    Client.Reply reply =
        replaces
            ? api.putTable(name, "{source: '" + Client.id(source) + "'}")
            : api.append(name, csv, "");
    changes.add(
        new Call(
            start,
            System.nanoTime(),
            reply.expect(200).json().get("version").asLong(),
            replaces,
            rows));
    if (replaces) {
      api.send("DELETE", "datasets/" + Client.id(source)).expect(204);
    }
  }

  /** Only the submission is under the lock, so the job may still run when its table is deleted. */
  private void read(Client api) {
    long start = System.nanoTime();
    JsonNode job = api.submit(Client.statement("select n from " + name));
    reads.add(
        new Call(
            start,
            System.nanoTime(),
            job.at("/inputs/0/version").asLong(),
            false,
            List.of(Client.id(job))));
  }

  private void endHistory() {
    List<Call> history = changes.stream().sorted(Comparator.comparingLong(Call::version)).toList();
    List<Call> jobs = List.copyOf(reads);
    changes.clear();
    reads.clear();
    checks.add(() -> check(history, jobs));
  }

  private void check(List<Call> history, List<Call> jobs) {
    assertThat(history)
        .extracting(Call::version)
        .containsExactlyElementsOf(LongStream.rangeClosed(1, history.size()).boxed().toList());
    for (Call job : jobs) {
      List<String> expected = new ArrayList<>();
      for (Call change : history) {
        if (change.version() > job.version()) {
          assertThat(change.end())
              .as("the answer to a change that a job lacks")
              .isGreaterThan(job.start());
        } else {
          assertThat(change.start())
              .as("the start of a change that a job has")
              .isLessThan(job.end());
          expected =
              Stream.concat(
                      change.replaces() ? Stream.empty() : expected.stream(),
                      change.rows().stream())
                  .toList();
        }
      }
      assertThat(rig.replicas.get(0).client().lines(Client.withId(job.rows().get(0))))
          .isEqualTo(expected);
    }
  }
}
