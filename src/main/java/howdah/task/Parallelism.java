package howdah.task;

import java.io.Serializable;

/**
 * How an assignment's work is shared: among the threads of one process, or among the tasks of a
 * MapReduce job.
 */
public final class Parallelism implements Serializable {
  private static final long serialVersionUID = 1;

  /** Each further thread needs more heap and another core, so two is the most. */
  public static final int MOST_THREADS = 2;

  private final int threads;

  /** Zero if one process runs the whole assignment. */
  private final int reducers;

  private final long splitBytes;
  private final int mostSplits;

  private Parallelism(int threads, int reducers, long splitBytes, int mostSplits) {
    this.threads = threads;
    this.reducers = reducers;
    this.splitBytes = splitBytes;
    this.mostSplits = mostSplits;
  }

  /** Each thread takes an even share of every table, but at least {@code leastBytes}. */
  public static Parallelism ofThreadsWithEvenShares(int threads, long leastBytes) {
    return new Parallelism(threads, 0, leastBytes, threads);
  }

  public static Parallelism ofThreadsWithSplits(int threads, long splitBytes) {
    return new Parallelism(threads, 0, splitBytes, Integer.MAX_VALUE);
  }

  public static Parallelism ofTasks(long splitBytes, int reducers) {
    return new Parallelism(1, reducers, splitBytes, Integer.MAX_VALUE);
  }

  public boolean isOneProcess() {
    return reducers == 0;
  }

  /** The threads in each process. */
  public int threads() {
    return threads;
  }

  int reducers() {
    return Math.max(1, reducers);
  }

  /** The size in bytes of each split of a table of {@code tableBytes}. */
  public long splitBytesFor(long tableBytes) {
    return Math.max(splitBytes, (tableBytes + mostSplits - 1) / mostSplits);
  }
}
