package howdah.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import howdah.error.HowdahException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GateTest {
  @Test
  void oneOwnersBurstLeavesRoomAndAFreedPlaceGoesToWhoeverHoldsFewest() {
    Gate gate = new Gate("things", 4);
    List<Gate.Place> burst = Stream.generate(() -> gate.queue("busy")).limit(10).toList();
    Gate.Place second = gate.queue("second");
    Gate.Place third = gate.queue("third");

    assertThat(burst).filteredOn(place -> place.granted.isDone()).hasSize(3);
    assertThat(second.granted).isDone();
    assertThat(third.granted).isNotDone();

    burst.get(0).leave();
    burst.get(0).leave();

    assertThat(third.granted).isDone();
    assertThat(burst.get(3).granted).isNotDone();
  }

  @Test
  void aPlaceIsKeptUntilItsWorkIsOverThoughTheClientHasGone() {
    Gate gate = new Gate("things", 1);
    Gate.Place inside = gate.queue("first");
    Gate.Place waiting = gate.queue("second");

    boolean admittedMeanwhile =
        inside.run(
            () -> {
              inside.leave();
              return waiting.granted.isDone();
            });

    assertThat(admittedMeanwhile).isFalse();
    assertThat(waiting.granted).isDone();
  }

  @Test
  void anOutageTurnsAwayThoseWhoWaitAndARefusalDoesNot() {
    Gate gate = new Gate("things", 1);
    Gate.Place inside = gate.queue("first");
    Gate.Place waiting = gate.queue("second");

    assertThatThrownBy(
            () ->
                inside.run(
                    () -> {
                      throw HowdahException.notFound("job", "job_1");
                    }))
        .hasMessageContaining("job_1");
    assertThat(waiting.granted).isNotDone();

    assertThatThrownBy(
            () ->
                inside.run(
                    () -> {
                      throw HowdahException.unavailable("HDFS is unavailable.", null);
                    }))
        .hasMessageContaining("HDFS");
    assertThatThrownBy(() -> waiting.granted.getNow(null))
        .hasRootCauseMessage("HDFS is unavailable.");
  }
}
