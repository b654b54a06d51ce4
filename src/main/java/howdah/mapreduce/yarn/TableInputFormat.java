package howdah.mapreduce.yarn;

import howdah.mapreduce.task.Assignment;
import howdah.mapreduce.task.Portion;
import howdah.mapreduce.task.Range;
import howdah.mapreduce.task.Split;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileSystem;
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
    List<InputSplit> numbered = new ArrayList<>();
    if (assignment.isOneProcess()) {
      numbered.add(new Numbered());
      return numbered;
    }
    for (Split split : assignment.splits()) {
      Portion portion = split.portion();
      numbered.add(new Numbered(split.number(), portion.length(), hosts(portion, configuration)));
    }
    return numbered;
  }

  /** Where the portion's first block is. If its file is gone, the task will say so. */
  private static String[] hosts(Portion portion, Configuration configuration) throws IOException {
    Range first = portion.start().orElse(null);
    if (first == null) {
      return new String[0];
    }
    try {
      FileSystem files = first.file().getFileSystem(configuration);
      BlockLocation[] blocks = files.getFileBlockLocations(first.file(), first.start(), 1);
      return blocks.length == 0 ? new String[0] : blocks[0].getHosts();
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
