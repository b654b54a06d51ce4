package howdah.format.scan;

import howdah.engine.pass.Scan;
import howdah.engine.value.Type;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Vector;
import howdah.format.columnar.ReaderMemory;
import howdah.format.file.DataFile;
import howdah.format.file.FileException;
import howdah.format.file.OpenFile;
import howdah.format.parquet.TablePart;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Reads a part of one of Howdah's own tables. Whatever in it makes no sense is damage. */
public final class PartReader implements BatchReader {

  private final OpenFile opened;
  private final ReaderMemory memory;
  private final TablePart part;
  private final List<Type> types;
  private final Scan scan;
  private GroupCursor cursor;

  /**
   * {@code types} is empty for a stage's output, whose columns have the types that were written.
   */
  private PartReader(OpenFile opened, ReaderMemory memory, List<Type> types, Scan scan)
      throws IOException {
    this.opened = opened;
    this.memory = memory;
    this.types = types;
    this.scan = scan;
    part = new TablePart(opened, memory);
    cursor = cursorOver(0, rows());
  }

  /** The part must have rows, so its length is not zero. */
  public static PartReader open(
      FileSystem files, Path file, long length, List<Type> types, Scan scan, ReaderMemory memory)
      throws IOException {
    String path = file.toUri().getPath();
    OpenFile opened =
        new OpenFile(
            new DataFile(path, file.toString(), 0, length, DataFile.OWN), files, files.open(file));
    try {
      return new PartReader(opened, memory, types, scan);
    } catch (IOException | RuntimeException e) {
      opened.close();
      throw explain(opened, memory, e);
    }
  }

  public long rows() {
    return GroupCursor.rowsBefore(part, part.groups());
  }

  /** From now on it reads the rows between these two numbers. */
  public void moveTo(long firstRow, long endRow) throws IOException {
    cursor.close();
    cursor = cursorOver(firstRow, endRow);
  }

  private GroupCursor cursorOver(long firstRow, long endRow) {
    int[] positions =
        IntStream.range(0, part.width())
            .map(column -> scan.reads(column) ? column : GroupCursor.ABSENT)
            .toArray();
    // Rows that a join's filter would drop are still read, since the job counts their partners.
    GroupCursor.Filter filter =
        ranges -> scan.isApplied() && Pruning.rulesOut(scan, Constants.NONE, ranges, true);
    return new GroupCursor(part, memory, positions, filter, new RoaringBitmap(), firstRow, endRow);
  }

  @Override
  public @Nullable Batch next(int mostRows) throws IOException {
    try {
      Batch batch = cursor.next(mostRows);
      return batch == null
          ? null
          : new Batch(batch.size, batch.width(), column -> read(batch, column));
    } catch (IOException | RuntimeException e) {
      throw explain(opened, memory, e);
    }
  }

  private Vector read(Batch batch, int column) {
    try {
      return types.isEmpty() ? batch.column(column) : batch.column(column).as(types.get(column));
    } catch (RuntimeException e) {
      throw Uncheck.get(() -> explain(opened, memory, e));
    }
  }

  private static RuntimeException explain(OpenFile opened, ReaderMemory memory, Exception cause)
      throws IOException {
    opened.throwIfHdfsFailed();
    FileException damage = opened.file().refusal(FileException.Reason.DATA_DAMAGED, "is damaged.");
    damage.addSuppressed(cause);
    return memory.refusal().orElse(damage);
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
