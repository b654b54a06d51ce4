package howdah.drills;

import static howdah.testing.Client.id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A replica's only worker stays busy. Whatever does not need that worker goes on. */
@Tag("drills")
class BusyWorkersIT {
  private final Sandbox sandbox = Rig.shared().sandbox;
  private final Replica busy = replica();
  private final Client api = busy.client();
  private final JsonNode blocker =
      api.awaitPhase(api.submit(api.endless("local")), "Running", Rig.PATIENCE);

  private Replica replica() {
    return new Replica(
            sandbox,
            "busy",
            "HOWDAH_LOCAL_WORKERS=1",
            "HOWDAH_LOCAL_PATIENCE=5s",
            Replica.NO_QUICK_RUNS,
            "HOWDAH_TASKS_INPUT_PER_REDUCER=200K")
        .ready();
  }

  @AfterEach
  void stop() {
    try (busy) {
      api.cancel(blocker);
    }
  }

  private JsonNode orphan(String engine) {
    try (Replica doomed = replica()) {
      JsonNode job =
          api.awaitPhase(
              api.submit(api.endless(engine)), "Running on the local engine", Rig.PATIENCE);
      doomed.signal("KILL");
      return job;
    }
  }

  @Test
  void aDeadReplicasJobSaysThatItWaitsAndCanBeCancelled() {
    JsonNode job = orphan("local");

    api.awaitPhase(job, "Waiting for a local worker", Rig.PATIENCE);

    api.cancel(job);
  }

  @Test
  void aDeadReplicasJobMovesToYarnIfItMay() {
    JsonNode job = orphan("auto");

    api.awaitPhase(job, "Running on YARN", Rig.PATIENCE);

    api.cancel(job);
  }

  @Test
  void aJobKeepsItsPlaceWhileYarnIsAway() {
    sandbox.control("stop resourcemanager");
    try {
      JsonNode job = api.submit("select", api.text("a\n"), "auto", "{}");
      await()
          .atMost(Rig.PATIENCE)
          .until(() -> busy.log().contains("Overflow will try " + id(job) + " again"));

      api.cancel(blocker);

      assertThat(api.succeed(job).get("engine").asText()).isEqualTo("local");
    } finally {
      sandbox.control("start resourcemanager");
    }
  }

  @Test
  void aSmallSortGoesToYarn() {
    JsonNode job = api.submit("word-count", api.text("a b b\n".repeat(50_000)), "yarn", "{}");

    assertThat(api.lines(job)).containsExactly("b,100000", "a,50000");
    assertThat(sandbox.applicationsOf(job)).hasSize(2);
  }
}
