package howdah.mapreduce.yarn;

import howdah.mapreduce.task.Assignment;
import java.util.Base64;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** Carries an {@link Assignment} in the configuration of a MapReduce job. */
public final class HadoopJob {
  private static final String KEY = "howdah.assignment";

  private HadoopJob() {}

  /** Sets a job up to carry the assignment out. One process is a job of a single mapper. */
  public static void configure(Job job, Assignment assignment) {
    // As one Base64 value, users' text meets neither XML nor the expansion of ${...}.
    job.getConfiguration()
        .set(KEY, Base64.getEncoder().encodeToString(Assignment.serialize(assignment)));
    job.setInputFormatClass(TableInputFormat.class);
    job.setMapperClass(PassMapper.class);
    job.setMapOutputKeyClass(BytesWritable.class);
    job.setMapOutputValueClass(BytesWritable.class);
    job.setPartitionerClass(RangePartitioner.class);
    job.setReducerClass(PassReducer.class);
    job.setNumReduceTasks(
        assignment.isOneProcess() || assignment.isMapOnly() ? 0 : assignment.parts());
    job.setOutputFormatClass(PartOutputFormat.class);
  }

  static Assignment assignmentOf(Configuration configuration) {
    return Assignment.deserialize(
        Base64.getDecoder().decode(configuration.getRaw(KEY)), Assignment.class);
  }

  /** A file among the job's temporary ones, which Hadoop deletes when the job ends. */
  static Path temporary(Path folder, String name) {
    return new Path(folder, FileOutputCommitter.PENDING_DIR_NAME + "/" + name);
  }
}
