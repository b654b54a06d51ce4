package howdah.admission;

import howdah.error.HowdahException;
import java.util.concurrent.CompletableFuture;

/** Memory that a piece of work holds, or waits for. Closing it ends either, and can be repeated. */
public final class Reservation implements AutoCloseable {
  final String owner;
  final CompletableFuture<Reservation> granted = new CompletableFuture<>();

  /** The budget changes this, under its lock. */
  volatile Demand demand;

  private final MemoryBudget budget;
  private volatile boolean closed;

  /** The work must drop all that it holds, and start again once this demand is granted. */
  public static final class OutgrownException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Demand demand;

    private OutgrownException(Demand demand) {
      super(null, null, false, false);
      this.demand = demand;
    }

    public Demand demand() {
      return demand;
    }
  }

  Reservation(MemoryBudget budget, String owner, Demand demand) {
    this.budget = budget;
    this.owner = owner;
    this.demand = demand;
  }

  public Demand demand() {
    return demand;
  }

  /** Completes when the memory is the work's, or fails if the work is turned away. */
  public CompletableFuture<Reservation> granted() {
    return granted;
  }

  /** Changes what is held, if that can be done at once. */
  public boolean tryChange(Demand next) {
    return budget.change(this, next);
  }

  /**
   * For work that has learnt what it really needs. It never waits, since it holds memory already.
   *
   * @throws OutgrownException if there is no room for that now
   */
  public void require(Demand next) {
    if (!tryChange(next)) {
      throw new OutgrownException(next);
    }
  }

  /** Like {@link #require}, but keeps the kind of work and never shrinks the reservation. */
  public void requireAtLeast(long extraBytes) {
    if (extraBytes > demand.extraBytes()) {
      require(new Demand(demand.kind(), extraBytes));
    }
  }

  /** Throws if the reservation has been closed, as it is when the client disconnects. */
  public void checkHeld() {
    if (closed) {
      throw HowdahException.unavailable("The client has gone.", null);
    }
  }

  @Override
  public void close() {
    closed = true;
    budget.release(this);
  }
}
