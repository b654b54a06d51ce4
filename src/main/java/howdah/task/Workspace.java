package howdah.task;

import howdah.engine.pass.Feed;
import howdah.engine.pass.Stage;
import howdah.engine.shuffle.RowIndex;
import howdah.engine.value.Bytes;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.mapreduce.TaskCounter;

/** What the threads of one process share while they work on an assignment. */
public final class Workspace {
  final Assignment assignment;
  final Host host;

  private final AtomicLong spilledBytes = new AtomicLong();
  private final AtomicLong writtenBytes = new AtomicLong();
  private final Map<String, RowIndex> indexes = new ConcurrentHashMap<>();
  private double progress;

  public Workspace(Assignment assignment, Host host) {
    this.assignment = assignment;
    this.host = host;
  }

  public Assignment assignment() {
    return assignment;
  }

  /**
   * Loads the stored tables that the stage holds in memory. Of all the tasks that do so, exactly
   * one must pass {@code counted}, so that the tables' rows are counted once.
   */
  public void holdStoredTables(Stage stage, boolean counted) throws IOException {
    Workspace reading =
        counted ? this : new Workspace(assignment, new IdleHost(host.configuration()));
    for (Feed feed : stage.feeds()) {
      if (feed.index() != null && feed.table() < assignment.tables().size()) {
        Source table = assignment.tables().get(feed.table());
        RowIndex index = new RowIndex(feed.indexKeys(), table.bytes());
        for (Split split : table.divide(Long.MAX_VALUE)) {
          SplitReader.feed(reading, new NumberedSplit(feed, 0, split), 0, index::add);
        }
        hold(feed.index(), index);
      }
    }
  }

  void hold(String name, RowIndex index) {
    indexes.put(name, index.seal());
  }

  RowIndex index(String name) {
    return Objects.requireNonNull(indexes.get(name));
  }

  void dropIndexes() {
    indexes.clear();
  }

  Bytes checkLength(Bytes row) throws RowTooLongException {
    if (row.length() > assignment.limits().rowBytes) {
      throw new RowTooLongException(row.length(), assignment.limits().rowBytes);
    }
    return row;
  }

  void spilled(long bytes) {
    assignment.limits().spill.check(spilledBytes.addAndGet(bytes));
  }

  void written(long bytes) {
    assignment.limits().output.check(writtenBytes.addAndGet(bytes));
  }

  /** Adds a fraction of the whole work to what is done. */
  synchronized void advance(double fraction) {
    progress += fraction;
    host.report((float) Math.min(1, progress));
  }

  synchronized void count(String group, String name, long amount) {
    host.counter(group, name).increment(amount);
  }

  /** Adds to one of Hadoop's own counters, for records that Hadoop has not seen pass. */
  void count(TaskCounter counter, long amount) {
    count(TaskCounter.class.getName(), counter.name(), amount);
  }
}
