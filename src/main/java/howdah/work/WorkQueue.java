package howdah.work;

import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A kind of background work: the rows of a table that are due, and how many of them a replica takes
 * at once. The condition and the order are SQL, and call the row {@code it}.
 *
 * <p>The work returns when it is done with the row for now. If it throws, the row is tried again
 * after a pause, here or elsewhere.
 *
 * @param order null if owners take turns, each with their oldest row
 * @param period the longest that a replica goes without looking for work
 */
public record WorkQueue(
    String name,
    String table,
    String condition,
    @Nullable String order,
    int capacity,
    int capacityPerOwner,
    Duration period,
    Consumer<Lease> work) {

  /** For work that users wait for. It has no cap until it is given one. */
  public static WorkQueue fair(String name, String table, String condition, Consumer<Lease> work) {
    int any = Integer.MAX_VALUE;
    return new WorkQueue(name, table, condition, null, any, any, Duration.ofSeconds(1), work);
  }

  /** For clearing up, one row at a time. */
  public static WorkQueue chore(
      String name,
      String table,
      String condition,
      String order,
      Duration period,
      Consumer<Lease> work) {
    return new WorkQueue(name, table, condition, order, 1, 1, period, work);
  }

  public WorkQueue atMost(int rows) {
    return new WorkQueue(name, table, condition, order, rows, capacityPerOwner, period, work);
  }

  public WorkQueue atMostPerOwner(int rows) {
    return new WorkQueue(name, table, condition, order, capacity, rows, period, work);
  }
}
