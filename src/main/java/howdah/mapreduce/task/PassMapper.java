package howdah.mapreduce.task;

import howdah.mapreduce.pass.Count;
import howdah.mapreduce.pass.MapStep;
import howdah.mapreduce.pass.SplitOrigin;
import howdah.mapreduce.shuffle.Shuffle;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskCounter;

/** Runs a pass's map step over one split. */
public final class PassMapper
    extends Mapper<NullWritable, SplitReader, BytesWritable, BytesWritable> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Assignment assignment = Assignment.of(context.getConfiguration());
    int split = ((TableInputFormat.Numbered) context.getInputSplit()).number;
    SplitOrigin source = new SplitOrigin(assignment.splits.get(split).input, split);
    HadoopTask task = new HadoopTask(context, assignment.memory);
    if (assignment.pass.mapOnly()) {
      try (PartWriter part = new PartWriter(context, split, task, assignment.maxRowBytes)) {
        map(
            context,
            source,
            task,
            assignment.pass.map(source, task, (row, none) -> part.write(row)));
        part.commit(TaskCounter.MAP_OUTPUT_RECORDS);
      }
    } else {
      map(context, source, task, assignment.pass.map(source, task, shuffleOf(context)));
    }
    task.report();
  }

  private void map(Context context, SplitOrigin source, HadoopTask task, MapStep step)
      throws IOException, InterruptedException {
    while (context.nextKeyValue()) {
      int rows = context.getCurrentValue().feed(step);
      task.add(source.input() == 0 ? Count.READ : Count.READ_WITH, rows);
      // Hadoop has counted the whole batch as one record.
      context.getCounter(TaskCounter.MAP_INPUT_RECORDS).increment(rows - 1L);
    }
    step.finish();
  }

  private Shuffle shuffleOf(Context context) {
    BytesWritable keyOut = new BytesWritable();
    BytesWritable valueOut = new BytesWritable();
    return (key, value) -> {
      keyOut.set(key.array(), 0, key.length());
      valueOut.set(value.array(), 0, value.length());
      try {
        context.write(keyOut, valueOut);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IOException(e);
      }
    };
  }
}
