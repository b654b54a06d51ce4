package howdah.mapreduce.task;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Gives Hadoop the assignment's splits. A mapper is handed the open reader and takes a batch of
 * rows from it for each record, because Hadoop's bookkeeping for a record costs more than Howdah's
 * work on a row.
 */
public final class TableInputFormat extends InputFormat<NullWritable, SplitReader> {
  @Override
  public List<InputSplit> getSplits(JobContext context) throws IOException {
    Configuration configuration = context.getConfiguration();
    List<Split> splits = Assignment.of(configuration).splits;
    List<InputSplit> numbered = new ArrayList<>();
    for (Split split : splits) {
      String[] hosts = splits.size() > 1 ? hosts(split, configuration) : new String[0];
      numbered.add(new Numbered(numbered.size(), split.length(), hosts));
    }
    return numbered;
  }

  /** Where the split's first block is. */
  private static String[] hosts(Split split, Configuration configuration) throws IOException {
    if (split.ranges.isEmpty()) {
      return new String[0];
    }
    Range first = split.ranges.get(0);
    BlockLocation[] blocks =
        first
            .file()
            .getFileSystem(configuration)
            .getFileBlockLocations(first.file(), first.start(), 1);
    return blocks.length == 0 ? new String[0] : blocks[0].getHosts();
  }

  @Override
  public RecordReader<NullWritable, SplitReader> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    Configuration configuration = context.getConfiguration();
    return new SplitReader(
        Assignment.of(configuration).splits.get(((Numbered) split).number), configuration);
  }

  /** Refers to a split of the assignment. */
  public static final class Numbered extends InputSplit implements Writable {
    int number;
    private long length;
    private final String[] hosts;

    public Numbered() {
      this(0, 0, new String[0]);
    }

    Numbered(int number, long length, String[] hosts) {
      this.number = number;
      this.length = length;
      this.hosts = hosts;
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
      out.writeLong(length);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      number = in.readInt();
      length = in.readLong();
    }
  }
}
