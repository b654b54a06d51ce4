package howdah.format.scan;

import static java.util.Objects.requireNonNull;

import howdah.engine.vector.Batch;
import howdah.engine.vector.Vector;
import howdah.format.columnar.ColumnarFile;
import howdah.format.columnar.NoValueException;
import howdah.format.columnar.ReaderMemory;
import howdah.format.columnar.RowGroupSource;
import howdah.format.columnar.SchemaField;
import howdah.format.columnar.ValueRange;
import howdah.format.file.DataFile;
import howdah.format.file.FileException;
import howdah.format.file.OpenFile;
import howdah.format.hive.TextLines;
import howdah.format.hive.TextOptions;
import howdah.format.hive.TextRows;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Reads {@link RowGroups} of a user's file. Columns are matched by name, unless the table declares
 * how. One that the file lacks, or that the pass does not read, is null.
 */
public final class RowGroupsReader implements BatchReader {
  private final ColumnarTable table;
  private final RowGroups groups;
  private final OpenFile opened;
  private final ReaderMemory memory;
  private final Constants constants;
  private final GroupCursor cursor;

  /** For each of the table's columns, its position in the file. */
  private final int[] positions;

  /** See {@link DeclaredColumns#conversions}. */
  private final Map<Integer, UnaryOperator<Vector>> conversions = new HashMap<>();

  /** It passes over the first {@code skipped} rows of the groups. */
  RowGroupsReader(
      ColumnarScan reading, RowGroups groups, long skipped, OpenFile opened, ReaderMemory memory)
      throws IOException {
    table = reading.table;
    this.groups = groups;
    this.opened = opened;
    this.memory = memory;
    constants = reading.constantsOf(groups);
    IntPredicate isRead = column -> reading.scan.reads(column) && !isConstant(column);
    DeclaredFile declared = groups.declared;
    RowGroupSource source;
    long first = 0;
    long end = groups.rows;
    if (declared != null && declared.format == DeclaredFile.Format.TEXT) {
      List<SchemaField> fields = requireNonNull(table.declared).children;
      source =
          new TextRows(
              opened,
              new TextOptions(declared.options),
              SchemaField.struct(fields.subList(0, fields.size() - declared.constants.size())),
              groups.bytesBefore,
              groups.rows,
              memory);
      positions = IntStream.range(0, table.names.size()).toArray();
    } else {
      ColumnarFile file = format().open(opened, memory, table.heedsWriter);
      positions =
          declared == null
              ? table.positionsIn(file.names())
              : matchDeclared(file, declared, isRead);
      source = file;
      first = GroupCursor.rowsBefore(file, groups.firstGroup);
      end = GroupCursor.rowsBefore(file, groups.endGroup);
    }
    Arrays.setAll(
        positions, column -> isRead.test(column) ? positions[column] : GroupCursor.ABSENT);
    RoaringBitmap deleted = declared == null ? new RoaringBitmap() : declared.deletedRows();
    if (skipped > 0 && !deleted.isEmpty()) {
      first =
          RoaringBitmap.andNot(RoaringBitmap.bitmapOfRange(first, end), deleted)
              .select((int) skipped);
    } else {
      first += skipped;
    }
    cursor =
        new GroupCursor(
            source,
            memory,
            positions,
            ranges ->
                reading.rulesOut(
                    groups,
                    column ->
                        conversions.containsKey(column) ? ValueRange.UNKNOWN : ranges.of(column)),
            deleted,
            first,
            end);
  }

  private int[] matchDeclared(ColumnarFile file, DeclaredFile declared, IntPredicate isRead) {
    boolean byPosition =
        declared.options.containsKey(DeclaredFile.BY_POSITION)
            || ColumnarTable.areUnnamed(format(), file.names());
    DeclaredColumns columns =
        new DeclaredColumns(
            requireNonNull(table.declared),
            file.schema(),
            new FieldMatching(groups.file, byPosition),
            isRead);
    conversions.putAll(columns.conversions);
    return columns.positions;
  }

  private ColumnarFormat format() {
    return groups.declared == null ? table.format : groups.declared.format.columnar();
  }

  private boolean isConstant(int column) {
    int position = constants.positionOf(column);
    return position >= 0 && !groups.keysInFile.contains(position);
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
          isConstant(column)
              ? constants.cells.column(constants.positionOf(column)).repeat(batch.size)
              : conversions
                  .getOrDefault(column, UnaryOperator.identity())
                  .apply(batch.column(column))
                  .as(table.types.get(column));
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
      return groups.declared != null && groups.declared.format == DeclaredFile.Format.TEXT
          ? memory.refusal().orElse(opened.explain(failure, TextLines.DAMAGED))
          : format().explain(opened, memory, failure);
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
