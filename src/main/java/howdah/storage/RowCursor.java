package howdah.storage;

import howdah.engine.value.Type;
import howdah.engine.vector.BatchSink;
import howdah.format.row.Row;
import howdah.format.row.RowBatcher;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows in order, as text. An I/O failure is thrown unchecked, already explained for the user.
 */
public interface RowCursor extends Closeable {
  /** The next row, which is valid until the next call, or null after the last. */
  @Nullable Row next();

  /** Where a new cursor must start to give the rows that this one has not given. */
  long position();

  @Override
  default void close() {}

  /** Gives the sink the rest of the rows, whose columns have these types. */
  default void copyTo(List<Type> types, BatchSink sink) throws IOException {
    RowBatcher batches = new RowBatcher(types, any -> true, sink);
    for (Row row = next(); row != null; row = next()) {
      batches.add(row);
    }
    batches.flush();
  }
}
