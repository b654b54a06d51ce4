package howdah.format.parquet;

import howdah.engine.vector.Batch;
import howdah.engine.vector.Vector;
import howdah.format.columnar.NoValueException;
import howdah.format.columnar.RowGroupSource;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Reads some columns of a row group. A batch ends where one of their pages does. */
final class ParquetGroup implements RowGroupSource.GroupReader {
  private final int[] positions;
  private final ParquetColumn[] columns;
  private long nextRow;

  /** {@code positions} has each column's place in the file. */
  ParquetGroup(int[] positions, ParquetColumn[] columns, long firstRow) {
    this.positions = positions;
    this.columns = columns;
    nextRow = firstRow;
  }

  @Override
  public Batch next(int mostRows) throws IOException {
    long row = nextRow;
    int rows = mostRows;
    for (int i = 0; i < columns.length; i++) {
      try {
        rows = columns[i].available(row, rows);
      } catch (NoValueException e) {
        throw e.inColumn(positions[i]);
      }
    }
    int size = rows;
    nextRow += size;
    return new Batch(size, columns.length, i -> read(i, row, size));
  }

  private Vector read(int column, long row, int size) {
    if (row + size != nextRow) {
      throw new IllegalStateException("A column was asked for after the next batch");
    }
    try {
      return columns[column].read(row, size);
    } catch (NoValueException e) {
      throw e.inColumn(positions[column]);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
