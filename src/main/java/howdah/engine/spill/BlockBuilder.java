package howdah.engine.spill;

import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchBuilder;
import java.io.IOException;

/** Gathers rows into batches of about one size, and passes each on when it is full. */
public final class BlockBuilder {
  private final BatchBuilder open = new BatchBuilder();
  private final long blockBytes;
  private final int rowLimit;
  private final Taker taker;

  /** Takes a block, with the heap that it takes. */
  public interface Taker {
    void take(Batch block, long footprint) throws IOException;
  }

  /** {@code openBytes} is the heap for the block that is being filled. */
  public BlockBuilder(long openBytes, int rowLimit, Taker taker) {
    blockBytes = Math.min(BatchStore.LARGEST_BLOCK, openBytes / 2);
    this.rowLimit = rowLimit;
    this.taker = taker;
  }

  /** Adds the rows at {@code rows[from]} up to {@code rows[to]} of a batch that is cut. */
  public void add(Batch batch, int[] rows, int from, int to) throws IOException {
    batch.checkLoneRow(rowLimit);
    if (open.size() + to - from > Batch.MOST_ROWS) {
      flush();
    }
    open.append(batch, rows, from, to);
    if (open.footprint() >= blockBytes) {
      flush();
    }
  }

  /** Passes on the open block, unless it is empty. */
  public void flush() throws IOException {
    if (open.size() > 0) {
      long footprint = open.footprint();
      taker.take(open.take(), footprint);
    }
  }

  void clear() {
    open.take();
  }
}
