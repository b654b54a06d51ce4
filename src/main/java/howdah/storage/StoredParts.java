package howdah.storage;

import howdah.engine.row.Row;
import howdah.engine.row.RowChecksum;
import howdah.engine.row.RowFormat;
import howdah.engine.row.RowReader;
import howdah.error.HowdahException;
import howdah.hadoop.Cluster;
import howdah.task.ByteRange;
import howdah.task.PartFiles;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads stored tables' part files. A position is an offset into the parts laid end to end. */
@Singleton
public class StoredParts {
  private static final long SMALL_TABLE = 128 << 20;

  private final Storages storages;
  private final Cluster cluster;
  private final Integrity integrity;

  StoredParts(Storages storages, Cluster cluster, Integrity integrity) {
    this.storages = storages;
    this.cluster = cluster;
    this.integrity = integrity;
  }

  public PartFiles files(StoredTable table) {
    return new PartFiles(
        table.parts().stream()
            .map(
                part ->
                    new ByteRange(
                        storages.file(table.storage(), part.name()).toString(), 0, part.bytes()))
            .toList(),
        table.rowCount());
  }

  /** Throws if HDFS is away, or a part is gone, has the wrong length or lacks a block. */
  public void check(StoredTable table) {
    integrity.check(table.files());
  }

  /**
   * Reads a small table through, and throws if it is damaged. A changed byte can make a task fail
   * in any way at all.
   */
  public void lookForDamage(StoredTable table) {
    try (RowCursor rows = read(table, 0)) {
      boolean small = table.bytes() <= SMALL_TABLE && table.longestRow() <= RowFormat.LONG_ROW;
      while (small && rows.next() != null) {
        // The cursor checks the rows once it has given the last.
      }
    }
  }

  /** Throws if {@code found}, which must cover all rows, differs from the table's checksum. */
  public void checkSum(StoredTable table, long found) {
    if (table.checksum() != null && table.checksum() != found) {
      throw changed(table);
    }
  }

  /** A checksum does not say which of several parts has changed, so then their folder is named. */
  private HowdahException changed(StoredTable table) {
    StoredFile first = table.files().get(0);
    String name =
        table.parts().size() == 1 ? first.name() : new Path(first.name()).getParent().toString();
    return integrity.damaged(
        new StoredFile(table.storage(), name, table.bytes(), first.contents()),
        "its rows are not those that were written");
  }

  /**
   * The rows that start at or after a position. It fails at once if {@link #check} would, and after
   * the last row if it has read them all and they are damaged.
   */
  public RowCursor read(StoredTable table, long start) {
    check(table);
    return new Cursor(table, start);
  }

  private final class Cursor implements RowCursor {
    private final StoredTable table;
    private final Deque<ByteRange> ranges;
    private final @Nullable RowChecksum checksum;
    private long rangePosition;
    private long position;
    private @Nullable RowReader reader;

    Cursor(StoredTable table, long start) {
      this.table = table;
      ranges = new ArrayDeque<>(files(table).between(start, table.bytes()));
      checksum = start == 0 ? new RowChecksum() : null;
      rangePosition = start;
      position = start;
    }

    @Override
    public @Nullable Row next() {
      try {
        for (; !ranges.isEmpty(); rangePosition += ranges.remove().length()) {
          reader =
              reader != null ? reader : ranges.element().open(cluster.client(), table.longestRow());
          Row row = reader.next();
          if (row != null) {
            note(row, reader.position());
            return row;
          }
          reader.close();
          reader = null;
        }
      } catch (RowReader.UnendingRowException e) {
        throw changed(table);
      } catch (IOException e) {
        throw integrity.explain(e, table.files());
      }
      if (checksum != null) {
        checkSum(table, checksum.value());
      }
      return null;
    }

    private void note(Row row, long endInFile) {
      position = rangePosition + endInFile - ranges.element().start();
      if (checksum != null) {
        checksum.add(row, endInFile);
      }
    }

    @Override
    public long position() {
      return position;
    }

    @Override
    public void close() {
      IOUtils.closeQuietly(reader);
    }
  }
}
