package howdah.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import howdah.error.HowdahException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DispatcherTest {
  private final QueueTable table = new QueueTable("a1", "a2", "a3", "b1", "b2");
  private final Leases leases = new Leases(table.database);
  private final Dispatcher dispatcher =
      new Dispatcher(leases, new Changes(table.database, new Draining()));
  private final List<String> started = new CopyOnWriteArrayList<>();

  @AfterEach
  void stop() throws InterruptedException {
    dispatcher.stop(null);
    leases.stop();
  }

  private WorkQueue queueOf(Consumer<Lease> work) {
    return WorkQueue.fair(
        "Test",
        table.name,
        "not done",
        lease -> {
          started.add(lease.id());
          work.accept(lease);
          table.database.update(
              "update " + table.name + " set done = true where id = ?", lease.id());
        });
  }

  @Test
  void ownersTakeTurnsEachWithTheirOldestRow() {
    dispatcher.open(queueOf(lease -> {}).atMost(1));

    await().until(() -> started.size() == 5);

    assertThat(started).containsExactly("a1", "b1", "a2", "b2", "a3");
  }

  @Test
  void workThatThrowsIsTriedAgain() {
    dispatcher.open(
        queueOf(
            lease -> {
              if (lease.id().equals("a2") && Collections.frequency(started, "a2") == 1) {
                throw HowdahException.unavailable("HDFS is away.", null);
              }
            }));

    await()
        .until(
            () -> table.sql.column("select id from " + table.name + " where not done").isEmpty());

    assertThat(started).containsExactlyInAnyOrder("a1", "a2", "a2", "a3", "b1", "b2");
  }

  @Test
  void anOwnerIsHeldToTheirCapAndAStoppingReplicaFreesItsRowsAtOnce() throws InterruptedException {
    dispatcher.open(queueOf(lease -> Threads.pause(Duration.ofHours(1))).atMostPerOwner(1));
    await().during(Duration.ofMillis(300)).until(() -> started.size() == 2);

    dispatcher.stop(null);

    assertThat(started).containsExactlyInAnyOrder("a1", "b1");
    assertThat(
            table.sql.column(
                "select id from " + table.name + " where leased_until > now() or done"))
        .isEmpty();
  }
}
