package howdah.format.columnar;

import howdah.engine.vector.Batch;
import java.io.Closeable;
import java.io.IOException;

/** An open file whose rows lie in row groups, of which any columns can be read. */
public interface RowGroupSource {
  /** Reads some columns of one row group. */
  interface GroupReader extends Closeable {
    /**
     * From one to {@code mostRows} further rows, of which the caller must know that there are so
     * many. A column may be decoded only when it is asked for, which must be before the next call.
     */
    Batch next(int mostRows) throws IOException;

    @Override
    default void close() throws IOException {}
  }

  int groups();

  long rows(int group);

  ValueRange range(int group, int column) throws IOException;

  /** The reader starts at {@code firstRow}, counted from 0 in the group. */
  GroupReader read(int group, int[] columns, long firstRow) throws IOException;
}
