package howdah.storage;

import howdah.engine.row.Row;
import java.io.Closeable;
import org.jspecify.annotations.Nullable;

/** Reads rows in order. An I/O failure is thrown unchecked, already explained for the user. */
public interface RowCursor extends Closeable {
  /** The next row, which is valid until the next call, or null after the last. */
  @Nullable Row next();

  /** Where a new cursor must start to give the rows that this one has not given. */
  long position();

  @Override
  default void close() {}
}
