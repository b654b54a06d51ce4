package howdah.dataset;

import java.util.ArrayList;
import howdah.dataset.read.Conversion;
import howdah.dataset.read.Destination;
import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.row.RowChecksum;
import howdah.mapreduce.task.DurableFiles;
import howdah.mapreduce.task.SizeLimit;
import howdah.table.Column;
import howdah.table.Quotas;
import howdah.table.Storages;
import howdah.table.Table;
import howdah.text.Ids;
import howdah.work.Lease;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FileSystem;
import org.jspecify.annotations.Nullable;

/** The files in HDFS that one conversion writes: the rows, and the rows that it skipped. */
final class ConvertedFiles implements Destination, Closeable {
  private final FileSystem files;
  private final Storages storages;
  private final String storage;
  private final Lease lease;
  private final SizeLimit room;
  private final Output rows = new Output("rows");
  private final Output rejects = new Output("rejects");

  ConvertedFiles(FileSystem files, Storages storages, String storage, Lease lease, SizeLimit room) {
    this.files = files;
    this.storages = storages;
    this.storage = storage;
    this.lease = lease;
    this.room = room;
  }

  @Override
  public void restart() throws IOException {
    rows.restart();
    rejects.restart();
  }

  @Override
  public void writeRow(Bytes row) throws IOException {
    rows.write(row);
  }

  @Override
  public void writeReject(Bytes row) throws IOException {
    rejects.write(row);
  }

  /** Describes what was written. It is whole only once this is closed. */
  Dataset.Contents contents(Dataset dataset, Conversion conversion) {
    // The types and the checksum keep tables apart that two releases made differently from the same
    // files.
    String fingerprint =
        Ids.hash(
            dataset.files.stream().map(Original::sha256).toList(),
            conversion.readings(),
            conversion.columns().stream().map(Column::type).toList(),
            rows.bytes,
            rows.checksum.value());
    return new Dataset.Contents(
        rows.table(conversion.columns(), fingerprint, conversion.rowCount()),
        rejects.table(
            Conversion.REJECT_COLUMNS,
            Ids.hash(fingerprint, rejects.name),
            conversion.rejectedRows()),
        new ArrayList<>(conversion.nullCounts()),
        conversion.readings());
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(rows.out, rejects.out);
  }

  private final class Output {
    private final String name;
    private RowChecksum checksum = new RowChecksum();
    private @Nullable OutputStream out;
    private long bytes;
    private long longestRow;

    Output(String name) {
      this.name = name;
    }

    void write(Bytes row) throws IOException {
      lease.check();
      Quotas.check(room, rows.bytes + rejects.bytes + row.length());
      if (out == null) {
        out = DurableFiles.create(files, storages.file(storage, name));
      }
      out.write(row.array(), 0, row.length());
      checksum.add(row.array(), 0, row.length(), bytes);
      bytes += row.length();
      longestRow = Math.max(longestRow, row.length());
    }

    void restart() throws IOException {
      IOUtils.close(out);
      out = null;
      bytes = 0;
      longestRow = 0;
      checksum = new RowChecksum();
    }

    Table table(List<Column> columns, String fingerprint, long rowCount) {
      return new Table(
          storage,
          columns,
          fingerprint,
          rowCount,
          longestRow,
          checksum.value(),
          bytes == 0 ? List.of() : List.of(new Table.Part(name, bytes)), null);
    }
  }
}
