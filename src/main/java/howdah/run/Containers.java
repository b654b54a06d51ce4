package howdah.run;

import howdah.task.Assignment;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** The memory, JVM flags and timing of an application's containers. */
public final class Containers {
  private static final long MIB = 1 << 20;
  private static final int MASTER_HEAP_MIB = 512;

  /** A master keeps each task's state and counters until the job ends. */
  private static final int MASTER_MIB_FOR_A_THOUSAND_TASKS = 64;

  /**
   * How long a reducer or the master tries to reach a node before its tasks are run elsewhere. By
   * default each would wait for three minutes.
   */
  private static final int DEAD_NODE_MILLIS = 30_000;

  /** With less input than this, a JVM is done before its optimising compiler has paid off. */
  static final long BRIEF_BYTES = 16 * MIB;

  /** With this on, Hadoop 3.4 adds {@link #ADD_OPENS} by a placeholder that 3.3 does not know. */
  public static final String ADD_OPENS_BY_PLACEHOLDER = "mapreduce.jvm.add-opens-as-default";

  private static final String ADD_OPENS =
      "-XX:+IgnoreUnrecognizedVMOptions --add-opens=java.base/java.lang=ALL-UNNAMED";

  /**
   * What every container's JVM needs, a program's too. By default a JVM reserves 1,264 MB of
   * address space for classes and code, and on Arm 2 MB for each thread, for which a NodeManager
   * that checks virtual memory kills it.
   */
  public static final String NEEDED_FLAGS =
      "-XX:CompressedClassSpaceSize=64m -XX:ReservedCodeCacheSize=64m -Xss1m " + ADD_OPENS;

  /**
   * The engine's time is in short loops. Inlining the calls between them only delays their
   * compiling.
   */
  static final List<String> INLINING = List.of("-XX:MaxInlineLevel=4", "-XX:FreqInlineSize=80");

  private static final String JVM_FLAGS =
      "-XX:+UseSerialGC -XX:-UsePerfData " + String.join(" ", INLINING) + " " + NEEDED_FLAGS;

  private Containers() {}

  /** An assignment of one process runs inside its master, which Hadoop calls uber mode. */
  static void configure(Configuration job, Assignment assignment, long heapBytes, int processors) {
    long heap = heapBytes / MIB;
    long bytes = assignment.inputBytes();
    int mappers = assignment.isOneProcess() ? 1 : assignment.splits().size();
    boolean brief = bytes <= BRIEF_BYTES;
    int threads = assignment.parallelism().threads();
    for (String task : List.of("map", "reduce")) {
      job.set("mapreduce." + task + ".java.opts", jvmOptions(heap, brief));
      job.setLong("mapreduce." + task + ".memory.mb", container(heap));
      job.setInt("mapreduce." + task + ".cpu.vcores", threads);
      job.set("mapreduce." + task + ".log.level", "WARN");
    }
    // Every mapper allocates this buffer whole, however little it sends.
    job.setLong(
        MRJobConfig.IO_SORT_MB, Math.min(2 + 3 * bytes / mappers / MIB, Math.min(heap / 8, 1024)));
    // The shuffle leaves room for what the reducer itself holds.
    job.setFloat(MRJobConfig.SHUFFLE_INPUT_BUFFER_PERCENT, 0.4f);
    job.setLong(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, heapBytes);
    job.setInt(MRJobConfig.SHUFFLE_CONNECT_TIMEOUT, DEAD_NODE_MILLIS);
    job.setLong(YarnConfiguration.CLIENT_NM_CONNECT_MAX_WAIT_MS, DEAD_NODE_MILLIS);

    boolean uber = assignment.isOneProcess();
    // The master runs the map steps on a sample, and so holds the same tables as a mapper.
    boolean holdsTables =
        assignment.stage().feeds().stream().anyMatch(feed -> feed.heldAs() != null);
    int thousands = (mappers + job.getInt(MRJobConfig.NUM_REDUCES, 0)) / 1000;
    long masterHeap =
        (uber ? heap : Math.max(MASTER_HEAP_MIB, holdsTables ? heap : 0))
            + (long) thousands * MASTER_MIB_FOR_A_THOUSAND_TASKS;
    job.set(MRJobConfig.MR_AM_COMMAND_OPTS, jvmOptions(masterHeap, brief || !uber));
    job.setLong(MRJobConfig.MR_AM_VMEM_MB, container(masterHeap));
    job.setInt(MRJobConfig.MR_AM_CPU_VCORES, threads);
    job.set(MRJobConfig.MR_AM_LOG_LEVEL, "WARN");
    job.setBoolean(ADD_OPENS_BY_PLACEHOLDER, false);
    job.setBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, uber);
    job.setLong(MRJobConfig.JOB_UBERTASK_MAXBYTES, Long.MAX_VALUE);

    // When all mappers run at once, the reducers' JVMs can start beside them.
    boolean oneRound = mappers <= processors;
    job.setFloat(MRJobConfig.COMPLETED_MAPS_FOR_REDUCE_SLOWSTART, oneRound ? 0 : 0.8f);
    job.setInt(MRJobConfig.MR_AM_TO_RM_HEARTBEAT_INTERVAL_MS, oneRound ? 100 : 500);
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
}
