package howdah.task.yarn;

import howdah.engine.pass.Feed;
import howdah.engine.pass.Stage;
import howdah.task.Assignment;
import howdah.task.ByteRange;
import howdah.task.NumberedSplit;
import howdah.task.Split;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.security.AccessControlException;

/**
 * Gives Hadoop the assignment's splits. A mapper reads its split itself, because Hadoop's
 * bookkeeping for a record costs more than Howdah's work on a row.
 */
public final class TableInputFormat extends InputFormat<NullWritable, TableInputFormat.Progress> {
  @Override
  public List<InputSplit> getSplits(JobContext context) throws IOException {
    Configuration configuration = context.getConfiguration();
    Assignment assignment = HadoopJob.assignmentOf(configuration);
    List<InputSplit> splits = new ArrayList<>();
    if (assignment.isOneProcess()) {
      splits.add(new WritableSplit());
      return splits;
    }
    for (NumberedSplit split : HadoopJob.wholeAssignmentOf(configuration).splits()) {
      splits.add(new WritableSplit(split, hosts(split.rows(), configuration)));
    }
    return splits;
  }

  /** The hosts with most of {@link Split#location}. A missing file is left for the task. */
  private static String[] hosts(Split split, Configuration configuration) throws IOException {
    ByteRange location = split.location().orElse(null);
    if (location == null) {
      return new String[0];
    }
    try {
      FileSystem files = location.file().getFileSystem(configuration);
      Map<String, Long> bytesOn = new TreeMap<>();
      long end = location.start() + location.length();
      for (BlockLocation block :
          files.getFileBlockLocations(location.file(), location.start(), location.length())) {
        long shared =
            Math.min(end, block.getOffset() + block.getLength())
                - Math.max(location.start(), block.getOffset());
        for (String host : block.getHosts()) {
          bytesOn.merge(host, shared, Long::sum);
        }
      }
      // Hadoop takes any of the hosts to be as good as the others.
      long most = bytesOn.values().stream().mapToLong(Long::longValue).max().orElse(0);
      return bytesOn.entrySet().stream()
          .filter(host -> host.getValue() >= most * 3 / 4)
          .map(Map.Entry::getKey)
          .toArray(String[]::new);
    } catch (FileNotFoundException | AccessControlException e) {
      return new String[0];
    }
  }

  @Override
  public RecordReader<NullWritable, Progress> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new Progress();
  }

  /** A reader of no records, through which a mapper tells Hadoop how far it has come. */
  public static final class Progress extends RecordReader<NullWritable, Progress> {
    volatile float fraction;

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context) {}

    @Override
    public boolean nextKeyValue() {
      return false;
    }

    @Override
    public NullWritable getCurrentKey() {
      return NullWritable.get();
    }

    @Override
    public Progress getCurrentValue() {
      return this;
    }

    @Override
    public float getProgress() {
      return fraction;
    }

    @Override
    public void close() {}
  }

  /** One of the assignment's splits. Hadoop gives a mapper only its own. */
  public static final class WritableSplit extends InputSplit implements Writable {
    private int number;
    private int table;
    private long length;
    private final BytesWritable serialized;
    private final String[] hosts;

    public WritableSplit() {
      serialized = new BytesWritable();
      hosts = new String[0];
    }

    WritableSplit(NumberedSplit split, String[] hosts) {
      number = split.number();
      table = split.table();
      length = split.rows().length();
      serialized = new BytesWritable(SerializationUtils.serialize(split.rows()));
      this.hosts = hosts;
    }

    NumberedSplit in(Stage stage) {
      Feed feed =
          stage.feeds().stream()
              .filter(each -> each.table() == table)
              .findFirst()
              .orElseThrow(IllegalStateException::new);
      return new NumberedSplit(
          feed, number, SerializationUtils.deserialize(serialized.copyBytes()));
    }

    @Override
    public long getLength() {
      return length;
    }

    @Override
    public String[] getLocations() {
      return hosts.clone();
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(number);
      out.writeInt(table);
      out.writeLong(length);
      serialized.write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      number = in.readInt();
      table = in.readInt();
      length = in.readLong();
      serialized.readFields(in);
    }
  }
}
