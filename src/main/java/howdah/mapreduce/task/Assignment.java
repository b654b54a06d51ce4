package howdah.mapreduce.task;

import howdah.mapreduce.pass.Feed;
import howdah.mapreduce.pass.Stage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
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
 * tasks, or any number of stages for one process. Each stored table is read by exactly one feed.
 */
public final class Assignment implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<Source> tables;
  private final List<Stage> stages;
  private final Output output;
  private final Parallelism parallelism;
  private final TaskLimits limits;

  public Assignment(
      List<Source> tables,
      List<Stage> stages,
      Output output,
      Parallelism parallelism,
      TaskLimits limits) {
    this.tables = new ArrayList<>(tables);
    this.stages = new ArrayList<>(stages);
    this.output = output;
    this.parallelism = parallelism;
    this.limits = limits;
  }

  /** Without the tables that are split, since each task gets its own split from Hadoop. */
  public Assignment withoutSplits() {
    List<Source> held = new ArrayList<>(tables);
    for (Feed feed : stage().feeds()) {
      if (feed.index() == null) {
        held.set(feed.table(), new TableFiles(Collections.emptyList(), 0));
      }
    }
    return new Assignment(held, stages, output, parallelism, limits);
  }

  public List<Source> tables() {
    return Collections.unmodifiableList(tables);
  }

  public long inputBytes() {
    return tables.stream().mapToLong(Source::bytes).sum();
  }

  List<Stage> stages() {
    return stages;
  }

  /** The stage of a job of many tasks. */
  public Stage stage() {
    return stages.get(0);
  }

  /** Where the part files go. */
  public Path folder() {
    return output.folder();
  }

  Output output() {
    return output;
  }

  public TaskLimits limits() {
    return limits;
  }

  public boolean isOneProcess() {
    return parallelism.isOneProcess();
  }

  public Parallelism parallelism() {
    return parallelism;
  }

  /** Whether each split's rows go straight to a part file of their own. */
  public boolean isMapOnly() {
    return stages.size() == 1 && stage().pass().mapOnly();
  }

  /** Those of {@link #stage}, in the order of their rows. */
  public List<Split> splits() {
    List<Split> splits = new ArrayList<>();
    for (Feed feed : stage().feeds()) {
      for (Portion portion : portionsOf(feed)) {
        splits.add(new Split(feed, splits.size(), portion));
      }
    }
    return splits;
  }

  /** What mappers share of a feed that reads a stored table. */
  List<Portion> portionsOf(Feed feed) {
    Source table = tables.get(feed.table());
    return feed.index() == null
        ? table.divide(parallelism.splitOf(table.bytes()))
        : Collections.emptyList();
  }

  /** How many part files the attempt writes; see {@link #partName}. */
  public int parts() {
    return isMapOnly() ? splits().size() : parallelism.reducers();
  }

  /** Parts are numbered in the order of their rows, which Hadoop's task numbers are not. */
  public static String partName(int number) {
    return String.format(Locale.ROOT, "part-%05d", number);
  }

  /** The file in which a split's reader tells the service what it found besides rows. */
  public static String notesName(int number) {
    return String.format(Locale.ROOT, "notes-%05d", number);
  }

  /** For what the service or a task of the same release has serialized. */
  public static <T> T deserialize(byte[] bytes, Class<T> type) {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return type.cast(in.readObject());
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("A " + type.getSimpleName() + " does not fit this jar", e);
    }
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
