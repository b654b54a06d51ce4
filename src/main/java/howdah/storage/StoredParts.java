package howdah.storage;

import howdah.engine.hash.HeldTable;
import howdah.engine.pass.Scan;
import howdah.error.HowdahException;
import howdah.format.columnar.ReaderMemory;
import howdah.format.file.FileException;
import howdah.format.row.RowFormat;
import howdah.format.scan.PartReader;
import howdah.hadoop.Cluster;
import howdah.task.ByteRange;
import howdah.task.CachedParts;
import howdah.task.InlineRows;
import howdah.task.ParquetParts;
import howdah.task.PartFiles;
import howdah.task.PartLayout;
import howdah.task.RowRange;
import howdah.task.Source;
import howdah.task.TextParts;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/** Reads stored tables' part files. */
@Singleton
public class StoredParts {
  private static final long SMALL_TABLE = 128 << 20;
  private static final String NOT_AS_WRITTEN = "its rows are not those that were written";

  private final Storages storages;
  private final Cluster cluster;
  private final Integrity integrity;

  StoredParts(Storages storages, Cluster cluster, Integrity integrity) {
    this.storages = storages;
    this.cluster = cluster;
    this.integrity = integrity;
  }

  /** What tasks read of a table. */
  Source source(StoredTable table, Scan scan) {
    return table.inline() == null
        ? files(table, scan)
        : new InlineRows(table.inline(), Column.types(table.columns()), footprintOf(table));
  }

  /**
   * As {@link #source}, for a process that keeps what it has read. The table's parts must be
   * Parquet.
   */
  Source cachedSource(StoredTable table, Scan scan) {
    return table.inline() == null
        ? files(table, scan, new CachedParts(parquet(table, scan.unfiltered())))
        : source(table, scan);
  }

  PartFiles files(StoredTable table, Scan scan) {
    return files(
        table,
        scan,
        table.unpacked() == null
            ? new TextParts(Column.types(table.columns()), scan)
            : parquet(table, scan));
  }

  private PartFiles files(StoredTable table, Scan scan, PartLayout layout) {
    return new PartFiles(
        table.parts().stream()
            .map(
                part ->
                    new ByteRange(
                        storages.file(table.storage(), part.name()).toString(), 0, part.bytes()))
            .toList(),
        layout,
        table.bytesReadBy(scan),
        footprintOf(table));
  }

  private ParquetParts parquet(StoredTable table, Scan scan) {
    return new ParquetParts(
        Column.types(table.columns()),
        scan,
        (double) table.bytesReadBy(scan) / (double) Math.max(1, table.rowCount()),
        rowsByFile(table));
  }

  private static long footprintOf(StoredTable table) {
    return HeldTable.footprint(table.bytesAsBatches(), table.rowCount());
  }

  private Map<String, RowRange> rowsByFile(StoredTable table) {
    Map<String, RowRange> ranges = new HashMap<>();
    for (StoredTable.Part part : table.parts()) {
      if (part.rows() != null) {
        ranges.put(
            storages.file(table.storage(), part.name()).toString(),
            new RowRange(part.rows().first(), part.rows().end()));
      }
    }
    return ranges;
  }

  /**
   * A table of Parquet parts, with each part's rows counted, so that it can be cut between any two
   * rows.
   */
  public StoredTable counted(StoredTable table) {
    List<StoredTable.Part> counted = new ArrayList<>();
    for (StoredTable.Part part : table.parts()) {
      counted.add(
          part.rows() != null
              ? part
              : new StoredTable.Part(
                  part.name(),
                  part.bytes(),
                  new StoredTable.Rows(
                      0,
                      table.parts().size() == 1
                          ? table.rowCount()
                          : rowsIn(table, counted.size()))));
    }
    return table.withParts(counted);
  }

  private long rowsIn(StoredTable table, int part) {
    if (table.parts().get(part).bytes() == 0) {
      return 0;
    }
    try (PartReader reader = open(table, part)) {
      return reader.rows();
    } catch (FileException damage) {
      throw changed(table, part);
    } catch (IOException e) {
      throw explain(e, table);
    }
  }

  PartReader open(StoredTable table, int number) throws IOException {
    StoredTable.Part part = table.parts().get(number);
    Path file = storages.file(table.storage(), part.name());
    // Its caller has reserved the table's reading memory.
    return PartReader.open(
        file.getFileSystem(cluster.client()),
        file,
        part.bytes(),
        Column.types(table.columns()),
        Scan.WHOLE,
        new ReaderMemory(Integer.MAX_VALUE, bytes -> {}));
  }

  HowdahException explain(IOException failure, StoredTable table) {
    return integrity.explain(failure, table.files());
  }

  /** Throws if HDFS is away, or a part is gone, has the wrong length or lacks a block. */
  public void check(StoredTable table) {
    integrity.check(table.files());
  }

  /**
   * Throws if the table is why an attempt has failed. A task names a Parquet part that it finds
   * damaged. A changed byte in text can make it fail in any way at all, so a small table of text is
   * read through.
   */
  public void lookForDamage(StoredTable table, String failure) {
    check(table);
    for (int part = 0; part < table.parts().size(); part++) {
      if (failure.startsWith(
          storages.file(table.storage(), table.parts().get(part).name()).toUri().getPath()
              + " is damaged")) {
        throw changed(table, part);
      }
    }
    if (table.unpacked() == null
        && table.bytes() <= SMALL_TABLE
        && table.longestRow() <= RowFormat.LONG_ROW) {
      try (RowCursor rows = read(table, 0)) {
        while (rows.next() != null) {
          // The cursor checks the rows once it has given the last.
        }
      }
    }
  }

  /**
   * Throws if {@code found}, which must cover all rows, differs from the checksum of a table of
   * text.
   */
  public void checkSum(StoredTable table, long found) {
    if (!table.hasColumnarFiles() && table.checksum() != null && table.checksum() != found) {
      throw changed(table);
    }
  }

  /** It throws instead if the NameNode knows more, such as that the part is too short. */
  HowdahException changed(StoredTable table, int part) {
    check(table);
    return integrity.damaged(table.files().get(part), NOT_AS_WRITTEN);
  }

  /**
   * The checksum of text does not say which of several parts has changed, so then their folder is
   * named.
   */
  HowdahException changed(StoredTable table) {
    StoredFile first = table.files().get(0);
    String name =
        table.parts().size() == 1 ? first.name() : new Path(first.name()).getParent().toString();
    return integrity.damaged(
        new StoredFile(table.storage(), name, table.bytes(), first.contents()), NOT_AS_WRITTEN);
  }

  /** The rows from a cursor's position on, or from 0. It fails at once if {@link #check} would. */
  public RowCursor read(StoredTable table, long start) {
    if (table.inline() != null) {
      return new InlineCursor(table.inline(), start);
    }
    check(table);
    return table.unpacked() == null
        ? new TextCursor(table, this, cluster.client(), start)
        : new ParquetCursor(table, this, start);
  }
}
