package howdah.mapreduce.task;

import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.mapreduce.TaskCounter;

/** What the threads of one process share while they work on an assignment. */
public final class Workspace {
  final Assignment assignment;
  final Host host;

  private final AtomicLong spilledBytes = new AtomicLong();
  private final AtomicLong writtenBytes = new AtomicLong();
  private double progress;

  public Workspace(Assignment assignment, Host host) {
    this.assignment = assignment;
    this.host = host;
  }

  public Assignment assignment() {
    return assignment;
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
  public void count(TaskCounter counter, long amount) {
    count(TaskCounter.class.getName(), counter.name(), amount);
  }
}
