package howdah.storage;

import static java.util.Objects.requireNonNull;

import howdah.engine.pass.Scan;
import howdah.format.scan.ColumnarScan;
import howdah.format.scan.ColumnarTable;
import howdah.hadoop.Grants;
import howdah.hadoop.Hdfs;
import howdah.settings.Settings;
import howdah.task.Arrangement;
import howdah.task.Segments;
import howdah.task.Source;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.lang3.function.FailableConsumer;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Reads any table, whether it is parts of Howdah's or files that lie in place. */
@Singleton
public class TableReaders {
  /** Opening a file takes about as long as reading this many bytes of rows. */
  public static final int OPENING_BYTES = 256 << 10;

  /** What the service can spare for reading a file in place. A task has more room. */
  public static final int MOST_MEMORY_IN_PLACE = 160 << 20;

  private final StoredParts parts;
  private final Hdfs hdfs;
  private final Grants grants;
  private final Integrity integrity;
  private final int longestRow;

  TableReaders(
      StoredParts parts, Hdfs hdfs, Grants grants, Integrity integrity, Settings settings) {
    this.parts = parts;
    this.hdfs = hdfs;
    this.grants = grants;
    this.integrity = integrity;
    longestRow = settings.limits().longestRow();
  }

  /** What a pass reads of any table. It throws if the table's own files are damaged. */
  public StageInput input(String owner, StoredRows rows, Scan scan) {
    if (rows instanceof Concatenation all) {
      return new SegmentsInput(all, scan, (segment, own) -> input(all.owner(), segment, own));
    }
    StoredTable table = (StoredTable) rows;
    if (table.inPlace() != null) {
      StoredTable list = table.inPlace().manifest();
      return hdfs.call(files -> new InPlaceInput(() -> manifest(owner, list), scanOf(table, scan)));
    }
    parts.check(table);
    return new StageInput() {
      @Override
      public long bytes() {
        return table.bytesReadBy(scan);
      }

      @Override
      public long wholeBytes() {
        return table.logicalBytes();
      }

      @Override
      public Source divide(long splitBytes, FileSystem files, Path file) {
        return parts.source(table, scan);
      }
    };
  }

  /**
   * What a quick run reads. It makes no call to HDFS. Every segment must be inline, or Parquet
   * parts of Howdah's own.
   */
  public Source cached(StoredRows rows, Scan scan) {
    if (rows instanceof Concatenation all) {
      List<Arrangement> arrangements = all.segments().stream().map(all::arrangementOf).toList();
      return new Segments(
          IntStream.range(0, arrangements.size())
              .mapToObj(i -> cached(all.segments().get(i), arrangements.get(i).ofSegment(scan)))
              .toList(),
          arrangements);
    }
    return parts.cachedSource((StoredTable) rows, scan);
  }

  /** Reads any table from {@code start}. Reading in place asks {@code require} for memory. */
  public RowCursor read(String owner, StoredRows rows, long start, LongConsumer require) {
    if (rows instanceof Concatenation all) {
      return new SegmentsCursor(
          all, start, (segment, firstRow) -> readFromRow(all.owner(), segment, firstRow, require));
    }
    StoredTable table = (StoredTable) rows;
    return table.inPlace() == null
        ? parts.read(table, start)
        : new InPlaceCursor(
            manifest(owner, table.inPlace().manifest()),
            scanOf(table, Scan.WHOLE),
            hdfs.call(files -> files),
            integrity,
            start,
            require);
  }

  /** Only a table that is inline or read in place has rows' numbers as its positions. */
  private RowCursor readFromRow(
      String owner, StoredTable table, long firstRow, LongConsumer require) {
    if (table.inPlace() != null || table.inline() != null || firstRow == 0) {
      return read(owner, table, firstRow, require);
    } else if (table.unpacked() != null) {
      return parts.read(parts.counted(table).between(firstRow, table.rowCount()), 0);
    }
    RowCursor text = parts.read(table, 0);
    LongStream.range(0, firstRow).forEach(skipped -> text.next());
    return text;
  }

  private ColumnarScan scanOf(StoredTable table, Scan scan) {
    StoredTable.InPlace inPlace = requireNonNull(table.inPlace());
    return new ColumnarScan(
        new ColumnarTable(
            inPlace.format(),
            Column.names(table.columns()),
            Column.types(table.columns()),
            inPlace.ownColumns(),
            inPlace.fields(),
            inPlace.heedsWriter(),
            inPlace.declared()),
        scan,
        longestRow);
  }

  /**
   * Visits each {@link ManifestEntry} of {@code list}. Throws at one that the owner may not read.
   */
  public <E extends Exception> void forEachFile(
      String owner, StoredTable list, FailableConsumer<ManifestEntry, E> visitor) throws E {
    try (Manifest manifest = manifest(owner, list)) {
      for (ManifestEntry entry = manifest.next(); entry != null; entry = manifest.next()) {
        manifest.checkGrant(entry);
        visitor.accept(entry);
      }
    }
  }

  private Manifest manifest(String owner, StoredTable list) {
    return new Manifest(parts.read(list, 0), hdfs, grants, owner);
  }
}
