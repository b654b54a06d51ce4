package howdah.format.scan;

import howdah.engine.row.Row;
import howdah.engine.row.RowFormat;
import howdah.engine.value.Bytes;
import howdah.engine.value.TooMuchDataException;
import howdah.engine.value.Value;
import howdah.format.columnar.ColumnarFile;
import howdah.format.columnar.NoValueException;
import howdah.format.columnar.ReaderMemory;
import howdah.format.columnar.ValueRange;
import howdah.format.file.OpenFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@link RowGroups} as rows of their table. Columns are matched by name: one that the file
 * lacks is null, and one that the pass does not read is empty.
 */
public final class RowGroupsReader implements Closeable {
  private static final int ABSENT = -1;

  private final ColumnarScan reading;
  private final ColumnarTable table;
  private final RowGroups groups;
  private final OpenFile opened;
  private final ReaderMemory memory;
  private final ColumnarFile file;
  private final long footerMemory;

  /** For each of the table's columns, its position in the file. */
  private final int[] positions;

  private final boolean[] used;
  private final Bytes cells = new Bytes();
  private final Row row = new Row();
  private final Row partition = new Row();
  private final Value partitionCell = new Value();
  private ColumnarFile.@Nullable GroupReader group;
  private int nextGroup;
  private long remaining;
  private long toPassOver;
  private long ruledOut;

  RowGroupsReader(ColumnarScan reading, RowGroups groups, OpenFile opened, ReaderMemory memory)
      throws IOException {
    this.reading = reading;
    table = reading.table;
    this.groups = groups;
    this.opened = opened;
    this.memory = memory;
    file = table.format.open(opened, memory, table.heedsWriter);
    footerMemory = memory.held();
    positions = table.positionsIn(file.names());
    // Mostly the folders give all of the partition's cells, which then follow as they are.
    used = new boolean[groups.keysInFile.isEmpty() ? table.ownColumns : positions.length];
    for (int column = 0; column < used.length; column++) {
      used[column] = reading.scan.reads(column) && !isFromFolder(column);
    }
    if (used.length > table.ownColumns) {
      partition.parse(groups.partition, 0);
    }
    nextGroup = groups.firstGroup;
  }

  private boolean isFromFolder(int column) {
    return column >= table.ownColumns && !groups.keysInFile.contains(column - table.ownColumns);
  }

  /** Passes over the rows before {@code firstRow}, which counts from 0. */
  public void startAt(long firstRow) {
    toPassOver = firstRow;
  }

  /** The next row, which is good until the next call, or null after the last. */
  public @Nullable Row next() throws IOException {
    try {
      while (remaining == 0 && nextGroup < groups.endGroup) {
        enter(nextGroup++);
      }
      if (remaining == 0) {
        return null;
      }
      remaining--;
      return read(Objects.requireNonNull(group));
    } catch (IOException | RuntimeException e) {
      throw table.format.explain(opened, memory, e);
    }
  }

  private void enter(int number) throws IOException {
    leaveGroup();
    long rows = file.rows(number);
    if (toPassOver >= rows) {
      toPassOver -= rows;
    } else if (reading.rulesOut(groups, column -> rangeOf(number, column))) {
      ruledOut += rows;
    } else {
      int[] read =
          IntStream.range(0, used.length)
              .filter(column -> used[column] && positions[column] != ABSENT)
              .map(column -> positions[column])
              .toArray();
      group = file.read(number, read, toPassOver);
      remaining = rows - toPassOver;
      toPassOver = 0;
    }
  }

  private ValueRange rangeOf(int number, int column) throws IOException {
    return positions[column] == ABSENT ? ValueRange.NULLS : file.range(number, positions[column]);
  }

  private Row read(ColumnarFile.GroupReader reader) throws IOException {
    reader.advance();
    cells.clear();
    for (int column = 0, index = 0; column < used.length; column++) {
      if (isFromFolder(column)) {
        RowFormat.appendCell(cells, partition.read(column - table.ownColumns, partitionCell));
      } else if (!used[column]) {
        cells.append('\t');
      } else if (positions[column] == ABSENT) {
        RowFormat.appendNull(cells);
      } else {
        append(reader, index++, column);
      }
    }
    return row.parse(
        RowFormat.endRow(groups.keysInFile.isEmpty() ? cells.append(groups.partition) : cells));
  }

  private void append(ColumnarFile.GroupReader reader, int index, int column) throws IOException {
    try {
      Value value = reader.read(index);
      if (!value.isNull()
          && (long) cells.length() + value.end() - value.start() > reading.rowBytes) {
        throw groups.file.overLimit(
            "has a row over the limit of " + reading.rowBytes + " bytes. Select fewer columns.");
      }
      RowFormat.appendCell(cells, value);
    } catch (NoValueException | TooMuchDataException e) {
      String what = e instanceof NoValueException ? e.getMessage() : "too many combining marks";
      throw groups.file.unreadable(
          "has "
              + what
              + " in column '"
              + table.names.get(column)
              + "', which Howdah cannot hold. A job that leaves that column out can read the others.");
    }
  }

  /** How many rows so far lay in row groups that the filter ruled out. */
  public long ruledOut() {
    return ruledOut;
  }

  private void leaveGroup() throws IOException {
    IOUtils.close(group);
    group = null;
    memory.returnTo(footerMemory);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(group, opened);
  }
}
