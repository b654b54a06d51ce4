package howdah.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LeasesTest {
  private final QueueTable table = new QueueTable("a1", "a2");
  private final Leases leases = new Leases(table.database);

  @AfterEach
  void stop() {
    leases.stop();
  }

  private Optional<Lease> claim() {
    return leases.claim(table.name, "true", "serial");
  }

  @Test
  void aRowIsClaimedOnceUntilItIsReleasedAndThenUnderAHigherNumber() {
    Lease first = claim().orElseThrow();
    assertThat(claim().map(Lease::id)).contains("a2");
    assertThat(claim()).isEmpty();

    leases.release(first, Duration.ZERO);

    Lease again = claim().orElseThrow();
    assertThat(again.id()).isEqualTo("a1");
    assertThat(again.number).isGreaterThan(first.number);
  }

  @Test
  void aRowThatIsReleasedWithAPauseIsNotClaimedMeanwhile() {
    leases.release(claim().orElseThrow(), Duration.ofHours(1));

    assertThat(claim().map(Lease::id)).contains("a2");
    assertThat(claim()).isEmpty();
  }

  @Test
  void aRowThatAnotherTransactionHasLockedIsPassedOver() throws SQLException {
    try (Connection other = table.sql.connect();
        Statement statement = other.createStatement()) {
      other.setAutoCommit(false);
      statement.execute("select from " + table.name + " where id = 'a1' for update");

      assertThat(claim().map(Lease::id)).contains("a2");
    }
  }

  @Test
  void aHolderLearnsThatItsRowWasTakenAndCannotReleaseTheNewClaim() {
    Lease lease = claim().orElseThrow();
    table.sql.run(
        "update "
            + table.name
            + " set lease = lease + 1, leased_until = 'infinity' where id = 'a1'");

    await()
        .untilAsserted(
            () -> assertThatThrownBy(lease::check).isInstanceOf(Lease.LostException.class));
    leases.release(lease, Duration.ZERO);

    assertThat(
            table.sql.column("select leased_until::text from " + table.name + " where id = 'a1'"))
        .containsExactly("infinity");
  }

  @Test
  void anUpdateIsRefusedOnceItsRowHasAnotherNumberOrIsGone() {
    Lease lease = claim().orElseThrow();
    Leased row = new Leased() {};
    row.lease = lease.number;
    assertThat(lease.check(row)).isSameAs(row);

    row.lease++;

    assertThatThrownBy(() -> lease.check(row)).isInstanceOf(Lease.LostException.class);
    assertThatThrownBy(() -> lease.check(null)).isInstanceOf(Lease.LostException.class);
  }
}
