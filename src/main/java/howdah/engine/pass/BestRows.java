package howdah.engine.pass;

import howdah.engine.expression.Expression;
import howdah.engine.row.Row;
import howdah.engine.shuffle.KeyTable;
import howdah.engine.shuffle.KeyWriter;
import howdah.engine.shuffle.Shuffle;
import howdah.engine.value.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Sends only the first n rows of each group, from a bounded heap a group. A key is the group's
 * fields, the order's, then the row's cells, which break ties. Most rows lose to the heap's worst
 * on the order's fields alone, and cost no allocation.
 */
public final class BestRows implements MapStep {
  private static final int HEAP_OVERHEAD = 96;
  private static final int KEY_OVERHEAD = 32;

  private final KeyWriter group;
  private final KeyWriter order;
  private final KeyWriter cells;
  private final long n;
  private final long memory;
  private final Shuffle shuffle;
  private final KeyTable groups = new KeyTable();
  private final List<PriorityQueue<byte[]>> heaps = new ArrayList<>();
  private final Bytes key = new Bytes();
  private long heapBytes;

  public BestRows(
      List<Expression> groupBy,
      KeyWriter order,
      List<Expression> columns,
      long n,
      Task task,
      Shuffle shuffle) {
    group = KeyWriter.ascending(groupBy);
    this.order = order;
    cells = KeyWriter.ascending(columns);
    this.n = n;
    memory = task.memory();
    this.shuffle = shuffle;
  }

  @Override
  public void accept(Row row) throws IOException {
    int number = groups.meet(group.append(row, key.clear()));
    if (number == heaps.size()) {
      heaps.add(new PriorityQueue<>(2, (a, b) -> Bytes.compare(b, a)));
      heapBytes += HEAP_OVERHEAD;
    }
    PriorityQueue<byte[]> heap = heaps.get(number);
    boolean full = heap.size() >= n;
    order.append(row, key);
    if (full && losesTo(heap.element())) {
      return;
    }
    cells.append(row, key);
    if (full) {
      if (losesTo(heap.element())) {
        return;
      }
      heapBytes -= heap.remove().length + KEY_OVERHEAD;
    }
    heap.add(key.toArray());
    heapBytes += key.length() + KEY_OVERHEAD;
    if (heapBytes + groups.footprint() > memory) {
      finish();
    }
  }

  /** Whether the key so far already sorts after the other. */
  private boolean losesTo(byte[] worst) {
    int common = Math.min(key.length(), worst.length);
    return Bytes.compare(key.array(), 0, common, worst, 0, common) > 0;
  }

  @Override
  public void finish() throws IOException {
    for (PriorityQueue<byte[]> heap : heaps) {
      for (byte[] best : heap) {
        shuffle.send(key.clear().append(best), Shuffle.NO_VALUE);
      }
    }
    heaps.clear();
    groups.clear();
    heapBytes = 0;
  }
}
