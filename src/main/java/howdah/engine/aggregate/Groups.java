package howdah.engine.aggregate;

import howdah.engine.hash.KeyTable;
import howdah.engine.pass.Task;
import howdah.engine.value.RowTooLongException;
import howdah.engine.value.Type;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.EntryCache;
import howdah.engine.vector.Vector;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.commons.io.function.IORunnable;

/**
 * A hash table of groups with their totals. The rows that it takes, and those that it gives, have
 * the keys and then a column for each total.
 */
public final class Groups {
  private static final int BYTES_PER_TOTAL = 10;

  private final int keys;
  private final List<Totals.Kind> kinds;
  private final int rowLimit;
  private final EntryCache byEntries = new EntryCache(() -> 1 << 18);
  private final Totals[] totals;
  private KeyTable table = new KeyTable();
  private int capacity;

  /** What the totals take that are strings or big numbers: for each group, and in all. */
  private long[] valueBytes = {};

  private long allValueBytes;

  Groups(int keys, List<Totals.Kind> kinds, int rowLimit) {
    this.keys = keys;
    this.kinds = kinds;
    this.rowLimit = rowLimit;
    totals = new Totals[kinds.size()];
    clear();
  }

  /** Passes on each distinct row, and again only after the rows so far have filled its memory. */
  public static BatchSink droppingRepeats(int width, Task task, BatchSink next) {
    return new Groups(width, Collections.emptyList(), task.rowLimit())
        .sendingTo(next, task.memory());
  }

  private void clear() {
    table = new KeyTable();
    byEntries.clear();
    Arrays.setAll(totals, i -> Totals.of(kinds.get(i), this::grow));
    capacity = 0;
    valueBytes = new long[0];
    allValueBytes = 0;
  }

  private void grow(int group, long bytes) {
    valueBytes = group < valueBytes.length ? valueBytes : Arrays.copyOf(valueBytes, capacity);
    valueBytes[group] += bytes;
    allValueBytes += bytes;
    RowTooLongException.checkOnTheWay(valueBytes[group], rowLimit);
  }

  int size() {
    return table.size();
  }

  long footprint() {
    return table.footprint() + (long) BYTES_PER_TOTAL * capacity * totals.length + allValueBytes;
  }

  /**
   * Calls {@code afterEach} whenever some rows have been added, which is where to look at its size.
   */
  void add(Batch batch, IORunnable afterEach) throws IOException {
    batch.cut(
        Batch.MOST_BYTES,
        some -> {
          add(some);
          afterEach.run();
        });
  }

  private void add(Batch batch) {
    int[] groups = groupsOf(batch.columnsBetween(0, keys));
    if (size() > capacity) {
      capacity = Math.max(size(), capacity + (capacity >> 1));
      for (Totals each : totals) {
        each.resize(capacity);
      }
    }
    for (int i = 0; i < totals.length; i++) {
      Vector values = batch.column(keys + i);
      if (values.type != Type.NULL) {
        totals[i].add(groups, values);
      }
    }
  }

  private int[] groupsOf(Batch ownKeys) {
    ownKeys.checkLoneRow(rowLimit);
    int[] groups = byEntries.numbersOf(ownKeys, rows -> table.add(ownKeys.keep(rows, rows.length)));
    return groups != null ? groups : table.add(ownKeys);
  }

  /** Gives the sink a row for each group, and leaves the table empty. */
  void drainTo(BatchSink sink) throws IOException {
    for (int from = 0, step = Batch.mostRowsOf(keys + totals.length); from < size(); from += step) {
      int start = from;
      int end = Math.min(size(), from + step);
      sink.accept(
          table
              .keys()
              .slice(start, end)
              .beside(new Batch(end - start, totals.length, i -> totals[i].read(start, end))));
    }
    clear();
  }

  /** A mapper's use of the table: it sends its totals whenever they outgrow its memory. */
  BatchSink sendingTo(BatchSink next, long memory) {
    return new BatchSink() {
      @Override
      public void accept(Batch batch) throws IOException {
        add(
            batch,
            () -> {
              if (footprint() > memory) {
                drainTo(next);
              }
            });
      }

      @Override
      public void finish() throws IOException {
        drainTo(next);
      }
    };
  }
}
