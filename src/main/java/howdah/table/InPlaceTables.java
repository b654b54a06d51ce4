package howdah.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import howdah.error.Messages;
import howdah.hadoop.Grants;
import howdah.hadoop.Hdfs;
import howdah.mapreduce.columnar.Chunk;
import howdah.mapreduce.columnar.ChunkReader;
import howdah.mapreduce.columnar.ColumnarPortion;
import howdah.mapreduce.columnar.ColumnarScan;
import howdah.mapreduce.columnar.Pruning;
import howdah.mapreduce.file.DataFile;
import howdah.mapreduce.file.FileException;
import howdah.mapreduce.pass.Scan;
import howdah.mapreduce.row.Row;
import howdah.mapreduce.task.Source;
import howdah.mapreduce.task.StoredPortions;
import howdah.settings.Settings;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Reads the tables whose files lie where they were found. A grant that has been withdrawn closes
 * them again. A position is the number of a row.
 */
@Singleton
public class InPlaceTables {
  /** Opening a file takes about as long as reading this many bytes of rows. */
  public static final int OPENING_BYTES = 256 << 10;

  /** So that no task's list of files grows with the table. */
  private static final int MOST_CHUNKS_IN_A_PORTION = 2000;

  /** A task has more room than the service can spare for a page. */
  private static final int MOST_MEMORY_FOR_A_PAGE = 160 << 20;

  private static final int MEMORY_STEP = 4 << 20;

  private final Tables tables;
  private final Hdfs hdfs;
  private final Grants grants;
  private final Integrity integrity;
  private final int longestRow;

  InPlaceTables(Tables tables, Hdfs hdfs, Grants grants, Integrity integrity, Settings settings) {
    this.tables = tables;
    this.hdfs = hdfs;
    this.grants = grants;
    this.integrity = integrity;
    longestRow = settings.limits().longestRow();
  }

  /** What a pass reads of any table. It throws if the table's own files are damaged. */
  public StageInput input(String owner, Table table, Scan scan) {
    if (table.inPlace() != null) {
      return new Remaining(owner, table, scan);
    }
    tables.check(table);
    return new StageInput() {
      @Override
      public long bytes() {
        return table.bytes();
      }

      @Override
      public Source divide(long splitBytes, FileSystem files, Path file) {
        return tables.files(table);
      }
    };
  }

  /** The rows of any table, from a position on. The consumer is given the memory that they take. */
  public RowCursor read(String owner, Table table, long start, LongConsumer require) {
    return table.inPlace() == null
        ? tables.read(table, start)
        : new Cursor(owner, table, start, require);
  }

  private ColumnarScan scanOf(Table table, Scan scan) {
    Table.InPlace inPlace = requireNonNull(table.inPlace());
    List<String> names = Column.names(table.columns()).subList(0, inPlace.ownColumns());
    return new ColumnarScan(inPlace.format(), names, scan, longestRow);
  }

  private void checkGrant(String owner, DataFile file) {
    if (!file.isOwn()) {
      grants.check(owner, Grants.Access.READ, file.path);
    }
  }

  private interface Visitor {
    void visit(ManifestEntry entry) throws IOException;
  }

  /** The files whose partitions the filter leaves open. */
  private final class Remaining implements StageInput {
    private final String owner;
    private final Table table;
    private final Table.InPlace inPlace;
    private final Scan scan;
    private final double shareRead;
    private long bytes;

    Remaining(String owner, Table table, Scan scan) {
      this.owner = owner;
      this.table = table;
      this.scan = scan;
      inPlace = requireNonNull(table.inPlace());
      long read = IntStream.range(0, inPlace.ownColumns()).filter(scan::reads).count();
      shareRead = (double) Math.max(1, read) / (double) Math.max(1, inPlace.ownColumns());
      hdfs.call(
          unused ->
              forEach(
                  entry ->
                      bytes +=
                          OPENING_BYTES + entry.groups().stream().mapToLong(this::weightOf).sum()));
    }

    private long weightOf(ManifestEntry.RowGroup group) {
      return (long) (shareRead * (double) group.bytes());
    }

    /** Returns the rows of the files that it passed over. */
    private long forEach(Visitor visitor) throws IOException {
      long ruledOut = 0;
      try (RowCursor entries = tables.read(inPlace.manifest(), 0)) {
        for (Row row = entries.next(); row != null; row = entries.next()) {
          ManifestEntry entry = ManifestEntry.of(row, hdfs);
          if (Pruning.rulesOutPartition(
              scan, inPlace.ownColumns(), entry.partition().getBytes(UTF_8))) {
            ruledOut += entry.rows();
          } else {
            checkGrant(owner, entry.file());
            visitor.visit(entry);
          }
        }
      }
      return ruledOut;
    }

    @Override
    public long bytes() {
      return bytes;
    }

    @Override
    public Source divide(long splitBytes, FileSystem files, Path file) throws IOException {
      try (StoredPortions.Writer portions = new StoredPortions.Writer(files, file)) {
        Division division = new Division(portions, splitBytes);
        division.flush(forEach(division::add));
        return portions.source();
      }
    }

    private final class Division {
      private final ColumnarScan reading = scanOf(table, scan);
      private final StoredPortions.Writer portions;
      private final long splitBytes;
      private final List<Chunk> chunks = new ArrayList<>();
      private long weight;

      Division(StoredPortions.Writer portions, long splitBytes) {
        this.portions = portions;
        this.splitBytes = splitBytes;
      }

      /** A row group goes to the portion that would hold its middle. */
      void add(ManifestEntry entry) throws IOException {
        int first = 0;
        for (int group = 0; group < entry.groups().size(); group++) {
          long more = weightOf(entry.groups().get(group)) + (group == 0 ? OPENING_BYTES : 0);
          if (weight > 0
              && (weight + more / 2 > splitBytes || chunks.size() == MOST_CHUNKS_IN_A_PORTION)) {
            addChunk(entry, first, group);
            flush(0);
            first = group;
          }
          weight += more;
        }
        addChunk(entry, first, entry.groups().size());
      }

      private void addChunk(ManifestEntry entry, int first, int end) {
        if (end > first) {
          chunks.add(entry.chunk(first, end));
        }
      }

      void flush(long ruledOut) throws IOException {
        portions.add(new ColumnarPortion(reading, chunks, weight, ruledOut));
        chunks.clear();
        weight = 0;
      }
    }
  }

  private final class Cursor implements RowCursor {
    private final String owner;
    private final ColumnarScan reading;
    private final RowCursor entries;
    private final LongConsumer require;
    private long position;
    private long rowsBeforeNextFile;
    private @Nullable ChunkReader reader;

    Cursor(String owner, Table table, long start, LongConsumer require) {
      this.owner = owner;
      this.require = require;
      reading = scanOf(table, Scan.WHOLE);
      entries = tables.read(requireNonNull(table.inPlace()).manifest(), 0);
      position = start;
    }

    @Override
    public @Nullable Row next() {
      try {
        while (position >= rowsBeforeNextFile) {
          Row entry = entries.next();
          if (entry == null) {
            return null;
          }
          enter(ManifestEntry.of(entry, hdfs));
        }
        position++;
        return requireNonNull(reader).next();
      } catch (IOException e) {
        throw integrity.explain(e, List.of());
      }
    }

    private void enter(ManifestEntry entry) throws IOException {
      long firstRow = position - rowsBeforeNextFile;
      rowsBeforeNextFile += entry.rows();
      if (position < rowsBeforeNextFile) {
        checkGrant(owner, entry.file());
        IOUtils.close(reader);
        reader =
            reading.open(
                entry.chunk(0, entry.groups().size()),
                hdfs.call(files -> files),
                bytes -> take(entry.file(), bytes));
        reader.startAt(firstRow);
      }
    }

    private void take(DataFile file, long bytes) {
      if (bytes > MOST_MEMORY_FOR_A_PAGE) {
        throw file.refusal(
            FileException.Reason.LIMIT_EXCEEDED,
            "has pages or stripes over the limit of "
                + Messages.size(MOST_MEMORY_FOR_A_PAGE)
                + " for reading rows here. A select job can read it.");
      }
      // Rounding up saves starting the page again for each small step.
      require.accept((bytes / MEMORY_STEP + 1) * MEMORY_STEP);
    }

    @Override
    public long position() {
      return position;
    }

    @Override
    public void close() {
      IOUtils.closeQuietly(reader, entries);
    }
  }
}
