package howdah.mapreduce.task;

import howdah.mapreduce.pass.Count;
import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.row.Row;
import howdah.mapreduce.row.RowChecksum;
import howdah.mapreduce.row.RowFormat;
import howdah.mapreduce.row.RowReader;
import howdah.mapreduce.row.RowSink;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskCounter;

/**
 * Writes a task's part file under a name of its own, and renames it into place when it is whole.
 *
 * <p>Every run of a task writes the same rows, so the first to finish may win without asking the
 * master. Asking, as Hadoop's committer does, mostly costs a task a second's sleep.
 */
public final class PartWriter implements RowSink, Closeable {
  private final Workspace workspace;
  private final FileSystem files;
  private final Path draft;
  private final Path part;
  private final OutputStream out;
  private final RowChecksum checksum = new RowChecksum();
  private long rows;
  private long longRows;
  private long longestRow;
  private long bytes;
  private boolean renamed;

  public PartWriter(Workspace workspace, int number) throws IOException {
    this.workspace = workspace;
    part = new Path(workspace.assignment.folder(), Assignment.partName(number));
    files = part.getFileSystem(workspace.host.configuration());
    draft = workspace.host.draftOf(part);
    out = DurableFiles.create(files, draft);
  }

  @Override
  public void write(Bytes row) throws IOException {
    int longest = workspace.assignment.limits().rowBytes;
    if (row.length() > longest) {
      throw new RowTooLongException(row.length(), longest);
    }
    workspace.written(row.length());
    out.write(row.array(), 0, row.length());
    checksum.add(row.array(), 0, row.length(), bytes);
    rows++;
    longRows += row.length() > RowFormat.LONG_ROW ? 1 : 0;
    longestRow = Math.max(longestRow, row.length());
    bytes += row.length();
  }

  /** The counter is the one of Hadoop's under which these rows belong. */
  public void commit(TaskCounter outputRecords) throws IOException {
    out.close();
    renamed = files.rename(draft, part);
    workspace.count(outputRecords, rows);
    workspace.count(Count.GROUP, Count.WRITTEN.name(), rows);
    workspace.count(Count.GROUP, Count.WRITTEN_BYTES.name(), bytes);
    workspace.count(Count.GROUP, Count.WRITTEN_LONG_ROWS.name(), longRows);
    workspace.count(Count.INTERNAL, Count.LONGEST_ROWS, longestRow);
    workspace.count(
        Count.INTERNAL, Count.WRITTEN.name(), renamed ? checksum.value() : checksumOfWinner());
  }

  /**
   * Another run has written the same rows, but those that the shuffle ties may be in another order.
   */
  private long checksumOfWinner() throws IOException {
    if (!files.exists(part)) {
      throw new IOException("Could not rename " + draft + " to " + part);
    }
    RowChecksum winner = new RowChecksum();
    try (RowReader reader =
        new Range(part.toString(), 0, bytes).open(workspace.host.configuration(), longestRow)) {
      for (Row row = reader.next(); row != null; row = reader.next()) {
        winner.add(row, reader.position());
      }
    }
    return winner.value();
  }

  /**
   * Deletes a draft that did not become the part. If it has filled the quota, the master could
   * otherwise not write the history file that says so.
   */
  @Override
  public void close() throws IOException {
    try {
      out.close();
    } finally {
      if (!renamed) {
        files.delete(draft, false);
      }
    }
  }
}
