package howdah.mapreduce.task;

import howdah.mapreduce.pass.Count;
import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.row.RowFormat;
import howdah.mapreduce.row.RowSink;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * Writes a task's part file under a name of its own, and renames it into place when it is whole.
 *
 * <p>Every run of a task writes the same rows, so the first to finish may win without asking the
 * master. Asking, as Hadoop's committer does, mostly costs a task a second's sleep.
 */
final class PartWriter implements RowSink, Closeable {
  private final TaskAttemptContext context;
  private final FileSystem files;
  private final Path draft;
  private final Path part;
  private final OutputStream out;
  private final HadoopTask task;
  private final int maxRowBytes;
  private long rows;

  PartWriter(TaskAttemptContext context, int number, HadoopTask task, int maxRowBytes)
      throws IOException {
    this.context = context;
    this.task = task;
    this.maxRowBytes = maxRowBytes;
    Path folder = FileOutputFormat.getOutputPath(context);
    files = folder.getFileSystem(context.getConfiguration());
    draft = new Path(folder, "_temporary/" + context.getTaskAttemptID());
    part = new Path(folder, Assignment.partName(number));
    out = DurableFiles.create(files, draft);
  }

  @Override
  public void write(Bytes row) throws IOException {
    if (row.length() > maxRowBytes) {
      throw new RowTooLongException(row.length(), maxRowBytes);
    }
    out.write(row.array(), 0, row.length());
    rows++;
    task.count(Count.WRITTEN);
    task.add(Count.WRITTEN_BYTES, row.length());
    if (row.length() > RowFormat.LONG_ROW) {
      task.count(Count.WRITTEN_LONG_ROWS);
    }
  }

  /** Writes only the first rows. */
  RowSink limitedTo(long limit) {
    return row -> {
      if (rows < limit) {
        write(row);
      }
    };
  }

  /** Also tells Hadoop's own counter of the rows, which it has not seen pass. */
  void commit(TaskCounter outputRecords) throws IOException {
    out.close();
    if (!files.rename(draft, part) && !files.exists(part)) {
      throw new IOException("Could not rename " + draft + " to " + part);
    }
    context.getCounter(outputRecords).increment(rows);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
