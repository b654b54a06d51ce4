package howdah.dataset;

import howdah.dataset.read.Conversion;
import howdah.dataset.read.Destination;
import howdah.dataset.read.input.ReadLimits;
import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.task.SizeLimit;
import howdah.table.Quotas;
import howdah.table.Storages;
import howdah.table.Table;
import howdah.table.TableWriter;
import howdah.text.Ids;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FileSystem;
import org.jspecify.annotations.Nullable;

/** What one conversion writes into its storage, within its owner's quota. */
final class ConvertedFiles implements Destination, Closeable {
  private static final String UNPACKED = "unpacked";
  private static final int SHOW_EVERY_BYTES = 1 << 20;

  private final FileSystem files;
  private final Storages storages;
  private final String storage;
  private final Progress progress;
  private final SizeLimit room;
  private final TableWriter rows;
  private final TableWriter rejects;
  private long unpackedBytes;
  private long shownBytes;

  /** The rows that tasks wrote, which stand in for those written here. */
  private @Nullable Table ofTasks;

  ConvertedFiles(
      FileSystem files, Storages storages, String storage, Progress progress, SizeLimit room) {
    this.files = files;
    this.storages = storages;
    this.storage = storage;
    this.progress = progress;
    this.room = room;
    rows = new TableWriter(files, storages, storage, "rows");
    rejects = new TableWriter(files, storages, storage, "rejects");
  }

  UnpackedFiles unpackedFiles(int level, ReadLimits limits) {
    return new UnpackedFiles(
        files,
        storages.file(storage, UNPACKED + "/" + level),
        count -> {
          progress.check();
          unpackedBytes += count;
          Quotas.check(room, unpackedBytes);
          if (unpackedBytes > limits.bytes()) {
            throw limits.tooLarge();
          }
        });
  }

  /** Call it once they have been converted, and no table reads them in place. */
  void deleteUnpackedFiles() throws IOException {
    if (unpackedBytes > 0) {
      files.delete(storages.file(storage, UNPACKED), true);
      unpackedBytes = 0;
    }
  }

  @Override
  public void restart() throws IOException {
    progress.beginScan();
    rows.restart();
    rejects.restart();
    shownBytes = 0;
    ofTasks = null;
  }

  @Override
  public void writeRow(Bytes row) throws IOException {
    write(rows, row);
    if (rows.bytes() - shownBytes > SHOW_EVERY_BYTES) {
      shownBytes = rows.bytes();
      progress.showBytesRead();
    }
  }

  @Override
  public void writeReject(Bytes row) throws IOException {
    write(rejects, row);
  }

  private void write(TableWriter table, Bytes row) throws IOException {
    progress.check();
    Quotas.check(room, rows.bytes() + rejects.bytes() + row.length());
    table.write(row);
  }

  void adopt(Table written) {
    ofTasks = written;
  }

  /** The rows, with neither columns nor a fingerprint yet. They are whole once this is closed. */
  Table rows() {
    return ofTasks != null ? ofTasks : rows.table(List.of(), "");
  }

  Table rejects(String fingerprintOfRows) {
    return rejects.table(Conversion.REJECT_COLUMNS, Ids.hash(fingerprintOfRows, "rejects"));
  }

  /** All that is kept in the storage. */
  long bytes() {
    return rows.bytes() + rejects.bytes() + unpackedBytes;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(rows, rejects);
  }
}
