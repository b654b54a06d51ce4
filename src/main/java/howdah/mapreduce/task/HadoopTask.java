package howdah.mapreduce.task;

import howdah.mapreduce.pass.Count;
import howdah.mapreduce.pass.Task;
import java.io.File;
import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.fs.LocalDirAllocator;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** A step's counters and scratch space, from Hadoop. */
@SuppressWarnings("EnumOrdinal") // Counting is on the path of every row.
final class HadoopTask implements Task {
  private static final int SIGN_OF_LIFE_EVERY = 1 << 14;

  private final TaskAttemptContext context;
  private final long memory;
  private final long[] counts = new long[Count.values().length];

  HadoopTask(TaskAttemptContext context, long memory) {
    this.context = context;
    this.memory = memory;
  }

  @Override
  public void count(Count count) {
    if (++counts[count.ordinal()] % SIGN_OF_LIFE_EVERY == 0) {
      context.progress();
    }
  }

  void add(Count count, long amount) {
    counts[count.ordinal()] += amount;
  }

  void report() {
    for (Count count : Count.values()) {
      context.getCounter(Count.GROUP, count.name()).increment(counts[count.ordinal()]);
    }
  }

  @Override
  public long memory() {
    return memory;
  }

  @Override
  public void spilled(long bytes) {}

  @Override
  public File newFile() throws IOException {
    context.progress();
    String name = context.getTaskAttemptID() + "-" + UUID.randomUUID();
    LocalDirAllocator disks = new LocalDirAllocator(MRConfig.LOCAL_DIR);
    return new File(disks.getLocalPathForWrite(name, context.getConfiguration()).toUri().getPath());
  }
}
