package howdah.mapreduce.task;

import static java.util.Objects.requireNonNull;

import howdah.mapreduce.pass.MapStep;
import howdah.mapreduce.row.Row;
import howdah.mapreduce.row.RowReader;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Reads a split's ranges in turn, a batch of rows for each of Hadoop's records. */
final class SplitReader extends RecordReader<NullWritable, SplitReader> {
  private static final int BATCH_ROWS = 4096;

  private final Split split;
  private final long length;
  private final Configuration configuration;
  private int ranges;
  private long finishedBytes;
  private @Nullable RowReader reader;

  SplitReader(Split split, Configuration configuration) {
    this.split = split;
    this.configuration = configuration;
    length = split.length();
  }

  @Override
  public void initialize(InputSplit ignored, TaskAttemptContext context) {}

  @Override
  public boolean nextKeyValue() throws IOException {
    if (reader == null && ranges < split.ranges.size()) {
      reader = split.ranges.get(ranges).open(configuration);
    }
    return reader != null;
  }

  /** Gives the step the next batch, and returns how many rows that was. */
  int feed(MapStep step) throws IOException {
    RowReader rows = requireNonNull(reader);
    for (int count = 0; count < BATCH_ROWS; count++) {
      Row row = rows.next();
      if (row == null) {
        close();
        finishedBytes += split.ranges.get(ranges++).length();
        return count;
      }
      step.accept(row);
    }
    return BATCH_ROWS;
  }

  @Override
  public NullWritable getCurrentKey() {
    return NullWritable.get();
  }

  @Override
  public SplitReader getCurrentValue() {
    return this;
  }

  @Override
  public float getProgress() {
    long current =
        reader == null ? 0 : Math.max(0, reader.position() - split.ranges.get(ranges).start());
    return Math.min(1, (float) (finishedBytes + current) / (float) Math.max(1, length));
  }

  @Override
  public void close() throws IOException {
    if (reader != null) {
      reader.close();
      reader = null;
    }
  }
}
