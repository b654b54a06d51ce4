package howdah.format.parquet;

import howdah.engine.value.Type;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Nulls;
import howdah.engine.vector.Vector;
import howdah.engine.vector.VectorBuilder;
import java.io.IOException;

/**
 * One column of one row group. It is asked for ever later rows, and may pass over the rest unread.
 */
interface ParquetColumn {
  /** How many rows from {@code row} on it can give as one vector: from one to {@code mostRows}. */
  int available(long row, int mostRows) throws IOException;

  /** Rows that {@link #available} has just promised. */
  Vector read(long row, int count) throws IOException;

  /** For lists and maps, and for the encodings that {@link FlatColumn} has no loop for. */
  static ParquetColumn of(ParquetCells cells, Type type) {
    return new ParquetColumn() {
      private Vector ahead = new Nulls(0);
      private long first;

      @Override
      public int available(long row, int mostRows) {
        if (row >= first + ahead.size) {
          for (first += ahead.size; first < row; first++) {
            cells.skip();
          }
          VectorBuilder some = new VectorBuilder();
          while (some.size() < mostRows && some.footprint() < Batch.MOST_BYTES / 16) {
            some.append(type, type == Type.NULL ? cells.next().setNull() : cells.next());
          }
          ahead = some.build();
        }
        return (int) Math.min(mostRows, first + ahead.size - row);
      }

      @Override
      public Vector read(long row, int count) {
        return ahead.slice((int) (row - first), (int) (row - first) + count);
      }
    };
  }
}
