package howdah.storage;

import howdah.engine.row.RowChecksum;
import howdah.engine.row.RowSink;
import howdah.engine.value.Bytes;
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
public final class TableWriter implements RowSink, Closeable {
  private final FileSystem files;
  private final String storage;
  private final Path file;
  private final RowChecksum checksum = new RowChecksum();
  private @Nullable OutputStream out;
  private long rows;
  private long bytes;
  private long longestRow;

  public TableWriter(FileSystem files, Storages storages, String storage, String name) {
    this.files = files;
    this.storage = storage;
    file = storages.file(storage, name);
  }

  @Override
  public void write(Bytes row) throws IOException {
    if (out == null) {
      out = DurableFiles.create(files, file);
    }
    out.write(row.array(), 0, row.length());
    checksum.add(row.array(), 0, row.length(), bytes);
    rows++;
    bytes += row.length();
    longestRow = Math.max(longestRow, row.length());
  }

  public long bytes() {
    return bytes;
  }

  /** Forgets all that was written. */
  public void restart() throws IOException {
    close();
    out = null;
    rows = 0;
    bytes = 0;
    longestRow = 0;
    checksum.clear();
  }

  /** The rows that were written. Their file is complete only after {@link #close}. */
  public StoredTable table(List<Column> columns, String fingerprint) {
    List<StoredTable.Part> parts =
        bytes == 0 ? List.of() : List.of(new StoredTable.Part(file.getName(), bytes));
    return new StoredTable(
        storage, columns, fingerprint, rows, longestRow, checksum.value(), parts, null);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(out);
  }
}
