package howdah.format.scan;

import howdah.engine.vector.Batch;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a stored file's rows as batches of its table's columns. */
public interface BatchReader extends Closeable {
  /**
   * Up to {@code mostRows} further rows, or null after the last. A column may be decoded only when
   * it is asked for, which must be before the next call, and can throw as this does.
   */
  @Nullable Batch next(int mostRows) throws IOException;

  /** How many rows so far lay in row groups that the filter ruled out. */
  long ruledOut();
}
