package howdah.task.worker;

import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.jspecify.annotations.Nullable;

/** What a worker reports about a job that it is running. */
public final class Report implements Serializable {
  private static final long serialVersionUID = 1;

  public final float progress;

  /** By group and name. Present once the job has succeeded. */
  public final @Nullable Map<String, Map<String, Long>> counters;

  /** The exception with its causes. Present once the job has failed. */
  public final @Nullable String failure;

  public Report(
      float progress, @Nullable Map<String, Map<String, Long>> counters, @Nullable String failure) {
    this.progress = progress;
    this.counters = counters;
    this.failure = failure;
  }

  static Report of(Throwable failure) {
    return new Report(0, null, ExceptionUtils.getStackTrace(failure));
  }

  /** Hadoop's counters as plain maps. */
  public static Map<String, Map<String, Long>> plain(Counters counters) {
    Map<String, Map<String, Long>> groups = new TreeMap<>();
    for (CounterGroup group : counters) {
      group.forEach(counter -> add(groups, group.getName(), counter.getName(), counter.getValue()));
    }
    return groups;
  }

  /**
   * Adds to a counter. A group that is named after a class is kept under the class's simple name.
   */
  static void add(Map<String, Map<String, Long>> groups, String group, String name, long amount) {
    groups
        .computeIfAbsent(group.substring(group.lastIndexOf('.') + 1), any -> new TreeMap<>())
        .merge(name, amount, Long::sum);
  }
}
