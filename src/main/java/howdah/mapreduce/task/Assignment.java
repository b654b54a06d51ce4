package howdah.mapreduce.task;

import howdah.mapreduce.pass.Pass;
import howdah.mapreduce.pass.Stage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.fs.Path;

/**
 * All that the tasks of one attempt are told. It is either one stage for a MapReduce job of many
 * tasks, or any number of stages for one process. Each stored table is read by exactly one stage.
 */
public final class Assignment implements Serializable {
  private static final long serialVersionUID = 1;

  /** The number of reducers that stands for running all stages in one process. */
  public static final int ONE_PROCESS = 0;

  private final List<TableFiles> tables;
  private final List<Stage> stages;
  private final String folder;
  private final long splitBytes;
  private final int reducers;
  private final TaskLimits limits;

  public Assignment(
      List<TableFiles> tables,
      List<Stage> stages,
      Path folder,
      long splitBytes,
      int reducers,
      TaskLimits limits) {
    this.tables = new ArrayList<>(tables);
    this.stages = new ArrayList<>(stages);
    this.folder = folder.toString();
    this.splitBytes = splitBytes;
    this.reducers = reducers;
    this.limits = limits;
  }

  public List<TableFiles> tables() {
    return Collections.unmodifiableList(tables);
  }

  public long inputBytes() {
    return tables.stream().mapToLong(TableFiles::bytes).sum();
  }

  List<Stage> stages() {
    return stages;
  }

  /** The pass of the first stage. */
  public Pass pass() {
    return stages.get(0).pass();
  }

  /** Where the part files go. */
  public Path folder() {
    return new Path(folder);
  }

  public TaskLimits limits() {
    return limits;
  }

  public boolean isOneProcess() {
    return reducers == ONE_PROCESS;
  }

  /** Whether each split's rows go straight to a part file of their own. */
  public boolean isMapOnly() {
    return stages.size() == 1 && pass().mapOnly();
  }

  /** Even splits, in the order of their rows. An empty table gets one, so that a job runs. */
  public List<Split> splits() {
    List<Split> splits = new ArrayList<>();
    for (int table = 0; table < tables.size(); table++) {
      TableFiles files = tables.get(table);
      long bytes = files.bytes();
      long count = 1 + Math.max(0, bytes - 1) / splitBytes;
      long size = (bytes + count - 1) / count;
      for (long i = 0; i < count; i++) {
        long start = Math.min(bytes, i * size);
        splits.add(new Split(table, splits.size(), files, start, Math.min(bytes, start + size)));
      }
    }
    return splits;
  }

  /** How many part files the attempt writes; see {@link #partName}. */
  public int parts() {
    return isMapOnly() ? splits().size() : Math.max(1, reducers);
  }

  /** Parts are numbered in the order of their rows, which Hadoop's task numbers are not. */
  public static String partName(int number) {
    return String.format(Locale.ROOT, "part-%05d", number);
  }

  public static byte[] serialize(Serializable value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
