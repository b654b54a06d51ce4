package howdah.mapreduce.task;

import howdah.mapreduce.pass.Pass;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/** All that the tasks of one MapReduce job are told. */
public final class Assignment implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String KEY = "howdah.assignment";

  final Pass pass;

  /** The plan's next pass, if the only reducer runs that too. */
  final @Nullable Pass sort;

  final List<Split> splits;

  /** The first key of each reducer after the first. */
  final List<byte[]> bounds;

  final long memory;
  final int maxRowBytes;

  public Assignment(
      Pass pass,
      @Nullable Pass sort,
      List<Split> splits,
      List<byte[]> bounds,
      long memory,
      int maxRowBytes) {
    this.pass = pass;
    this.sort = sort;
    this.splits = new ArrayList<>(splits);
    this.bounds = new ArrayList<>(bounds);
    this.memory = memory;
    this.maxRowBytes = maxRowBytes;
  }

  /** How many part files the job writes; see {@link #partName}. */
  public int parts() {
    return pass.mapOnly() ? splits.size() : bounds.size() + 1;
  }

  /** Parts are numbered in the order of their rows, which Hadoop's task numbers are not. */
  public static String partName(int number) {
    return String.format(Locale.ROOT, "part-%05d", number);
  }

  /** Sets a job up to carry this out. */
  public void configure(Job job, Path output) {
    // As one Base64 value, so that users' text meets neither XML nor ${...} expansion.
    job.getConfiguration().set(KEY, Base64.getEncoder().encodeToString(serialize(this)));
    job.getConfiguration().setBoolean(FileOutputCommitter.SUCCESSFUL_JOB_OUTPUT_DIR_MARKER, true);
    job.setInputFormatClass(TableInputFormat.class);
    job.setMapperClass(PassMapper.class);
    job.setMapOutputKeyClass(BytesWritable.class);
    job.setMapOutputValueClass(BytesWritable.class);
    job.setPartitionerClass(RangePartitioner.class);
    job.setReducerClass(PassReducer.class);
    job.setNumReduceTasks(pass.mapOnly() ? 0 : parts());
    job.setOutputFormatClass(PartOutputFormat.class);
    job.getConfiguration().set(FileOutputFormat.OUTDIR, output.toString());
  }

  public static byte[] serialize(Serializable value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static Assignment of(Configuration configuration) {
    byte[] bytes = Base64.getDecoder().decode(configuration.getRaw(KEY));
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return (Assignment) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("The job's assignment does not fit its jar", e);
    }
  }
}
