package howdah.task;

import howdah.engine.pass.Feed;
import howdah.engine.pass.Schedule;
import howdah.engine.pass.Shuffle;
import howdah.engine.pass.Stage;
import howdah.engine.pass.Task;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapreduce.TaskCounter;

/**
 * Runs all of an assignment's stages in this process, without Hadoop's shuffle. They run one at a
 * time, so each has all of the memory. Only the last writes to HDFS.
 */
public final class PlanRunner {
  /** A reducer's hash table is quickest if it fits a cache, so a large stage gets many buckets. */
  private static final int MOST_BUCKETS = 32;

  private final Workspace workspace;
  private final Assignment assignment;
  private final int threads;
  private final Schedule schedule;
  private final Map<Integer, LocalTable> localTables = new HashMap<>();

  /** The map work on one split of a stored table, or on one piece of a local table. */
  private interface Mapping {
    void run(Task task, Shuffle shuffle) throws IOException;
  }

  /** The work that makes one stretch of a stage's rows. */
  private interface Making {
    void run(Task task, BatchSink out) throws IOException;
  }

  public PlanRunner(Workspace workspace) {
    this.workspace = workspace;
    assignment = workspace.assignment;
    threads = assignment.parallelism().threads();
    schedule =
        new Schedule(assignment.stages(), assignment.tables().size(), assignment.limits().memory);
  }

  public void run() throws IOException, InterruptedException {
    if (assignment.isMapOnly()) {
      workspace.holdStoredTables(assignment.stage(), true);
      List<SharedWork.Piece> parts = new ArrayList<>();
      assignment
          .splits()
          .forEach(split -> parts.add(task -> writePart(workspace, split, shareOf(split), task)));
      SharedWork.run(workspace, parts, threads);
      return;
    }
    List<Making> stretches = start(runAllButLast());
    try (PartWriter part = new PartWriter(workspace, 0, assignment.limits().memory);
        ThreadTask task = new ThreadTask(workspace);
        Handover<Batch> handover = new Handover<>(part::accept)) {
      // One thread makes the rows, which keeps them in order. A second may encode them.
      for (Making stretch : stretches) {
        stretch.run(task, threads > 1 ? batch -> handover.give(batch.whole()) : part);
      }
      handover.finish();
      part.commit(TaskCounter.REDUCE_OUTPUT_RECORDS);
    }
    for (LocalTable table : localTables.values()) {
      table.delete();
    }
  }

  /** Runs a map-only assignment's stage over one split, into that split's part file. */
  public static void writePart(Workspace workspace, NumberedSplit split, double fraction, Task task)
      throws IOException {
    try (PartWriter part = new PartWriter(workspace, split.number(), task.memory())) {
      BatchSink step =
          workspace.assignment.stage().map(split.feed(), split.number(), task, writingTo(part));
      SplitReader.feed(workspace, split, fraction, step);
      part.commit(TaskCounter.MAP_OUTPUT_RECORDS);
    }
  }

  /** Runs every stage but the last, and returns the last as the {@link Schedule} arranged it. */
  private Stage runAllButLast() throws IOException, InterruptedException {
    Map<Integer, Long> memoryByTable = new HashMap<>();
    assignment
        .tables()
        .forEach(table -> memoryByTable.put(memoryByTable.size(), table.bytesInMemory()));
    Map<Integer, Integer> timesRead = new HashMap<>();
    Schedule.Next next = schedule.next(memoryByTable);
    for (; next.table != schedule.result(); next = schedule.next(memoryByTable)) {
      LocalTable output = write(start(next.stage));
      localTables.put(next.table, output);
      memoryByTable.put(next.table, output.bytesInMemory());
      for (Feed feed : next.stage.feeds()) {
        if (localTables.containsKey(feed.table())
            && timesRead.merge(feed.table(), 1, Integer::sum) == schedule.readersOf(feed.table())) {
          localTables.remove(feed.table()).delete();
        }
      }
    }
    return next.stage;
  }

  private LocalTable write(List<Making> stretches) throws IOException, InterruptedException {
    LocalTable table = new LocalTable();
    List<SharedWork.Piece> parts = new ArrayList<>();
    for (Making stretch : stretches) {
      int number = parts.size();
      parts.add(task -> table.write(number, task, out -> stretch.run(task, out)));
    }
    SharedWork.run(workspace, parts, threads);
    workspace.dropHeldTables();
    return table;
  }

  /**
   * Runs the stage as far as its shuffle, if it has one, and lists the rest in the order of its
   * rows.
   */
  private List<Making> start(Stage stage) throws IOException, InterruptedException {
    List<Mapping> mappings = prepare(stage);
    List<Making> stretches = new ArrayList<>();
    if (stage.pass().mapOnly()) {
      mappings.forEach(mapping -> stretches.add((task, out) -> mapping.run(task, writingTo(out))));
      return stretches;
    }
    LocalShuffle shuffle =
        new LocalShuffle(
            bucketsFor(stage), stage.pass().distribution().keys(), assignment.hashing());
    List<SharedWork.Piece> mappers = new ArrayList<>();
    mappings.forEach(
        mapping -> mappers.add(task -> shuffle.map(task, sent -> mapping.run(task, sent))));
    SharedWork.run(workspace, mappers, threads);
    workspace.dropHeldTables();
    // Users read these counters as those of a MapReduce job over their own tables.
    if (stage.feeds().stream().anyMatch(feed -> !localTables.containsKey(feed.table()))) {
      shuffle.reportCounters(workspace, mappings.size());
    }
    int[] buckets = shuffle.filledBuckets();
    for (int bucket : buckets) {
      stretches.add(
          (task, out) -> {
            shuffle.reduce(bucket, stage.reduce(task, out));
            workspace.advance(0.5 / assignment.stages().size() / buckets.length);
          });
    }
    return stretches;
  }

  /** A pass whose rows have an order has one reducer. */
  private int bucketsFor(Stage stage) {
    long bytes = 0;
    for (Feed feed : stage.feeds()) {
      LocalTable local = localTables.get(feed.table());
      bytes += local == null ? assignment.tables().get(feed.table()).bytes() : local.bytes();
    }
    boolean isShared = stage.isDivisible() && stage.pass().distribution().descending() == null;
    return isShared
        ? (int) Math.min(MOST_BUCKETS, 1 + bytes / assignment.parallelism().splitBytesFor(0))
        : 1;
  }

  /** Loads the tables that the stage holds in memory, and lists its map work in row order. */
  private List<Mapping> prepare(Stage stage) throws IOException {
    workspace.holdStoredTables(stage, true);
    List<Mapping> mappings = new ArrayList<>();
    for (Feed feed : stage.feeds()) {
      LocalTable local = localTables.get(feed.table());
      if (local == null) {
        for (Split split : assignment.splitsOf(feed)) {
          mappings.add(mappingOf(stage, new NumberedSplit(feed, mappings.size(), split)));
        }
      } else if (feed.heldAs() == null) {
        for (LocalTable.Piece piece :
            local.pieces(assignment.parallelism().splitBytesFor(local.bytes()))) {
          mappings.add(mappingOf(stage, feed, mappings.size(), piece));
        }
      } else {
        workspace.hold(feed.heldAs(), local.gather(schedule.readersOf(feed.table()) == 1));
      }
    }
    return mappings;
  }

  private Mapping mappingOf(Stage stage, NumberedSplit split) {
    return (task, shuffle) ->
        SplitReader.feed(
            workspace,
            split,
            shareOf(split) / 2,
            stage.map(split.feed(), split.number(), task, shuffle));
  }

  private static Mapping mappingOf(Stage stage, Feed feed, int number, LocalTable.Piece piece) {
    return (task, shuffle) -> {
      BatchSink step = stage.map(feed, number, task, shuffle);
      piece.read(step);
      step.finish();
    };
  }

  private static Shuffle writingTo(BatchSink out) {
    return (stream, batch) -> out.accept(batch);
  }

  private double shareOf(NumberedSplit split) {
    long total = assignment.inputBytes();
    return (double) split.rows().length() / (double) Math.max(1, total);
  }
}
