package howdah.engine.sort;

import howdah.engine.spill.BatchStore;
import howdah.engine.spill.Scratch;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchBuilder;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Positions;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;

/** Sorts any number of rows inside one task, by storing sorted runs and merging them. */
public final class Sorter implements BatchSink {
  private static final int WIDEST_MERGE = 64;

  private final boolean[] descending;
  private final Scratch scratch;
  private final long memory;
  private final BatchBuilder held = new BatchBuilder();
  private final Deque<BatchStore> runs = new ArrayDeque<>();
  private long rows;

  /** It sorts by as many leading columns as {@code descending} has. */
  public Sorter(boolean[] descending, Scratch scratch, long memory) {
    this.descending = descending;
    this.scratch = scratch;
    this.memory = memory;
  }

  public long rows() {
    return rows;
  }

  @Override
  public void accept(Batch batch) throws IOException {
    rows += batch.size;
    batch.cut(
        Batch.MOST_BYTES,
        some -> {
          some.checkLoneRow(scratch.rowLimit());
          held.append(some);
          if (held.footprint() + (long) PrefixSort.BYTES_PER_ROW * held.size() > memory) {
            store(this::drainHeld);
          }
        });
  }

  /** Gives the sink the rows in order, until it has had enough, and leaves the sorter empty. */
  public void drainTo(BatchSink sink) throws IOException {
    rows = 0;
    if (runs.isEmpty()) {
      drainHeld(sink);
      return;
    }
    store(this::drainHeld);
    // A merge holds a block of each run, and as much again while it sorts some of their rows.
    long block = runs.stream().mapToLong(BatchStore::largestBlock).max().orElse(0) + 1;
    int width = (int) Math.max(2, Math.min(WIDEST_MERGE, memory / block / 3));
    while (runs.size() > width) {
      store(run -> merge(width, run));
    }
    merge(runs.size(), sink);
  }

  private void store(IOConsumer<BatchSink> sorted) throws IOException {
    BatchStore run = new BatchStore(scratch, memory, 0);
    sorted.accept(run);
    run.finish();
    runs.add(run);
  }

  private void drainHeld(BatchSink sink) throws IOException {
    Batch all = held.take();
    int[] order = PrefixSort.order(all, descending);
    for (int from = 0, step = Batch.mostRowsOf(all.width());
        from < all.size && !sink.hasEnough();
        from += step) {
      int[] some = Arrays.copyOfRange(order, from, Math.min(all.size, from + step));
      scratch.showLife();
      sink.accept(all.select(some, some.length));
    }
  }

  /**
   * Merges the oldest runs. Of the blocks in hand, one ends first. No later block has a row before
   * that end, so all rows up to it can be sorted and passed on together.
   */
  private void merge(int width, BatchSink sink) throws IOException {
    List<Run> open = new ArrayList<>();
    while (open.size() < width) {
      open.add(new Run(runs.remove()));
    }
    while (!sink.hasEnough()) {
      Batch first = null;
      for (Run run : open) {
        if (run.fill()
            && (first == null
                || RowOrder.compare(
                        run.block, run.block.size - 1, first, first.size - 1, descending, 0)
                    < 0)) {
          first = run.block;
        }
      }
      if (first == null) {
        break;
      }
      for (Run run : open) {
        run.passOn(RowOrder.countUpTo(run.block, first, first.size - 1, descending));
      }
      drainHeld(sink);
    }
    for (Run run : open) {
      run.store.delete();
    }
  }

  private final class Run {
    final BatchStore store;
    Batch block = Batch.of(0);
    private int nextBlock;
    private int nextRow;

    Run(BatchStore store) {
      this.store = store;
    }

    /** Returns whether rows are left. */
    boolean fill() throws IOException {
      if (nextRow == block.size) {
        block = nextBlock < store.blocks() ? store.take(nextBlock++) : Batch.of(0);
        nextRow = 0;
      }
      return block.size > 0;
    }

    void passOn(int end) {
      if (end > nextRow) {
        held.append(block, Positions.between(0, end), nextRow, end);
        nextRow = end;
      }
    }
  }
}
