package howdah.work;

import howdah.error.Failure;
import howdah.error.Failures;
import howdah.error.HowdahException;
import jakarta.inject.Singleton;
import jakarta.persistence.PersistenceException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes one owner's transactions of one kind take turns, across replicas. They queue here first, so
 * that a burst waits without holding the pool's connections.
 */
@Singleton
public class Turns {
  private static final int QUEUES = 256;

  private final Database database;
  private final List<ReentrantLock> queues =
      Stream.generate(() -> new ReentrantLock(true)).limit(QUEUES).toList();

  /** The latest outage that a turn ended in. */
  private volatile @Nullable Failure outage;

  Turns(Database database) {
    this.database = database;
  }

  /** Runs the work in a transaction, and gives it PostgreSQL's time. */
  @SuppressWarnings("ReferenceEquality") // A new outage is a new object, though an equal one.
  public <T> T take(String kind, String owner, Function<Instant, T> work) {
    Failure before = outage;
    ReentrantLock queue = queues.get(Math.floorMod((kind + owner).hashCode(), QUEUES));
    queue.lock();
    try {
      Failure since = outage;
      if (since != null && since != before) {
        // Or each in the queue would wait out its own timeout, one after another.
        throw new HowdahException(since, null);
      }
      return database.inTransaction(() -> work.apply(lock(kind, owner)));
    } finally {
      queue.unlock();
    }
  }

  private Instant lock(String kind, String owner) {
    try {
      return database
          .query(
              "select clock_timestamp() from pg_advisory_xact_lock(hashtext(?), hashtext(?))",
              row -> row.getTimestamp(1).toInstant(),
              kind,
              owner)
          .get(0);
    } catch (PersistenceException e) {
      Failure failure = Failures.explain(e);
      outage = failure;
      throw new HowdahException(failure, e);
    }
  }
}
