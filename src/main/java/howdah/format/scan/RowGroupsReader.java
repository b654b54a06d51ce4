package howdah.format.scan;

import howdah.engine.vector.Batch;
import howdah.engine.vector.Vector;
import howdah.format.columnar.ColumnarFile;
import howdah.format.columnar.NoValueException;
import howdah.format.columnar.ReaderMemory;
import howdah.format.file.DataFile;
import howdah.format.file.FileException;
import howdah.format.file.OpenFile;
import java.io.IOException;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@link RowGroups} of a user's file. Columns are matched by name. One that the file lacks,
 * or that the pass does not read, is null.
 */
public final class RowGroupsReader implements BatchReader {
  private final ColumnarTable table;
  private final RowGroups groups;
  private final OpenFile opened;
  private final ReaderMemory memory;
  private final Batch partition;
  private final GroupCursor cursor;

  /** For each of the table's columns, its position in the file. */
  private final int[] positions;

  /** It passes over the first {@code skipped} rows of the groups. */
  RowGroupsReader(
      ColumnarScan reading, RowGroups groups, long skipped, OpenFile opened, ReaderMemory memory)
      throws IOException {
    table = reading.table;
    this.groups = groups;
    this.opened = opened;
    this.memory = memory;
    partition = reading.partitionOf(groups);
    ColumnarFile file = table.format.open(opened, memory, table.heedsWriter);
    positions = table.positionsIn(file.names());
    for (int column = 0; column < positions.length; column++) {
      if (!reading.scan.reads(column) || isFromFolder(column)) {
        positions[column] = GroupCursor.ABSENT;
      }
    }
    long first = GroupCursor.rowsBefore(file, groups.firstGroup);
    cursor =
        new GroupCursor(
            file,
            memory,
            positions,
            ranges -> reading.rulesOut(groups, ranges),
            first + skipped,
            first + groups.rows);
  }

  private boolean isFromFolder(int column) {
    return column >= table.ownColumns && !groups.keysInFile.contains(column - table.ownColumns);
  }

  @Override
  public @Nullable Batch next(int mostRows) throws IOException {
    try {
      Batch batch = cursor.next(mostRows);
      return batch == null
          ? null
          : new Batch(batch.size, positions.length, column -> read(batch, column));
    } catch (IOException | RuntimeException e) {
      throw explain(e);
    }
  }

  private Vector read(Batch batch, int column) {
    try {
      Vector cells =
          isFromFolder(column)
              ? partition.column(column - table.ownColumns).repeat(batch.size)
              : batch.column(column).as(table.types.get(column));
      if (cells.mostBytesOfACell() > memory.rowBytes
          && IntStream.range(0, cells.size)
              .anyMatch(row -> cells.bytesAt(row) - Vector.BYTES_PER_CELL > memory.rowBytes)) {
        throw rowOverLimit(groups.file, memory.rowBytes);
      }
      return cells;
    } catch (RuntimeException e) {
      throw Uncheck.get(() -> explain(e));
    }
  }

  public static FileException rowOverLimit(DataFile file, int rowBytes) {
    return file.overLimit(
        "has a row over the limit of " + rowBytes + " bytes. Select fewer columns.");
  }

  private RuntimeException explain(Exception failure) throws IOException {
    if (!(failure instanceof NoValueException)) {
      return table.format.explain(opened, memory, failure);
    }
    String name =
        table.names.get(ArrayUtils.indexOf(positions, ((NoValueException) failure).column));
    return groups.file.unreadable(
        "has "
            + failure.getMessage()
            + " in column '"
            + name
            + "', which Howdah cannot hold. A job that leaves that column out can read the others.");
  }

  @Override
  public long ruledOut() {
    return cursor.ruledOut();
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(cursor, opened);
  }
}
