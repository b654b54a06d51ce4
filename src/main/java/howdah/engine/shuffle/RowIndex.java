package howdah.engine.shuffle;

import howdah.engine.row.Row;
import howdah.engine.value.Bytes;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A table in memory, whose rows are found by their leading cells. Equal values are spelled alike,
 * so those are compared as bytes. Each row must have a cell after them. Once it is sealed, any
 * number of threads may read it.
 */
public final class RowIndex {
  public static final int NONE = -1;

  /** Its rows are in one array. */
  public static final long LARGEST = 1L << 30;

  /** A row's start, its link to the next with the same key, and up to four slots. */
  private static final int BYTES_PER_ROW = 24;

  /** Odd and random, so that no file can be made to collide. */
  private final long multiplier = ThreadLocalRandom.current().nextLong() * 2 + 1;

  private final int keys;
  private final Bytes rows = new Bytes();
  private int count;
  private int[] starts = {};
  private int[] sameKey = {};

  /** For each key, its first row's number plus one. Zero marks a free slot. */
  private int[] slots = {};

  /** The rows will have so many bytes together. */
  public RowIndex(int keys, long bytes) {
    this.keys = keys;
    rows.reserve(Math.toIntExact(bytes));
  }

  /** The memory that a table would take. */
  public static long footprint(long bytes, long rows) {
    return bytes + BYTES_PER_ROW * rows;
  }

  public void add(Row row) {
    rows.append(row.bytes(), row.start(), row.end());
    count++;
  }

  public RowIndex seal() {
    starts = new int[count + 1];
    sameKey = new int[count];
    slots = new int[Integer.highestOneBit(Math.max(1, count)) * 4];
    byte[] bytes = rows.array();
    for (int at = 0, row = 0; at < rows.length(); at++) {
      if (bytes[at] == '\n') {
        starts[++row] = at + 1;
      }
    }
    for (int row = count - 1; row >= 0; row--) {
      int slot = slotOf(bytes, starts[row], endOfKey(row));
      sameKey[row] = slots[slot] - 1;
      slots[slot] = row + 1;
    }
    return this;
  }

  /** The first row that starts with these cells, each of which has its tab, or {@link #NONE}. */
  public int first(Bytes key) {
    return slots[slotOf(key.array(), 0, key.length())] - 1;
  }

  /** The next row with the same key, or {@link #NONE}. */
  public int next(int row) {
    return sameKey[row];
  }

  public byte[] bytes() {
    return rows.array();
  }

  /** Where a row starts in {@link #bytes}, which is also where the row before it ends. */
  public int start(int row) {
    return starts[row];
  }

  private int endOfKey(int row) {
    int at = starts[row];
    for (int cells = 0; cells < keys; at++) {
      cells += rows.array()[at] == '\t' ? 1 : 0;
    }
    return at;
  }

  /** The slot that has this key, or the free one where it belongs. */
  private int slotOf(byte[] key, int start, int end) {
    long hash = 0;
    for (int at = start; at < end; at++) {
      hash = (hash ^ (hash >>> 32) ^ key[at]) * multiplier;
    }
    int mask = slots.length - 1;
    int slot = (int) (hash >>> 32) & mask;
    while (slots[slot] != 0 && !startsWith(slots[slot] - 1, key, start, end)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private boolean startsWith(int row, byte[] key, int start, int end) {
    int rowEnd = Math.min(starts[row + 1], starts[row] + end - start);
    return Bytes.compare(rows.array(), starts[row], rowEnd, key, start, end) == 0;
  }
}
