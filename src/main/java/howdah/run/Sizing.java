package howdah.run;

import howdah.mapreduce.pass.Pass;
import howdah.mapreduce.task.Assignment;
import howdah.mapreduce.task.Split;
import howdah.settings.Settings;
import howdah.table.Storages;
import howdah.table.Table;
import howdah.table.Tables;
import io.quarkus.runtime.configuration.MemorySize;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Fits a step to its input and to the processors at hand: splits, reducers, memory and JVM flags.
 */
@Singleton
class Sizing {
  private static final long MIB = 1 << 20;

  /** Below this, another mapper on a warm JVM costs more than it saves. */
  private static final long SMALLEST_LOCAL_SPLIT = 4 * MIB;

  private static final long SMALLEST_YARN_SPLIT = 128 * MIB;
  private static final long LARGEST_SPLIT = 1024 * MIB;

  /** What one task gets through while YARN starts a round of containers. */
  private static final long START_UP_BYTES = 640 * MIB;

  /** Below this, a JVM is done before its optimising compiler has paid for itself. */
  private static final long BRIEF_BYTES = 16 * MIB;

  /** Hadoop 3.4 and later would add the last through a placeholder that 3.3 does not know. */
  private static final String JVM_FLAGS =
      "-XX:+UseSerialGC -XX:-UsePerfData -XX:+IgnoreUnrecognizedVMOptions --add-opens=java.base/java.lang=ALL-UNNAMED";

  private static final int MASTER_HEAP_MIB = 512;

  private final Settings.Tasks tasks;
  private final int maxRowBytes;
  private final Tables tables;
  private final Storages storages;
  private final Bounds bounds;

  Sizing(Settings settings, Tables tables, Storages storages, Bounds bounds) {
    tasks = settings.tasks();
    // Escapes can double a row that was within the limit.
    maxRowBytes =
        Math.toIntExact(
            2 * settings.limits().line().asLongValue() + 3L * settings.limits().columns());
    this.tables = tables;
    this.storages = storages;
    this.bounds = bounds;
  }

  /** Sets the job up for the step, and returns the attempt that running it would be. */
  Attempt configure(Job job, Step step, EngineName engine, int processors) {
    long bytes = step.bytes();
    boolean uber =
        engine == EngineName.YARN
            && tasks.split().isEmpty()
            && bytes - bytes / processors <= START_UP_BYTES;
    long smallest = engine == EngineName.LOCAL ? SMALLEST_LOCAL_SPLIT : SMALLEST_YARN_SPLIT;
    long even =
        uber ? bytes : ceiling(bytes, processors * ceiling(bytes, processors * LARGEST_SPLIT));
    List<Split> splits =
        splits(
            step.inputs(),
            tasks.split().map(MemorySize::asLongValue).orElse(Math.max(even, smallest)));

    Pass pass = step.pass();
    boolean divisible = !pass.mapOnly() && pass.limit() == Pass.NO_LIMIT && pass.groupFields() > 0;
    long reducers = divisible ? ceiling(bytes, tasks.inputPerReducer().asLongValue()) : 1;
    List<byte[]> keys =
        reducers > 1
            ? bounds.of(step, (int) Math.min(reducers, Math.max(8, 4L * processors)))
            : List.of();
    long heap = tasks.heap().asLongValue();
    Assignment assignment =
        new Assignment(
            pass,
            keys.isEmpty() ? step.sort() : null,
            splits,
            keys,
            tasks.buffer().map(MemorySize::asLongValue).orElse(heap / 6),
            maxRowBytes);
    assignment.configure(job, storages.file(step.storage(), Attempt.OUTPUT));
    job.setJobName("Howdah " + step.jobId());

    Configuration settings = job.getConfiguration();
    // Every mapper allocates this buffer whole, however little it sends.
    settings.setLong(
        MRJobConfig.IO_SORT_MB,
        Math.min(2 + 3 * bytes / splits.size() / MIB, Math.min(heap / 5 / MIB, 1024)));

    if (engine == EngineName.YARN) {
      sizeContainers(settings, uber, bytes <= BRIEF_BYTES, splits.size() <= processors);
    } else {
      settings.setInt("mapreduce.local.map.tasks.maximum", processors);
    }
    return new Attempt(
        step.storage(), step.sort() == null || keys.isEmpty(), assignment.parts(), null, null, 0);
  }

  private void sizeContainers(
      Configuration settings, boolean uber, boolean brief, boolean oneRound) {
    long heap = tasks.heap().asLongValue() / MIB;
    for (String task : List.of("map", "reduce")) {
      settings.set("mapreduce." + task + ".java.opts", jvmOptions(heap, brief));
      settings.setLong("mapreduce." + task + ".memory.mb", container(heap));
      settings.setInt("mapreduce." + task + ".cpu.vcores", 1);
      settings.set("mapreduce." + task + ".log.level", "WARN");
    }
    // The shuffle leaves room for the reducer's own sort.
    settings.setFloat(MRJobConfig.SHUFFLE_INPUT_BUFFER_PERCENT, 0.4f);
    settings.setLong(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, tasks.heap().asLongValue());
    long masterHeap = uber ? heap : MASTER_HEAP_MIB;
    settings.set(MRJobConfig.MR_AM_COMMAND_OPTS, jvmOptions(masterHeap, brief || !uber));
    settings.setLong(MRJobConfig.MR_AM_VMEM_MB, container(masterHeap));
    settings.set(MRJobConfig.MR_AM_LOG_LEVEL, "WARN");
    settings.setBoolean("mapreduce.jvm.add-opens-as-default", false);
    settings.setBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, uber);
    settings.setLong(MRJobConfig.JOB_UBERTASK_MAXBYTES, Long.MAX_VALUE);
    settings.setInt(MRJobConfig.MR_AM_TO_RM_HEARTBEAT_INTERVAL_MS, oneRound ? 100 : 500);
    // When all mappers run at once, the reducers' JVMs can start beside them.
    settings.setFloat(MRJobConfig.COMPLETED_MAPS_FOR_REDUCE_SLOWSTART, oneRound ? 0 : 0.8f);
  }

  private static String jvmOptions(long heapMib, boolean brief) {
    return "-Xms"
        + heapMib
        + "m -Xmx"
        + heapMib
        + "m "
        + JVM_FLAGS
        + (brief ? " -XX:TieredStopAtLevel=1" : "");
  }

  private static long container(long heapMib) {
    return heapMib + Math.max(384, heapMib / 4);
  }

  /**
   * Even splits of at most this size, in row order. An empty input gets one, so that a job runs.
   */
  private List<Split> splits(List<Table> inputs, long largest) {
    List<Split> splits = new ArrayList<>();
    for (int input = 0; input < inputs.size(); input++) {
      Table table = inputs.get(input);
      long count = ceiling(table.bytes(), largest);
      long size = ceiling(table.bytes(), count);
      for (long i = 0; i < count; i++) {
        splits.add(new Split(input, tables.ranges(table, i * size, (i + 1) * size)));
      }
    }
    return splits;
  }

  /** The quotient rounded up, and at least one. */
  private static long ceiling(long dividend, long divisor) {
    return Math.max(1, (dividend + divisor - 1) / divisor);
  }
}
