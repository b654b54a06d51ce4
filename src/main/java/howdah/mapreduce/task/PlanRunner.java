package howdah.mapreduce.task;

import howdah.mapreduce.pass.MapStep;
import howdah.mapreduce.pass.Pass;
import howdah.mapreduce.pass.SplitOrigin;
import howdah.mapreduce.pass.Stage;
import howdah.mapreduce.pass.Task;
import howdah.mapreduce.row.Row;
import howdah.mapreduce.row.RowSink;
import howdah.mapreduce.shuffle.Shuffle;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.mapreduce.TaskCounter;

/**
 * Runs all of an assignment's stages in this process, without Hadoop's shuffle. Threads share the
 * splits of the stored tables. A stage's rows go straight to the map steps of the stages that read
 * them, so only the last stage writes a table.
 */
public final class PlanRunner {
  private final Workspace workspace;
  private final Assignment assignment;
  private final int threads;

  /** Work on one split, in a thread that has a task and a shuffle of its own. */
  private interface SplitWork {
    void run(Split split, Task task, LocalShuffle shuffle) throws IOException;
  }

  public PlanRunner(Workspace workspace, int threads) {
    this.workspace = workspace;
    this.threads = threads;
    assignment = workspace.assignment;
  }

  public void run() throws IOException, InterruptedException {
    if (assignment.isMapOnly()) {
      forEach(
          assignment.splits(),
          threads,
          (split, task, none) -> writePart(workspace, split, shareOf(split), task));
      return;
    }
    try (ThreadTask task = new ThreadTask(workspace);
        PartWriter part = new PartWriter(workspace, 0)) {
      // A stage needs those that read its rows, so they are set up from the last to the first.
      Deque<RunningStage> stages = new ArrayDeque<>();
      for (int i = assignment.stages().size() - 1; i >= 0; i--) {
        RowSink out = stages.isEmpty() ? part : pipe(assignment.tables().size() + i, stages);
        stages.addFirst(new RunningStage(assignment.stages().get(i), task, out));
      }
      while (!stages.isEmpty()) {
        stages.removeFirst().finish();
      }
      part.commit(TaskCounter.REDUCE_OUTPUT_RECORDS);
    }
  }

  /** Runs a map-only assignment's pass over one split, into that split's part file. */
  public static void writePart(Workspace workspace, Split split, double fraction, Task task)
      throws IOException {
    try (PartWriter part = new PartWriter(workspace, split.number())) {
      SplitOrigin origin = new SplitOrigin(split.table(), split.number());
      MapStep step = workspace.assignment.pass().map(origin, task, (row, none) -> part.write(row));
      SplitReader.feed(workspace, split, fraction, step);
      part.commit(TaskCounter.MAP_OUTPUT_RECORDS);
    }
  }

  private double shareOf(Split split) {
    long total = assignment.inputBytes();
    return (double) split.portion().length() / (double) Math.max(1, total);
  }

  /** Where the rows of a table go that is never stored: into every stage that reads it. */
  private static RowSink pipe(int table, Collection<RunningStage> later) {
    List<MapStep> readers = new ArrayList<>();
    later.forEach(stage -> readers.addAll(stage.stepsReading(table)));
    Row row = new Row();
    return bytes -> {
      row.parse(bytes);
      for (MapStep reader : readers) {
        reader.accept(row);
      }
    };
  }

  /** Returns the threads' shuffles. The first failure is thrown without waiting for the others. */
  private List<LocalShuffle> forEach(List<Split> splits, int mostThreads, SplitWork work)
      throws IOException, InterruptedException {
    Queue<Split> remaining = new ConcurrentLinkedQueue<>(splits);
    int count = Math.min(mostThreads, splits.size());
    ExecutorService pool = Executors.newCachedThreadPool();
    try {
      CompletionService<LocalShuffle> finished = new ExecutorCompletionService<>(pool);
      for (int i = 0; i < count; i++) {
        Future<?> unused = finished.submit(() -> workThrough(remaining, work));
      }
      List<LocalShuffle> shuffles = new ArrayList<>();
      while (shuffles.size() < count) {
        shuffles.add(finished.take().get());
      }
      return shuffles;
    } catch (ExecutionException e) {
      throw new IOException("A map step failed", e.getCause());
    } finally {
      pool.shutdownNow();
    }
  }

  private LocalShuffle workThrough(Queue<Split> splits, SplitWork work) throws IOException {
    try (ThreadTask task = new ThreadTask(workspace)) {
      LocalShuffle shuffle = new LocalShuffle(task);
      for (Split split = splits.poll(); split != null; split = splits.poll()) {
        work.run(split, task, shuffle);
      }
      shuffle.finishSending();
      return shuffle;
    }
  }

  /** A stage from when it can be sent rows until it has written its own. */
  private final class RunningStage {
    private final Stage stage;
    private final Pass pass;
    private final Task task;
    private final RowSink out;
    private final LocalShuffle received;
    private final List<MapStep> pipedSteps = new ArrayList<>();

    RunningStage(Stage stage, Task task, RowSink out) {
      this.stage = stage;
      this.task = task;
      pass = stage.pass();
      this.out = out.limitedTo(pass.limit());
      received = new LocalShuffle(task);
    }

    List<MapStep> stepsReading(int table) {
      List<MapStep> steps = new ArrayList<>();
      for (int input = 0; input < stage.inputs().size(); input++) {
        if (stage.inputs().get(input) == table) {
          steps.add(map(new SplitOrigin(input, 0), task, received));
        }
      }
      pipedSteps.addAll(steps);
      return steps;
    }

    private MapStep map(SplitOrigin origin, Task mapper, Shuffle shuffle) {
      return pass.map(origin, mapper, pass.mapOnly() ? (row, none) -> out.write(row) : shuffle);
    }

    /** Call it once every earlier stage has finished. */
    void finish() throws IOException, InterruptedException {
      for (MapStep step : pipedSteps) {
        step.finish();
      }
      List<Split> splits = assignment.splits();
      splits.removeIf(split -> !stage.inputs().contains(split.table()));
      // Without a shuffle, only a single thread keeps the rows in order.
      forEach(splits, pass.mapOnly() ? 1 : threads, this::mapSplit).forEach(received::absorb);
      if (!splits.isEmpty()) {
        received.reportCounters(workspace, splits.size());
      }
      if (!pass.mapOnly()) {
        received.reduce(workspace, 0.5 / assignment.stages().size(), pass.reduce(task, out));
      }
    }

    private void mapSplit(Split split, Task mapper, Shuffle shuffle) throws IOException {
      SplitOrigin origin = new SplitOrigin(stage.inputs().indexOf(split.table()), split.number());
      SplitReader.feed(workspace, split, shareOf(split) / 2, map(origin, mapper, shuffle));
    }
  }
}
