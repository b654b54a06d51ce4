package howdah.work;

import java.util.function.Consumer;

/**
 * A kind of background work: which rows of a table are due, in what order, and how many a replica
 * takes at once. The two clauses are SQL, and call the row {@code it}.
 *
 * <p>The work returns when it is done with the row for now. If it throws, the row is tried again
 * after a pause, here or elsewhere.
 */
public record Lane(
    String name,
    String table,
    String condition,
    String order,
    int capacity,
    Consumer<Lease> work) {}
