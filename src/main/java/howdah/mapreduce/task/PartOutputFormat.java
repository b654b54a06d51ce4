package howdah.mapreduce.task;

import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * Sets the output folder up and marks it when the job succeeds. {@link PartWriter} writes in it.
 */
public final class PartOutputFormat extends FileOutputFormat<NullWritable, NullWritable> {
  @Override
  public RecordWriter<NullWritable, NullWritable> getRecordWriter(TaskAttemptContext context) {
    return new RecordWriter<NullWritable, NullWritable>() {
      @Override
      public void write(NullWritable key, NullWritable value) {
        throw new UnsupportedOperationException("Rows go to the PartWriter");
      }

      @Override
      public void close(TaskAttemptContext closing) {}
    };
  }
}
