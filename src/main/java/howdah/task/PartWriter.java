package howdah.task;

import howdah.engine.pass.Count;
import howdah.engine.row.Row;
import howdah.engine.row.RowChecksum;
import howdah.engine.row.RowFormat;
import howdah.engine.row.RowReader;
import howdah.engine.row.RowSink;
import howdah.engine.value.Bytes;
import howdah.format.file.PartFormat;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/** Writes a task's part file, and counts what is in it for the service to check. */
public final class PartWriter implements RowSink, Closeable {
  private final Workspace workspace;
  private final PendingFile file;
  private final PartFormat.@Nullable Encoder encoder;
  private final RowChecksum checksum = new RowChecksum();
  private final Row parsed = new Row();
  private long rows;
  private long longRows;
  private long longestRow;
  private long bytes;

  /** {@code memory} is the heap that the encoder may fill, if the output has a format. */
  public PartWriter(Workspace workspace, int number, long memory) throws IOException {
    this.workspace = workspace;
    Output output = workspace.assignment.output();
    file = new PendingFile(workspace, output.partName(number));
    encoder = output.format == null ? null : output.format.open(new Counted(), memory);
  }

  @Override
  public void write(Bytes row) throws IOException {
    workspace.checkLength(row);
    if (encoder == null) {
      checksum.add(row.array(), 0, row.length(), bytes);
      append(row.array(), 0, row.length());
    } else {
      encoder.write(parsed.parse(row));
    }
    rows++;
    longRows += row.length() > RowFormat.LONG_ROW ? 1 : 0;
    longestRow = Math.max(longestRow, row.length());
  }

  private void append(byte[] source, int start, int length) throws IOException {
    workspace.written(length);
    file.out().write(source, start, length);
    bytes += length;
  }

  /** Finishes the part and counts its rows, also under Hadoop's counter {@code outputRecords}. */
  public void commit(TaskCounter outputRecords) throws IOException {
    if (encoder != null) {
      encoder.finish();
    }
    if (!file.commit()) {
      adoptWinner();
    }
    workspace.count(outputRecords, rows);
    workspace.count(Count.GROUP, Count.WRITTEN.name(), rows);
    workspace.count(Count.GROUP, Count.WRITTEN_BYTES.name(), bytes);
    workspace.count(Count.GROUP, Count.WRITTEN_LONG_ROWS.name(), longRows);
    workspace.count(Count.INTERNAL, Count.LONGEST_ROWS, longestRow);
    workspace.count(Count.INTERNAL, Count.WRITTEN.name(), checksum.value());
  }

  /**
   * Takes the size or checksum from the file of the run that committed first. It has the same rows,
   * but those with equal keys may be in another order, and an encoder's bytes may differ.
   */
  private void adoptWinner() throws IOException {
    if (encoder != null) {
      bytes = file.files.getFileStatus(file.target).getLen();
      return;
    }
    checksum.clear();
    ByteRange whole = new ByteRange(file.target.toString(), 0, bytes);
    try (RowReader reader = whole.open(workspace.host.configuration(), longestRow)) {
      for (Row row = reader.next(); row != null; row = reader.next()) {
        checksum.add(row, reader.position());
      }
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private final class Counted extends OutputStream {
    @Override
    public void write(int oneByte) throws IOException {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] source, int start, int length) throws IOException {
      append(source, start, length);
    }
  }
}
