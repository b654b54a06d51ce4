package howdah.task.yarn;

import howdah.task.Assignment;
import howdah.task.ByteRange;
import howdah.task.DurableFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Base64;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** Carries an {@link Assignment} in the configuration of a MapReduce job. */
public final class HadoopJob {
  private static final String KEY = "howdah.assignment";
  private static final String FILE = "howdah.assignment.file";

  private HadoopJob() {}

  /**
   * Sets a job up to run the assignment. One process is a job of a single mapper. With many tasks,
   * the splits are only in {@code file}, since every task gets the whole configuration.
   */
  public static void configure(Job job, Assignment assignment, Path file) throws IOException {
    Configuration configuration = job.getConfiguration();
    if (!assignment.isOneProcess()) {
      store(assignment, file, configuration);
      configuration.set(FILE, file.toString());
    }
    // As one Base64 value, users' text meets neither XML nor the expansion of ${...}.
    byte[] forTasks =
        SerializationUtils.serialize(
            assignment.isOneProcess() ? assignment : assignment.withoutSplits());
    configuration.set(KEY, Base64.getEncoder().encodeToString(forTasks));
    // It may hold a small result's rows, and the master's and the history server's pages show the
    // configuration.
    configuration.setStrings(
        MRJobConfig.MR_JOB_REDACTED_PROPERTIES,
        ArrayUtils.add(
            configuration.getTrimmedStrings(MRJobConfig.MR_JOB_REDACTED_PROPERTIES), KEY));
    job.setInputFormatClass(TableInputFormat.class);
    job.setMapperClass(PassMapper.class);
    job.setMapOutputKeyClass(LongWritable.class);
    job.setMapOutputValueClass(BytesWritable.class);
    job.setPartitionerClass(ReducerPartitioner.class);
    job.setReducerClass(PassReducer.class);
    job.setNumReduceTasks(
        assignment.isOneProcess() || assignment.isMapOnly() ? 0 : assignment.parts());
    job.setOutputFormatClass(PartOutputFormat.class);
  }

  static Assignment assignmentOf(Configuration configuration) {
    return SerializationUtils.deserialize(Base64.getDecoder().decode(configuration.getRaw(KEY)));
  }

  /** The assignment with its splits, which the configuration's copy lacks. */
  static Assignment wholeAssignmentOf(Configuration configuration) throws IOException {
    return load(Assignment.class, new Path(configuration.getRaw(FILE)), configuration);
  }

  static void store(Serializable value, Path file, Configuration configuration) throws IOException {
    try (OutputStream out = DurableFiles.create(file.getFileSystem(configuration), file)) {
      out.write(SerializationUtils.serialize(value));
    }
  }

  static <T> T load(Class<T> type, Path file, Configuration configuration) throws IOException {
    FileSystem files = file.getFileSystem(configuration);
    ByteRange whole = new ByteRange(file.toString(), 0, files.getFileStatus(file).getLen());
    return type.cast(SerializationUtils.deserialize(whole.bytes(files)));
  }

  /** A file among the job's temporary ones, which Hadoop deletes when the job ends. */
  static Path temporary(Path folder, String name) {
    return new Path(folder, FileOutputCommitter.PENDING_DIR_NAME + "/" + name);
  }
}
