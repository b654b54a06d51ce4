package howdah.task;

import howdah.engine.hash.HeldTable;
import howdah.engine.pass.Feed;
import howdah.engine.pass.Stage;
import howdah.engine.spill.Scratch;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchBuilder;
import java.io.ByteArrayOutputStream;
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
  private final AtomicLong fileBytes = new AtomicLong();
  private final AtomicLong borrowedBytes = new AtomicLong();
  private final Map<String, HeldTable> heldTables = new ConcurrentHashMap<>();
  private final ByteArrayOutputStream inlineRows = new ByteArrayOutputStream();
  private double progress;
  private volatile String suspect = "";
  private long weightOfSuspect;

  public Workspace(Assignment assignment, Host host) {
    this.assignment = assignment;
    this.host = host;
  }

  public Assignment assignment() {
    return assignment;
  }

  /** What has been written to an {@linkplain Output#inline inline output}. */
  public ByteArrayOutputStream inlineRows() {
    return inlineRows;
  }

  /**
   * Loads the stored tables that the stage holds in memory. Of all the tasks that do so, exactly
   * one must pass {@code counted}, so that the tables' rows are counted once.
   */
  public void holdStoredTables(Stage stage, boolean counted) throws IOException {
    Workspace reading =
        counted ? this : new Workspace(assignment, new IdleHost(host.configuration()));
    for (Feed feed : stage.feeds()) {
      if (feed.heldAs() != null && feed.table() < assignment.tables().size()) {
        Source table = assignment.tables().get(feed.table());
        BatchBuilder rows = new BatchBuilder();
        for (Split split : table.divide(Long.MAX_VALUE)) {
          SplitReader.feed(reading, new NumberedSplit(feed, 0, split), 0, rows::append);
        }
        hold(feed.heldAs(), rows.build());
      }
    }
  }

  void hold(String name, Batch rows) {
    heldTables.put(name, new HeldTable(rows));
  }

  HeldTable held(String name) {
    return Objects.requireNonNull(heldTables.get(name));
  }

  void dropHeldTables() {
    heldTables.clear();
  }

  /** See {@link Scratch#borrow}. */
  boolean borrow(long bytes) {
    boolean fits = borrowedBytes.addAndGet(bytes) <= assignment.limits().memory;
    giveBack(fits ? 0 : bytes);
    return fits;
  }

  void giveBack(long bytes) {
    borrowedBytes.addAndGet(-bytes);
  }

  synchronized void suspect(String cause, long weight) {
    if (weight > weightOfSuspect) {
      suspect = cause;
      weightOfSuspect = weight;
    }
  }

  void writtenToFiles(long bytes) {
    assignment.limits().room.check(fileBytes.addAndGet(bytes), suspect);
  }

  void spilled(long bytes) {
    assignment.limits().spill.check(spilledBytes.addAndGet(bytes), suspect);
  }

  void written(long bytes) {
    assignment.limits().output.check(writtenBytes.addAndGet(bytes), suspect);
  }

  /** Adds a fraction of the whole work to what is done. */
  synchronized void advance(double fraction) {
    progress += fraction;
    host.report((float) Math.min(1, progress));
  }

  synchronized void count(String group, String name, long amount) {
    host.count(group, name, amount);
  }

  /** Adds to one of Hadoop's own counters, for records that Hadoop has not seen pass. */
  public void count(TaskCounter counter, long amount) {
    count(TaskCounter.class.getName(), counter.name(), amount);
  }
}
