package howdah.mapreduce.task;

import howdah.mapreduce.pass.Count;
import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.row.RowSink;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Writes a task's part file, in the folder that Hadoop commits if the task succeeds. */
final class PartWriter implements RowSink, Closeable {
  private static final int BUFFER = 128 << 10;

  private final OutputStream out;
  private final HadoopTask task;
  private final int maxRowBytes;

  PartWriter(
      TaskInputOutputContext<?, ?, ?, ?> context, int number, HadoopTask task, int maxRowBytes)
      throws IOException, InterruptedException {
    Path file = new Path(FileOutputFormat.getWorkOutputPath(context), Assignment.partName(number));
    out =
        new BufferedOutputStream(
            file.getFileSystem(context.getConfiguration()).create(file, false), BUFFER);
    this.task = task;
    this.maxRowBytes = maxRowBytes;
  }

  @Override
  public void write(Bytes row) throws IOException {
    if (row.length() > maxRowBytes) {
      throw new RowTooLongException(row.length(), maxRowBytes);
    }
    out.write(row.array(), 0, row.length());
    task.count(Count.WRITTEN);
    task.add(Count.WRITTEN_BYTES, row.length());
  }

  /** Writes only the first rows. */
  RowSink limitedTo(long limit) {
    return new RowSink() {
      private long rows;

      @Override
      public void write(Bytes row) throws IOException {
        if (rows++ < limit) {
          PartWriter.this.write(row);
        }
      }
    };
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
