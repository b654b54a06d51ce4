package howdah.engine.wordcount;

import howdah.engine.value.ByteLanes;
import howdah.engine.value.Bytes;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Numbers distinct byte strings 0, 1, 2 and so on, and counts how often each is met. This is the
 * innermost loop of counting words, and its cost is cache misses: so a key of up to sixteen bytes
 * is held in its slot, beside its count, and is found with one miss and no loop over bytes.
 */
final class TokenTable {
  private static final int FIRST_SLOTS = 1 << 8;
  static final int INLINE_BYTES = 16;
  private static final byte[] NO_BYTES = {};

  /**
   * A slot is four longs: a key's first eight bytes; its next eight, or a hash of all the rest; its
   * entry; and its count.
   */
  private static final int SLOT = 4;

  /** The key's length above its number plus one, or zero if the slot is free. */
  private static final int ENTRY = 2;

  private static final int COUNT = 3;

  /** Odd and random, so that no file can be made to collide. */
  private final long multiplier = ThreadLocalRandom.current().nextLong() * 2 + 1;

  private final ByteLanes lanes = new ByteLanes();
  private long[] slots = new long[SLOT * FIRST_SLOTS];
  private int[] starts = new int[FIRST_SLOTS];
  private Bytes keys = new Bytes();
  private int size;

  @SuppressWarnings("UnusedVariable") // It keeps the compiler from dropping the loads.
  private long fetched;

  /**
   * Counts the key and gives its number. A new key gets {@link #size} as it was before the call.
   */
  public int meet(byte[] source, int start, int end) {
    long tail =
        end - start <= INLINE_BYTES
            ? tail(lanes.at(source, start + 8), end - start)
            : hash(source, start + 8, end);
    long head = head(lanes.at(source, start), end - start);
    return meet(hash(head, tail), head, tail, source, start, end);
  }

  /** Counts a batch of short keys, each given as its head, its tail and its length. */
  void meetAll(long[] batch, int end) {
    // Loads that do not depend on each other wait for memory together, not one after another.
    long loaded = 0;
    for (int i = 0; i < end; i += 3) {
      int hash = hash(batch[i], batch[i + 1]);
      batch[i + 2] |= (long) hash << 32;
      loaded += slots[home(hash)] + slots[home(hash) + COUNT];
    }
    fetched = loaded;
    for (int i = 0; i < end; i += 3) {
      meet((int) (batch[i + 2] >>> 32), batch[i], batch[i + 1], NO_BYTES, 0, (int) batch[i + 2]);
    }
  }

  /** The first of the longs that stand for a key, from the lanes at its start. */
  static long head(long near, int length) {
    return ByteLanes.keep(near, Math.min(length, 8));
  }

  /** The second, for a key of at most {@link #INLINE_BYTES}, from the lanes after those. */
  static long tail(long far, int length) {
    return ByteLanes.keep(far, Math.max(length - 8, 0));
  }

  /** The source is read only for a long key. */
  private int meet(int hash, long head, long tail, byte[] source, int start, int end) {
    int length = end - start;
    for (int slot = home(hash); ; slot = (slot + SLOT) & (slots.length - 1)) {
      long entry = slots[slot + ENTRY];
      if (entry == 0) {
        return add(slot, head, tail, source, start, end);
      }
      int number = (int) entry - 1;
      if (((slots[slot] ^ head) | (slots[slot + 1] ^ tail) | ((entry >>> 32) ^ length)) == 0
          && (length <= INLINE_BYTES || holds(number, source, start, end))) {
        slots[slot + COUNT]++;
        return number;
      }
    }
  }

  public int size() {
    return size;
  }

  /** Replaces the buffer's content with the key that has this number. */
  public Bytes read(int number, Bytes into) {
    return into.clear().append(keys.array(), starts[number], starts[number + 1]);
  }

  /** How often each key was met, by its number. */
  long[] counts() {
    long[] counts = new long[size];
    for (int slot = 0; slot < slots.length; slot += SLOT) {
      if (slots[slot + ENTRY] != 0) {
        counts[(int) slots[slot + ENTRY] - 1] = slots[slot + COUNT];
      }
    }
    return counts;
  }

  /** The memory held, in bytes, or that would be if the next key made the table grow. */
  public long footprint() {
    return (isFull() ? 16L : 8L) * slots.length + 4L * starts.length + keys.array().length;
  }

  public void clear() {
    slots = new long[SLOT * FIRST_SLOTS];
    starts = new int[FIRST_SLOTS];
    keys = new Bytes();
    size = 0;
  }

  private boolean isFull() {
    return 2 * SLOT * size >= slots.length;
  }

  private boolean holds(int number, byte[] source, int start, int end) {
    return Bytes.compare(keys.array(), starts[number], starts[number + 1], source, start, end) == 0;
  }

  private int home(int hash) {
    return hash & (slots.length - SLOT);
  }

  private int hash(long head, long tail) {
    return (int) ((mix(mix(head) ^ tail) * multiplier) >>> 32);
  }

  private long mix(long bits) {
    long mixed = bits * multiplier;
    return mixed ^ mixed >>> 32;
  }

  private long hash(byte[] source, int start, int end) {
    long hash = 0;
    for (int at = start; at < end; at += 8) {
      hash = mix(hash ^ ByteLanes.keep(lanes.at(source, at), Math.min(8, end - at)));
    }
    return hash;
  }

  private int add(int slot, long head, long tail, byte[] source, int start, int end) {
    if (end - start > INLINE_BYTES) {
      keys.append(source, start, end);
    } else {
      keys.appendFixed(Long.reverseBytes(head), 8).appendFixed(Long.reverseBytes(tail), 8);
      keys.setLength(starts[size] + end - start);
    }
    boolean full = isFull();
    slots[slot] = head;
    slots[slot + 1] = tail;
    slots[slot + ENTRY] = (long) (end - start) << 32 | (size + 1);
    slots[slot + COUNT] = 1;
    if (++size == starts.length) {
      starts = Arrays.copyOf(starts, 2 * size);
    }
    starts[size] = keys.length();
    if (full) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    for (int from = 0; from < old.length; from += SLOT) {
      if (old[from + ENTRY] != 0) {
        int to = home(hash(old[from], old[from + 1]));
        while (slots[to + ENTRY] != 0) {
          to = (to + SLOT) & (slots.length - 1);
        }
        System.arraycopy(old, from, slots, to, SLOT);
      }
    }
  }
}
