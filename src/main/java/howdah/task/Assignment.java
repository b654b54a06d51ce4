package howdah.task;

import howdah.engine.hash.Hashing;
import howdah.engine.pass.Feed;
import howdah.engine.pass.Stage;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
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

  /** All tasks must hash a key alike. */
  private final long hashSeed;

  public Assignment(
      List<Source> tables,
      List<Stage> stages,
      Output output,
      Parallelism parallelism,
      TaskLimits limits) {
    this(tables, stages, output, parallelism, limits, ThreadLocalRandom.current().nextLong());
  }

  private Assignment(
      List<Source> tables,
      List<Stage> stages,
      Output output,
      Parallelism parallelism,
      TaskLimits limits,
      long hashSeed) {
    this.hashSeed = hashSeed;
    this.tables = new ArrayList<>(tables);
    this.stages = new ArrayList<>(stages);
    this.output = output;
    this.parallelism = parallelism;
    this.limits = limits;
  }

  /** A copy with only the tables held in memory, since Hadoop gives each task its own split. */
  public Assignment withoutSplits() {
    List<Source> held = new ArrayList<>(tables);
    for (Feed feed : stage().feeds()) {
      if (feed.heldAs() == null) {
        held.set(feed.table(), PartFiles.NONE);
      }
    }
    return new Assignment(held, stages, output, parallelism, limits, hashSeed);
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

  /** What divides rows among reducers, where their order does not matter. */
  public Hashing hashing() {
    return new Hashing(hashSeed);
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

  /** The splits of {@link #stage}, in the order of their rows. */
  public List<NumberedSplit> splits() {
    List<NumberedSplit> numbered = new ArrayList<>();
    for (Feed feed : stage().feeds()) {
      for (Split split : splitsOf(feed)) {
        numbered.add(new NumberedSplit(feed, numbered.size(), split));
      }
    }
    return numbered;
  }

  /** The splits of a feed that reads a stored table. A table held in memory has none. */
  List<Split> splitsOf(Feed feed) {
    Source table = tables.get(feed.table());
    return feed.heldAs() == null
        ? table.divide(parallelism.splitBytesFor(table.bytes()))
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
}
