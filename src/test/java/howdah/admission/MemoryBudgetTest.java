package howdah.admission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.testing.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
  private static final long MIB = 1 << 20;

  /** A share is 20 MiB, which holds two submissions. */
  private final MemoryBudget budget = new MemoryBudget(320 * MIB);

  private Reservation submission(String owner) {
    return budget.request(owner, Demand.of(WorkKind.SUBMISSION));
  }

  private Reservation heavy(String owner, WorkKind kind, long mib) {
    return budget.request(owner, new Demand(kind, mib * MIB - kind.baseBytes));
  }

  @Test
  void aBurstHoldsUpNeitherAnotherOwnerNorAnotherKind() {
    List<Reservation> burst = Stream.generate(() -> submission("busy")).limit(50).toList();

    assertThat(burst)
        .filteredOn(each -> each.granted().isDone())
        .containsExactly(burst.get(0), burst.get(1));
    assertThat(submission("other").granted()).isDone();
    assertThat(budget.request("busy", Demand.of(WorkKind.UPLOAD)).granted()).isDone();
  }

  @Test
  void closingTwiceFreesOnce() {
    List<Reservation> burst = Stream.generate(() -> submission("busy")).limit(4).toList();

    burst.get(0).close();
    burst.get(0).close();

    assertThat(burst.get(2).granted()).isDone();
    assertThat(burst.get(3).granted()).isNotDone();
  }

  @Test
  void anOwnerHasOneHeavyPieceAtATimeWhichLeavesRoomForLightWork() {
    Reservation first = heavy("a", WorkKind.STORED_EXPORT, 130);
    Reservation second = heavy("a", WorkKind.LOAD, 130);
    Reservation another = heavy("b", WorkKind.LOAD, 130);
    Reservation tooMuch = heavy("c", WorkKind.LOAD, 50);

    assertThat(List.of(first, second, another, tooMuch))
        .extracting(each -> each.granted().isDone())
        .containsExactly(true, false, true, false);
    assertThat(submission("a").granted()).isDone();
  }

  @Test
  void freedMemoryGoesToTheOwnerWhoHoldsTheLeast() {
    Reservation leaving = heavy("a", WorkKind.LOAD, 150);
    heavy("b", WorkKind.LOAD, 130);
    submission("c");
    Reservation earlier = heavy("c", WorkKind.LOAD, 130);
    Reservation later = heavy("d", WorkKind.LOAD, 130);

    leaving.close();

    assertThat(later.granted()).isDone();
    assertThat(earlier.granted()).isNotDone();
  }

  @Test
  void workThatOutgrowsItsMemoryNeverWaitsWhileItHoldsIt() {
    Demand more = new Demand(WorkKind.STORED_PAGE, 100 * MIB);
    Reservation first = submission("a");
    Reservation second = submission("a");

    first.require(more);

    assertThatThrownBy(() -> second.require(more))
        .isInstanceOfSatisfying(
            Reservation.OutgrownException.class, e -> assertThat(e.demand()).isEqualTo(more));
    assertThat(second.demand()).isEqualTo(Demand.of(WorkKind.SUBMISSION));
  }

  @Test
  void aDemandLargerThanTheHeapStillGetsItsTurn() {
    assertThat(heavy("a", WorkKind.LOAD, 1000).granted()).isDone();
  }

  @Test
  void anOutageTurnsAwayOnlyThoseWhoWaitForThatKind() {
    heavy("a", WorkKind.HDFS_PAGE, 100);
    Reservation fromHdfs = heavy("a", WorkKind.HDFS_PAGE, 100);
    Reservation stored = heavy("a", WorkKind.STORED_PAGE, 100);

    budget.turnAway(
        WorkKind.HDFS_PAGE, Failure.of(ErrorCode.BACKEND_UNAVAILABLE, "HDFS is unavailable."));

    assertThatThrownBy(fromHdfs.granted()::join).hasRootCauseMessage("HDFS is unavailable.");
    assertThat(stored.granted()).isNotDone();
  }

  @Property(seed = "1", tries = 200)
  void theTotalIsNeverPassedAndAllWorkGetsItsTurn(@ForAll Random random) {
    MemoryBudget shared = new MemoryBudget(320 * MIB);
    Dice dice = new Dice(random);
    Supplier<Demand> demand =
        () ->
            new Demand(
                dice.pick(List.of(WorkKind.values())), dice.below(dice.oneIn(8) ? 150 : 10) * MIB);
    List<Reservation> open =
        new ArrayList<>(
            dice.some(1, 200, () -> shared.request("owner " + dice.below(6), demand.get())));

    while (!open.isEmpty()) {
      List<Reservation> holding = open.stream().filter(each -> each.granted().isDone()).toList();
      assertThat(holding.stream().mapToLong(each -> each.demand().bytes()).sum())
          .isLessThanOrEqualTo(320 * MIB);
      assertThat(holding).as("work that can go on").isNotEmpty();
      Reservation next = dice.pick(holding);
      if (dice.oneIn(2) || !next.tryChange(demand.get())) {
        next.close();
        open.remove(next);
      }
    }
  }
}
