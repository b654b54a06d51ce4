package howdah.engine.hash;

import howdah.engine.vector.Batch;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A join's second side in memory, which threads share. */
public final class HeldTable {
  /** A column's text is in one array. */
  public static final long LARGEST = 1L << 30;

  /** What a {@link RowIndex} takes for each row: its links, its slots and a copy of a short key. */
  private static final int INDEX_BYTES_PER_ROW = 32;

  private final Batch rows;
  private @Nullable Object indexed;

  public HeldTable(Batch rows) {
    this.rows = rows;
  }

  /** The heap that a table would take whose batches have so many bytes and rows. */
  public static long footprint(long bytes, long rows) {
    return bytes + INDEX_BYTES_PER_ROW * rows;
  }

  /** What {@code indexing} makes of the rows. Only the first thread to ask runs it. */
  public synchronized <T> T indexed(Class<T> type, Function<Batch, T> indexing) {
    if (indexed == null) {
      indexed = indexing.apply(rows);
    }
    return type.cast(indexed);
  }
}
