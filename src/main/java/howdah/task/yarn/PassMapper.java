package howdah.task.yarn;

import howdah.engine.pass.Stage;
import howdah.task.Assignment;
import howdah.task.NumberedSplit;
import howdah.task.PlanRunner;
import howdah.task.SplitReader;
import howdah.task.ThreadTask;
import howdah.task.Workspace;
import jakarta.ws.rs.core.Context;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskCounter;

/** Runs a pass's map step over one split or, for an assignment of one process, all its stages. */
public final class PassMapper
    extends Mapper<NullWritable, TableInputFormat.Progress, LongWritable, BytesWritable> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Container.run(
        context, progress -> report(context, progress), workspace -> map(context, workspace));
  }

  private void map(Context context, Workspace workspace) throws IOException, InterruptedException {
    Assignment assignment = workspace.assignment();
    if (assignment.isOneProcess()) {
      new PlanRunner(workspace).run();
      return;
    }
    Stage stage = assignment.stage();
    NumberedSplit split = ((TableInputFormat.WritableSplit) context.getInputSplit()).in(stage);
    workspace.holdStoredTables(stage, split.number() == 0);
    try (ThreadTask task = new ThreadTask(workspace)) {
      if (assignment.isMapOnly()) {
        PlanRunner.writePart(workspace, split, 1, task);
      } else {
        HadoopShuffle shuffle =
            new HadoopShuffle(
                assignment.parts(),
                Bounds.reducersOf(assignment, context.getConfiguration()),
                task,
                recordsOf(context));
        SplitReader.feed(
            workspace, split, 1, stage.map(split.feed(), split.number(), task, shuffle));
        shuffle.flush();
      }
    }
  }

  /** Hadoop takes a mapper's progress from its record reader, each time a record is asked for. */
  private void report(Context context, float progress) {
    try {
      context.getCurrentValue().fraction = progress;
      context.nextKeyValue();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("The record reader reads nothing, so it cannot fail", e);
    }
  }

  private HadoopShuffle.Records recordsOf(Context context) {
    return (key, packed, rows) -> {
      // Users read this counter as rows, and Hadoop adds one for the record.
      context.getCounter(TaskCounter.MAP_OUTPUT_RECORDS).increment(rows - 1L);
      try {
        context.write(new LongWritable(key), new BytesWritable(packed.array(), packed.length()));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IOException(e);
      }
    };
  }
}
