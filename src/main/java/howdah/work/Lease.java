package howdah.work;

import java.time.Duration;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** One claim of one row. It is renewed for as long as it is held. */
public final class Lease {
  final String table;
  final long number;
  private final String id;
  private final String owner;
  private volatile boolean lost;
  private volatile boolean handedOver;
  private volatile boolean spent;

  /** The work in hand is no longer this replica's. Stop, and change nothing. */
  public static final class LostException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public LostException() {
      super(null, null, false, false);
    }
  }

  Lease(String table, String id, String owner, long number) {
    this.owner = owner;
    this.table = table;
    this.id = id;
    this.number = number;
  }

  public String id() {
    return id;
  }

  public String owner() {
    return owner;
  }

  /** Whether the work ends because this replica was asked to stop, which is nobody's fault. */
  public boolean isHandedOver() {
    return handedOver;
  }

  /** A cheap test for long loops. It may be some seconds late, so it guards no update. */
  public void check() {
    if (lost) {
      throw new LostException();
    }
  }

  /** Waits for the future, for as long as the lease holds. */
  public void await(Future<?> future) {
    while (!Threads.await(future, Duration.ofSeconds(2))) {
      check();
    }
  }

  /** Guards an update: call it on the row, read under a lock, before changing anything. */
  public <T extends Leased> T check(@Nullable T row) {
    if (row == null || row.lease != number) {
      throw new LostException();
    }
    return row;
  }

  /** Says that the row will never be claimed again, so that releasing it would change nothing. */
  public void spend() {
    spent = true;
  }

  boolean isSpent() {
    return spent;
  }

  void handOver() {
    handedOver = true;
    lose();
  }

  void lose() {
    lost = true;
  }
}
