package howdah.task.yarn;

import howdah.task.Assignment;
import howdah.task.PartWriter;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/**
 * Sets the output folder up and clears it of temporary files. {@link PartWriter} writes in it. The
 * committer is always Hadoop's plain one, whichever the site has chosen.
 */
public final class PartOutputFormat extends OutputFormat<NullWritable, NullWritable> {
  @Override
  public void checkOutputSpecs(JobContext context) {}

  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext context) throws IOException {
    Assignment assignment = HadoopJob.assignmentOf(context.getConfiguration());
    return new FileOutputCommitter(assignment.folder(), context) {
      /** The application's master runs this before any task. */
      @Override
      public void setupJob(JobContext job) throws IOException {
        super.setupJob(job);
        if (Bounds.areNeeded(assignment)) {
          Bounds.write(HadoopJob.wholeAssignmentOf(job.getConfiguration()), job.getConfiguration());
        }
      }
    };
  }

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
