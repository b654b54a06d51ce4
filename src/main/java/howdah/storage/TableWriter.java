package howdah.storage;

import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.RowWriter;
import howdah.format.parquet.TableEncoder;
import howdah.format.row.RowFormat;
import howdah.format.row.TableSize;
import howdah.task.DurableFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Writes a table of one part from the service. The file is made with the first row. */
public final class TableWriter implements BatchSink, Closeable {
  private final FileSystem files;
  private final String storage;
  private final Path file;
  private Part part = new Part();

  public TableWriter(FileSystem files, Storages storages, String storage, String name) {
    this.files = files;
    this.storage = storage;
    file = storages.file(storage, name);
  }

  /** Roughly the heap that it takes for the rows of so much text. */
  public static long memoryFor(long textBytes) {
    return Math.min(TableEncoder.MEMORY, 2 * textBytes);
  }

  @Override
  public void accept(Batch batch) throws IOException {
    part.encoder.write(batch);
    part.size.add(batch, RowFormat.LONG_ROW);
  }

  /** Writes a row of strings, in a table that has only such rows. */
  public void write(List<String> cells) throws IOException {
    RowWriter rows = part.strings == null ? new RowWriter(cells.size(), this) : part.strings;
    part.strings = rows;
    for (int column = 0; column < cells.size(); column++) {
      rows.set(column, Type.STRING, new Value().setText(cells.get(column)));
    }
    rows.endRow();
  }

  /** The size of its file so far, which lags by up to a row group. */
  public long bytes() {
    return part.bytes;
  }

  public long bytesAsText() {
    return part.size.asText();
  }

  /** Forgets all that was written. */
  public void restart() throws IOException {
    close();
    part = new Part();
  }

  /**
   * Ends the table, unless it has ended, and gives it. Its file is complete after {@link #close}.
   */
  public StoredTable table(List<Column> columns, String fingerprint) throws IOException {
    if (!part.hasEnded) {
      part.hasEnded = true;
      if (part.strings != null) {
        part.strings.flush();
      }
      part.encoder.finish();
    }
    List<StoredTable.Part> parts =
        part.bytes == 0 ? List.of() : List.of(new StoredTable.Part(file.getName(), part.bytes));
    return new StoredTable(
        storage,
        columns,
        fingerprint,
        part.size.rows(),
        part.size.longestRow(),
        (long) part.encoder.checksum(),
        parts,
        new StoredTable.Unpacked(part.size.asText(), part.size.asBatches(), part.size.extraBytes()),
        null);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(part.out);
  }

  /** What has been written since the last restart. */
  private final class Part extends OutputStream {
    final TableEncoder encoder = new TableEncoder(this);
    final TableSize size = new TableSize();
    @Nullable RowWriter strings;
    @Nullable OutputStream out;
    boolean hasEnded;
    long bytes;

    @Override
    public void write(int oneByte) throws IOException {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] source, int start, int length) throws IOException {
      if (out == null) {
        out = DurableFiles.create(files, file);
      }
      out.write(source, start, length);
      bytes += length;
    }
  }
}
