package howdah.engine.sort;

import howdah.engine.pass.Step;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchBuilder;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Positions;
import howdah.engine.vector.Vector;
import java.io.IOException;
import java.util.function.IntPredicate;

/**
 * Follows sorted rows, and numbers them from 0 within each group that shares its leading columns.
 */
public final class Ranks {
  private final int keys;
  private final BatchBuilder latest = new BatchBuilder();
  private long next;

  public Ranks(int keys) {
    this.keys = keys;
  }

  /** The ranks of the next rows. */
  public long[] of(Batch batch) {
    Batch own = batch.columnsBetween(0, keys);
    Batch before = latest.take();
    boolean[] starts = new boolean[batch.size];
    for (int index = 0; index < keys; index++) {
      Vector column = own.column(index);
      starts[0] |= before.size > 0 && column.order(0, before.column(index), 0, false) != 0;
      for (int row = 1; row < starts.length; row++) {
        starts[row] = starts[row] || column.order(row, column, row - 1, false) != 0;
      }
    }
    latest.append(own, new int[] {batch.size - 1}, 0, 1);
    long[] ranks = new long[batch.size];
    for (int row = 0; row < ranks.length; row++) {
      ranks[row] = starts[row] ? 0 : next;
      next = ranks[row] + 1;
    }
    return ranks;
  }

  /** Passes on the first {@code count} of each group of sorted rows. */
  public static BatchSink firstOfEach(int keys, long count, BatchSink next) {
    Ranks ranks = new Ranks(keys);
    return new Step.Running(next) {
      @Override
      public void accept(Batch batch) throws IOException {
        long[] ranked = ranks.of(batch);
        passOn(batch, row -> ranked[row] < count, next);
      }

      @Override
      public boolean hasEnough() {
        return (keys == 0 && ranks.next >= count) || next.hasEnough();
      }
    };
  }

  /** Gives the sink the rows that are wanted, if any are. */
  static void passOn(Batch batch, IntPredicate wanted, BatchSink sink) throws IOException {
    int[] rows = Positions.where(batch.size, wanted);
    if (rows.length > 0) {
      sink.accept(batch.keep(rows, rows.length));
    }
  }
}
