package howdah.web;

import static org.assertj.core.api.Assertions.assertThat;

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
}
