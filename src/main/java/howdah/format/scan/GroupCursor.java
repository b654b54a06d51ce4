package howdah.format.scan;

import static java.util.Objects.requireNonNull;

import howdah.engine.vector.Batch;
import howdah.engine.vector.Nulls;
import howdah.format.columnar.ReaderMemory;
import howdah.format.columnar.RowGroupSource;
import howdah.format.columnar.ValueRange;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/** Goes through some of a file's rows, and passes over the row groups that a filter rules out. */
final class GroupCursor implements Closeable {
  /** Stands for a column that is not read, or that the file lacks. Its cells are null. */
  static final int ABSENT = -1;

  interface Filter {
    boolean rulesOut(Pruning.Ranges ranges) throws IOException;
  }

  private final RowGroupSource file;
  private final ReaderMemory memory;
  private final long footerMemory;
  private final Filter filter;
  private final RoaringBitmap deleted;
  private final int[] positions;
  private final int[] read;
  private RowGroupSource.@Nullable GroupReader group;
  private int nextGroup;

  /** Among the file's rows: the numbers of the next to give, and of the open group's end. */
  private long nextRow;

  private long groupEnd;
  private final long endRow;
  private long ruledOut;

  /**
   * {@code positions} has, for each of the table's columns, its place in the file. The rows whose
   * numbers are in {@code deleted} are left out.
   */
  GroupCursor(
      RowGroupSource file,
      ReaderMemory memory,
      int[] positions,
      Filter filter,
      RoaringBitmap deleted,
      long firstRow,
      long endRow) {
    this.deleted = deleted;
    this.file = file;
    this.memory = memory;
    this.positions = positions;
    this.filter = filter;
    this.endRow = endRow;
    footerMemory = memory.held();
    read =
        IntStream.of(positions)
            .filter(position -> position != ABSENT)
            .sorted()
            .distinct()
            .toArray();
    nextRow = firstRow;
  }

  /** How many rows lie in the row groups before this one. */
  static long rowsBefore(RowGroupSource file, int group) {
    return IntStream.range(0, group).mapToLong(file::rows).sum();
  }

  /** Up to {@code mostRows} further rows, or null after the last. */
  @Nullable Batch next(int mostRows) throws IOException {
    while (true) {
      // A long run of deleted rows is passed in full batches, even if few rows are asked for.
      boolean allDeleted =
          !deleted.isEmpty() && deleted.contains(nextRow, nextRow + Batch.MOST_ROWS);
      Batch batch = nextInFile(allDeleted ? Batch.MOST_ROWS : mostRows);
      Batch kept =
          batch == null || deleted.isEmpty()
              ? batch
              : withoutDeleted(batch, (int) (nextRow - batch.size));
      if (kept == null || kept.size > 0) {
        return kept;
      }
    }
  }

  private Batch withoutDeleted(Batch batch, int firstRow) {
    PeekableIntIterator gone = deleted.getIntIterator();
    gone.advanceIfNeeded(firstRow);
    int[] kept = new int[batch.size];
    int count = 0;
    for (int row = 0; row < batch.size; row++) {
      int nextGone = gone.hasNext() ? Math.min(batch.size, gone.next() - firstRow) : batch.size;
      while (row < nextGone) {
        kept[count++] = row++;
      }
    }
    return batch.keep(kept, count);
  }

  private @Nullable Batch nextInFile(int mostRows) throws IOException {
    while (nextRow < endRow && nextRow >= groupEnd) {
      enter(nextGroup++);
    }
    if (nextRow >= endRow) {
      return null;
    }
    int most = Math.min(mostRows, Batch.mostRowsOf(read.length));
    Batch batch =
        requireNonNull(group).next((int) Math.min(most, Math.min(groupEnd, endRow) - nextRow));
    nextRow += batch.size;
    return new Batch(
        batch.size,
        positions.length,
        column ->
            positions[column] == ABSENT
                ? new Nulls(batch.size)
                : batch.column(Arrays.binarySearch(read, positions[column])));
  }

  private void enter(int number) throws IOException {
    close();
    long groupStart = groupEnd;
    groupEnd += file.rows(number);
    if (nextRow >= groupEnd) {
      return;
    } else if (filter.rulesOut(
        column ->
            positions[column] == ABSENT
                ? ValueRange.NULLS
                : file.range(number, positions[column]))) {
      long end = Math.min(groupEnd, endRow);
      ruledOut += end - nextRow - (deleted.isEmpty() ? 0 : deleted.rangeCardinality(nextRow, end));
      nextRow = groupEnd;
    } else {
      group = file.read(number, read, nextRow - groupStart);
    }
  }

  /** How many rows so far lay in row groups that the filter ruled out. */
  long ruledOut() {
    return ruledOut;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(group);
    group = null;
    memory.returnTo(footerMemory);
  }
}
