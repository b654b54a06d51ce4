package howdah.task.yarn;

import howdah.engine.pass.ReduceStep;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Packing;
import howdah.task.PartWriter;
import howdah.task.ThreadTask;
import howdah.task.Workspace;
import jakarta.ws.rs.core.Context;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;

/** Runs a pass's reduce step over one share of the keys. */
public final class PassReducer
    extends Reducer<LongWritable, BytesWritable, NullWritable, NullWritable> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    // Hadoop measures a reducer's progress itself.
    Container.run(context, progress -> {}, workspace -> reduce(context, workspace));
  }

  private void reduce(Context context, Workspace workspace)
      throws IOException, InterruptedException {

    try (ThreadTask task = new ThreadTask(workspace);
        PartWriter part =
            new PartWriter(
                workspace, context.getTaskAttemptID().getTaskID().getId(), task.memory())) {
      ReduceStep step = workspace.assignment().stage().reduce(task, part);
      while (context.nextKeyValue()) {
        Batch batch = Packing.unpack(context.getCurrentValue().copyBytes());
        workspace.count(TaskCounter.REDUCE_INPUT_RECORDS, batch.size - 1L);
        step.accept(HadoopShuffle.streamIn(context.getCurrentKey().get()), batch);
      }
      step.finish();
      part.commit(TaskCounter.REDUCE_OUTPUT_RECORDS);
    }
  }
}
