package howdah.mapreduce.task;

import howdah.mapreduce.pass.MapStep;
import howdah.mapreduce.pass.Pass;
import howdah.mapreduce.pass.ReduceStep;
import howdah.mapreduce.pass.SplitOrigin;
import howdah.mapreduce.row.Row;
import howdah.mapreduce.shuffle.Sorter;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;

/** Runs a pass's reduce step over one range of keys, and the sort after it if it was given one. */
public final class PassReducer
    extends Reducer<BytesWritable, BytesWritable, NullWritable, NullWritable> {
  private static final byte[] NO_VALUE = {};

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Assignment assignment = Assignment.of(context.getConfiguration());
    HadoopTask task = new HadoopTask(context, assignment.memory);
    int number = context.getTaskAttemptID().getTaskID().getId();
    try (PartWriter part = new PartWriter(context, number, task, assignment.maxRowBytes)) {
      Pass sort = assignment.sort;
      if (sort == null) {
        reduce(context, assignment.pass.reduce(task, part.limitedTo(assignment.pass.limit())));
      } else {
        Sorter sorter = new Sorter(task);
        MapStep keys = sort.map(new SplitOrigin(0, 0), task, (key, none) -> sorter.add(key));
        Row row = new Row();
        reduce(context, assignment.pass.reduce(task, unsorted -> keys.accept(row.parse(unsorted))));
        keys.finish();
        ReduceStep rows = sort.reduce(task, part.limitedTo(sort.limit()));
        sorter.drain(key -> rows.accept(key, key.length, NO_VALUE, 0));
        rows.finish();
      }
      part.commit(TaskCounter.REDUCE_OUTPUT_RECORDS);
    }
    task.report();
  }

  private void reduce(Context context, ReduceStep step) throws IOException, InterruptedException {
    while (context.nextKeyValue()) {
      BytesWritable key = context.getCurrentKey();
      BytesWritable value = context.getCurrentValue();
      step.accept(key.getBytes(), key.getLength(), value.getBytes(), value.getLength());
    }
    step.finish();
  }
}
