package howdah;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.Tpch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TpchIT {
  /** Of the tables, only lineitem is then too large for a worker, and takes several tasks. */
  @AutoClose
  private static final Replica SPLITTING =
      new Replica(
          Sandbox.shared(),
          "tpch",
          "HOWDAH_LOCAL_AUTO_INPUT=1500K",
          "HOWDAH_TASKS_SPLIT=1500K",
          "HOWDAH_TASKS_INPUT_PER_REDUCER=1500K");

  private static final Client API = SPLITTING.ready().client();
  private static final Tpch TPCH = new Tpch(API);

  static IntStream queries() {
    return IntStream.rangeClosed(1, 22);
  }

  @ParameterizedTest
  @MethodSource("queries")
  void eachQueryGivesThePublishedAnswer(int query) {
    TPCH.check(query, TPCH.submit(query, "local"));
  }

  /**
   * Query 1 only groups. In query 3, lineitem's mappers hold what earlier attempts made of two
   * other tables.
   */
  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  @Tag("clusters")
  void soDoSomeOnYarnWithSeveralMappersAndReducers(int query) {
    JsonNode job = API.succeed(TPCH.submit(query, "yarn"));

    TPCH.check(query, job);
    assertThat(Client.list(job.get("counters")))
        .as("one of its attempts")
        .anyMatch(
            group ->
                group.path("TOTAL_LAUNCHED_MAPS").asInt() > 1
                    && group.path("TOTAL_LAUNCHED_REDUCES").asInt() > 1);
    assertThat(job.get("counts")).isEqualTo(API.succeed(TPCH.submit(query, "local")).get("counts"));
  }
}
