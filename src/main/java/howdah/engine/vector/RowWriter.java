package howdah.engine.vector;

import howdah.engine.value.Type;
import howdah.engine.value.Value;
import java.io.IOException;
import java.util.Arrays;

/**
 * Makes batches of rows that come a cell at a time. A cell that is not set is null and costs no
 * time, so a row of a sparse table costs what its values do.
 */
public final class RowWriter {
  private final VectorBuilder[] columns;
  private final BatchSink sink;
  private final int mostRows;
  private int rows;
  private long textOfBatch;
  private long textOfRow;

  public RowWriter(int width, BatchSink sink) {
    this.sink = sink;
    columns = new VectorBuilder[width];
    Arrays.setAll(columns, any -> new VectorBuilder());
    mostRows = Batch.mostRowsOf(width);
  }

  /** Sets a cell of the current row to a value of {@code type}, or to its spelling. */
  public void set(int column, Type type, Value value) {
    if (!value.isNull()) {
      at(column).append(type, value);
      textOfRow += type == Type.STRING ? value.end() - value.start() : 0;
    }
  }

  public void setText(int column, char[] text, int start, int end) {
    at(column).appendText(text, start, end);
    textOfRow += end - start;
  }

  private VectorBuilder at(int column) {
    VectorBuilder cells = columns[column];
    if (cells.size() < rows) {
      cells.appendNulls(rows - cells.size());
    }
    return cells;
  }

  /** Roughly the bytes of the strings that the current row has so far. */
  public long textOfRow() {
    return textOfRow;
  }

  public void endRow() throws IOException {
    textOfBatch += textOfRow;
    textOfRow = 0;
    if (++rows == mostRows || textOfBatch > Batch.MOST_BYTES / 8) {
      flush();
    }
  }

  /** Passes on the rows that have ended. Call it after the last. */
  public void flush() throws IOException {
    if (rows > 0) {
      Vector[] built = new Vector[columns.length];
      Arrays.setAll(built, column -> at(column).take());
      Batch batch = Batch.of(rows, built);
      rows = 0;
      textOfBatch = 0;
      sink.accept(batch);
    }
  }
}
