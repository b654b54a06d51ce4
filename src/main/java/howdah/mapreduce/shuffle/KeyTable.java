package howdah.mapreduce.shuffle;

import howdah.mapreduce.row.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Numbers distinct byte strings 0, 1, 2 and so on, so that a mapper can keep totals in plain
 * arrays. This is the innermost loop of counting and grouping: a key of up to eight bytes is held
 * in its slot, and is found with one multiplication and one cache line.
 */
public final class KeyTable {
  private static final int FIRST_SLOTS = 1 << 10;

  /** Odd and random, so that no file can be made to collide. */
  private final long multiplier = ThreadLocalRandom.current().nextLong() * 2 + 1;

  /** Two longs a slot: the key itself or its hash; then its length and its number plus one. */
  private long[] slots = new long[2 * FIRST_SLOTS];

  private int[] starts = new int[FIRST_SLOTS];
  private Bytes keys = new Bytes();
  private ByteBuffer words = ByteBuffer.allocate(0);
  private int size;

  /** The key's number. A new key gets {@link #size} as it was before the call. */
  public int number(byte[] source, int start, int end) {
    int length = end - start;
    long digest = length <= 8 ? pack(source, start, length) : hash(source, start, end);
    int mask = slots.length - 1;
    for (int slot = home(digest, length); ; slot = (slot + 2) & mask) {
      long entry = slots[slot + 1];
      if (entry == 0) {
        return add(slot, digest, source, start, end);
      }
      int number = (int) entry - 1;
      if (slots[slot] == digest
          && entry >>> 32 == length
          && (length <= 8 || holds(number, source, start, end))) {
        return number;
      }
    }
  }

  public int number(Bytes key) {
    return number(key.array(), 0, key.length());
  }

  public int size() {
    return size;
  }

  /** Replaces the buffer's content with the key that has this number. */
  public Bytes read(int number, Bytes into) {
    return into.clear().append(keys.array(), starts[number], starts[number + 1]);
  }

  /** The memory held, in bytes. */
  public long footprint() {
    return 8L * slots.length + 4L * starts.length + keys.array().length;
  }

  public void clear() {
    slots = new long[2 * FIRST_SLOTS];
    starts = new int[FIRST_SLOTS];
    keys = new Bytes();
    size = 0;
  }

  private boolean holds(int number, byte[] source, int start, int end) {
    return Bytes.compare(keys.array(), starts[number], starts[number + 1], source, start, end) == 0;
  }

  private int home(long digest, long length) {
    long mixed = (digest + length) * multiplier;
    return (int) (((mixed ^ mixed >>> 32) * 0x9E3779B97F4A7C15L) >>> 32) & (slots.length - 2);
  }

  /** Up to eight bytes as a number, the first lowest. */
  @SuppressWarnings({"ByteBufferBackingArray", "ReferenceEquality"}) // It wraps whole arrays only.
  private long pack(byte[] source, int start, int length) {
    if (length == 0 || start + 8 > source.length) {
      long packed = 0;
      for (int i = length - 1; i >= 0; i--) {
        packed = packed << 8 | (source[start + i] & 0xFF);
      }
      return packed;
    }
    if (words.array() != source) {
      words = ByteBuffer.wrap(source).order(ByteOrder.LITTLE_ENDIAN);
    }
    return words.getLong(start) & (-1L >>> (64 - 8 * length));
  }

  private long hash(byte[] source, int start, int end) {
    long hash = multiplier;
    for (int at = start; at < end; at += 8) {
      hash = (hash ^ pack(source, at, Math.min(8, end - at))) * multiplier;
      hash ^= hash >>> 29;
    }
    return hash;
  }

  private int add(int slot, long digest, byte[] source, int start, int end) {
    slots[slot] = digest;
    slots[slot + 1] = (long) (end - start) << 32 | ++size;
    if (size == starts.length) {
      starts = Arrays.copyOf(starts, 2 * size);
    }
    starts[size] = keys.append(source, start, end).length();
    if (4 * size > slots.length) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    for (int from = 0; from < old.length; from += 2) {
      if (old[from + 1] != 0) {
        int to = home(old[from], old[from + 1] >>> 32);
        while (slots[to + 1] != 0) {
          to = (to + 2) & (slots.length - 1);
        }
        slots[to] = old[from];
        slots[to + 1] = old[from + 1];
      }
    }
  }
}
