package howdah.task;

import howdah.engine.pass.Count;
import howdah.engine.value.RowTooLongException;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.format.file.PartFormat;
import howdah.format.parquet.TableEncoder;
import howdah.format.row.RowFormat;
import howdah.format.row.TableSize;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/** Writes a task's part file, and counts what is in it for the service to check. */
public final class PartWriter implements BatchSink, Closeable {
  private final Workspace workspace;

  /** Null if the output is inline. */
  private final @Nullable PendingFile file;

  private long fileBytes;
  private final PartFormat.Encoder encoder;
  private final TableSize size = new TableSize();

  /** {@code memory} is the heap that the encoder may fill, if the output has a format. */
  public PartWriter(Workspace workspace, int number, long memory) throws IOException {
    this.workspace = workspace;
    Output output = workspace.assignment.output();
    file = output.isInline() ? null : new PendingFile(workspace, output.partName(number));
    OutputStream out =
        new ProxyOutputStream(file == null ? workspace.inlineRows() : file.out()) {
          @Override
          protected void afterWrite(int count) {
            fileBytes += count;
            workspace.writtenToFiles(count);
          }
        };
    encoder =
        output.format == null
            ? new TableEncoder(out)
            : output.partitioning == null
                ? output.format.open(out, memory)
                : new PartitionWriter(workspace, output.partName(number), out, memory);
  }

  @Override
  public void accept(Batch batch) throws IOException {
    int limit = workspace.assignment.limits().rowBytes;
    long before = size.asText();
    size.add(batch, Math.min(limit, RowFormat.LONG_ROW));
    if (size.longestRow() > limit) {
      throw new RowTooLongException(size.longestRow(), limit);
    }
    workspace.written(size.asText() - before);
    encoder.write(batch);
  }

  /** Finishes the part and counts its rows, also under Hadoop's counter {@code outputRecords}. */
  public void commit(TaskCounter outputRecords) throws IOException {
    encoder.finish();
    // A run that committed first has written the same rows, but perhaps in other bytes.
    long bytes =
        file == null || file.commit() ? fileBytes : file.files.getFileStatus(file.target).getLen();
    workspace.count(outputRecords, size.rows());
    workspace.count(Count.GROUP, Count.WRITTEN.name(), size.rows());
    workspace.count(Count.GROUP, Count.WRITTEN_BYTES.name(), bytes);
    workspace.count(
        Count.INTERNAL, Count.PARTS_WITH_LONG_ROWS, size.longestRow() > RowFormat.LONG_ROW ? 1 : 0);
    workspace.count(Count.INTERNAL, Count.LONGEST_ROWS, size.longestRow());
    workspace.count(Count.INTERNAL, Count.BYTES_AS_TEXT, size.asText());
    workspace.count(Count.INTERNAL, Count.BYTES_AS_BATCHES, size.asBatches());
    List<Long> extraBytes = size.extraBytes();
    for (int slot = 0; slot < TableSize.SLOTS; slot++) {
      workspace.count(Count.INTERNAL, Count.EXTRA_BYTES + slot, extraBytes.get(slot));
    }
    workspace.count(
        Count.INTERNAL,
        Count.WRITTEN.name(),
        encoder instanceof TableEncoder ? ((TableEncoder) encoder).checksum() : 0);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(encoder instanceof Closeable ? (Closeable) encoder : null, file);
  }
}
