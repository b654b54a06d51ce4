package howdah.task;

import howdah.engine.pass.Feed;
import howdah.engine.pass.MapStep;
import howdah.engine.pass.Schedule;
import howdah.engine.pass.Stage;
import howdah.engine.pass.Task;
import howdah.engine.row.RowSink;
import howdah.engine.shuffle.RowIndex;
import howdah.engine.shuffle.Shuffle;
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
  private final Workspace workspace;
  private final Assignment assignment;
  private final int threads;
  private final Map<Integer, LocalTable> localTables = new HashMap<>();

  /** The map work on one split of a stored table, or on one piece of a local table. */
  private interface Mapping {
    void run(Task task, Shuffle shuffle) throws IOException;
  }

  public PlanRunner(Workspace workspace) {
    this.workspace = workspace;
    assignment = workspace.assignment;
    threads = assignment.parallelism().threads();
  }

  public void run() throws IOException, InterruptedException {
    if (assignment.isMapOnly()) {
      workspace.holdStoredTables(assignment.stage(), true);
      Mappers.run(
          workspace,
          assignment.splits(),
          threads,
          (split, task, none) -> writePart(workspace, split, shareOf(split), task));
      return;
    }
    Stage last = runAllButLast();
    try (PartWriter part = new PartWriter(workspace, 0, assignment.limits().memory)) {
      run(last, part);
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
      MapStep step =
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
    Schedule schedule =
        new Schedule(assignment.stages(), memoryByTable.size(), assignment.limits().memory);
    Map<Integer, Integer> timesRead = new HashMap<>();
    Schedule.Next next = schedule.next(memoryByTable);
    for (; next.table != schedule.result(); next = schedule.next(memoryByTable)) {
      LocalTable output = write(next.stage);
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

  private LocalTable write(Stage stage) throws IOException, InterruptedException {
    LocalTable table = new LocalTable(workspace);
    if (!stage.pass().mapOnly()) {
      try (LocalTable.Writer part = table.write(0)) {
        run(stage, part);
        part.commit();
      }
      return table;
    }
    List<Mapping> parts = new ArrayList<>();
    for (Mapping mapping : prepare(stage)) {
      int number = parts.size();
      parts.add(
          (task, none) -> {
            try (LocalTable.Writer part = table.write(number)) {
              mapping.run(task, writingTo(part));
              part.commit();
            }
          });
    }
    map(parts, threads);
    return table;
  }

  /** Writes all of the stage's rows to one place, in order. */
  private void run(Stage stage, RowSink out) throws IOException, InterruptedException {
    List<Mapping> mappings = prepare(stage);
    if (stage.pass().mapOnly()) {
      // Without a shuffle, only a single thread keeps the rows in order.
      mappings.replaceAll(mapping -> (task, none) -> mapping.run(task, writingTo(out)));
      map(mappings, 1);
      return;
    }
    try (ThreadTask task = new ThreadTask(workspace)) {
      LocalShuffle merged = new LocalShuffle(task);
      map(mappings, threads).forEach(merged::absorb);
      // Users read these counters as those of a MapReduce job over their own tables.
      if (stage.feeds().stream().anyMatch(feed -> !localTables.containsKey(feed.table()))) {
        merged.reportCounters(workspace, mappings.size());
      }
      merged.reduce(workspace, 0.5 / assignment.stages().size(), stage.reduce(task, out));
    }
  }

  private List<LocalShuffle> map(List<Mapping> mappings, int mostThreads)
      throws IOException, InterruptedException {
    List<LocalShuffle> shuffles = Mappers.run(workspace, mappings, mostThreads, Mapping::run);
    workspace.dropIndexes();
    return shuffles;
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
      } else if (feed.index() == null) {
        for (LocalTable.Piece piece : local.pieces()) {
          mappings.add(mappingOf(stage, feed, mappings.size(), piece));
        }
      } else {
        workspace.hold(feed.index(), indexOf(local, feed.indexKeys()));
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
      MapStep step = stage.map(feed, number, task, shuffle);
      piece.read(step, task);
      step.finish();
    };
  }

  private RowIndex indexOf(LocalTable table, int keys) throws IOException {
    RowIndex index = new RowIndex(keys, table.bytes());
    try (ThreadTask task = new ThreadTask(workspace)) {
      for (LocalTable.Piece piece : table.pieces()) {
        piece.read(index::add, task);
      }
    }
    return index;
  }

  private static Shuffle writingTo(RowSink out) {
    return (row, none) -> out.write(row);
  }

  private double shareOf(NumberedSplit split) {
    long total = assignment.inputBytes();
    return (double) split.rows().length() / (double) Math.max(1, total);
  }
}
