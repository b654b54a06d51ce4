package howdah.dataset;

import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.read.Conversion;
import howdah.read.Destination;
import howdah.read.input.ReadLimits;
import howdah.storage.Quotas;
import howdah.storage.Storages;
import howdah.storage.StoredTable;
import howdah.storage.TableWriter;
import howdah.task.Assignment;
import howdah.task.DurableFiles;
import howdah.task.SizeLimit;
import howdah.text.Ids;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** What one conversion writes into its storage, within its owner's quota. */
final class ConvertedFiles implements Destination, Closeable {
  private static final String UNPACKED = "unpacked";
  private static final String NOTES = "notes";

  private final FileSystem files;
  private final Storages storages;
  private final String storage;
  private final Progress progress;
  private final SizeLimit room;
  private final Part rows;
  private final Part rejects;
  private final Part index;

  /** The bytes of rows and rejects since the last restart. Each part lags a little. */
  private final AtomicLong written = new AtomicLong();

  private long unpackedBytes;
  private final AtomicLong notesBytes = new AtomicLong();

  /** The rows that {@link Tasks} wrote, if any. They take the place of {@link #rows}. */
  private @Nullable StoredTable taskRows;

  ConvertedFiles(
      FileSystem files, Storages storages, String storage, Progress progress, SizeLimit room) {
    this.files = files;
    this.storages = storages;
    this.storage = storage;
    this.progress = progress;
    this.room = room;
    rows = new Part("rows");
    rejects = new Part("rejects");
    index = new Part("index");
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

  /** Creates a split's notes file in HDFS, since many bad rows would fill the replica's disk. */
  OutputStream createNotes(int split) throws IOException {

    return new ProxyOutputStream(DurableFiles.create(files, notesOf(split))) {
      @Override
      protected void afterWrite(int count) {
        Quotas.check(room, notesBytes.addAndGet(count));
        progress.check();
      }
    };
  }

  InputStream openNotes(int split) throws IOException {
    return files.open(notesOf(split));
  }

  private Path notesOf(int split) {
    return storages.file(storage, NOTES + "/" + split);
  }

  /** Deletes the notes and unpacked files. Don't call it if a table reads those files in place. */
  void deleteWorkingFiles() throws IOException {
    if (notesBytes.get() > 0) {
      files.delete(storages.file(storage, NOTES), true);
    }
    if (unpackedBytes > 0) {
      files.delete(storages.file(storage, UNPACKED), true);
      unpackedBytes = 0;
    }
  }

  @Override
  public void restart() throws IOException {
    progress.beginScan();
    for (StoredTable.Part part :
        (taskRows != null && taskRows.storage().equals(storage))
            ? taskRows.parts()
            : List.<StoredTable.Part>of()) {
      files.delete(storages.file(storage, part.name()), false);
    }
    rows.restart();
    rejects.restart();
    written.set(0);
    notesBytes.set(0);
    taskRows = null;
  }

  @Override
  public void writeRows(Batch batch) throws IOException {
    rows.accept(batch);
  }

  /** A manifest is written where converted rows would be. */
  void writeManifestRow(List<String> cells) throws IOException {
    rows.write(cells);
  }

  @Override
  public void writeReject(List<String> cells) throws IOException {
    rejects.write(cells);
  }

  /** See {@link FileIndex}. */
  void writeIndexRow(List<String> cells) throws IOException {
    index.write(cells);
  }

  StoredTable index() {
    return index.table();
  }

  /** A new part file, for the thread that converts the split with this number. */
  Part part(int number) {
    return new Part(Assignment.partName(number));
  }

  void adopt(StoredTable written) {
    taskRows = written;
  }

  /** The rows, with no columns or fingerprint yet. None can be added after this. */
  StoredTable rows() {
    return taskRows != null ? taskRows : rows.table();
  }

  StoredTable rejects(String fingerprintOfRows) {
    return rejects
        .table()
        .withColumns(Conversion.REJECT_COLUMNS, Ids.hash(fingerprintOfRows, "rejects"));
  }

  /** The bytes that stay in this storage. Rows that YARN's tasks wrote are in another. */
  long bytes() {
    StoredTable table = rows();
    return (table.storage().equals(storage) ? table.bytes() : 0)
        + rejects.table().bytes()
        + index.table().bytes()
        + unpackedBytes;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(rows, rejects, index);
  }

  /** One file of rows. It checks the quota early; {@link Quotas#charge} has the last word. */
  final class Part implements BatchSink, Closeable {
    private final TableWriter table;
    private long accounted;
    private long textSeen;

    private Part(String name) {
      table = new TableWriter(files, storages, storage, name);
    }

    @Override
    public void accept(Batch batch) throws IOException {
      table.accept(batch);
      account();
    }

    void write(List<String> cells) throws IOException {
      table.write(cells);
      account();
    }

    private void account() {
      if (table.bytesAsText() > textSeen) {
        Quotas.check(room, written.addAndGet(table.bytes() - accounted));
        accounted = table.bytes();
        textSeen = table.bytesAsText();
        progress.showBytesRead();
      }
    }

    private void restart() throws IOException {
      table.restart();
      accounted = 0;
      textSeen = 0;
    }

    StoredTable table() {
      return Uncheck.get(() -> table.table(List.of(), ""));
    }

    @Override
    public void close() throws IOException {
      table.close();
    }
  }
}
