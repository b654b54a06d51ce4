package howdah.task.worker;

import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.jspecify.annotations.Nullable;

/** What the {@link Worker} reports about the job that it is running. */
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

  /** Hadoop's counters as plain maps, with each group under its class's simple name. */
  public static Map<String, Map<String, Long>> plain(Counters counters) {
    Map<String, Map<String, Long>> groups = new TreeMap<>();
    for (CounterGroup group : counters) {
      String name = group.getName().substring(group.getName().lastIndexOf('.') + 1);
      for (Counter counter : group) {
        groups
            .computeIfAbsent(name, any -> new TreeMap<>())
            .put(counter.getName(), counter.getValue());
      }
    }
    return groups;
  }
}
