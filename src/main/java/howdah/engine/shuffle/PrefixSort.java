package howdah.engine.shuffle;

import howdah.engine.value.Bytes;
import java.util.Arrays;
import java.util.List;

/**
 * Sorts keys by a few bytes at a time. Each key's next bytes and its place share a long, so most of
 * the work is a sort of longs that lie side by side, where comparing two keys would fetch both.
 */
final class PrefixSort {
  /** Fewer keys than this are compared whole. */
  private static final int FEW_KEYS = 48;

  /** Keys that agree for so many bytes are compared whole too, which bounds the recursion. */
  private static final int DEEPEST = 40;

  private final byte[][] keys;
  private final byte[][] before;
  private final long[] prefixes;

  private PrefixSort(List<byte[]> list) {
    keys = list.toArray(new byte[0][]);
    before = new byte[keys.length][];
    prefixes = new long[keys.length];
  }

  /** Gives the order of {@link Bytes#compare}. */
  static void sort(List<byte[]> list) {
    PrefixSort sort = new PrefixSort(list);
    sort.sort(0, list.size(), 0);
    for (int i = 0; i < list.size(); i++) {
      list.set(i, sort.keys[i]);
    }
  }

  /** The keys between the two places agree in their first {@code depth} bytes. */
  private void sort(int from, int to, int depth) {
    if (to - from < FEW_KEYS || depth >= DEEPEST) {
      Arrays.sort(keys, from, to, Bytes::compare);
      return;
    }
    int placeBits = Integer.SIZE - Integer.numberOfLeadingZeros(to - from);
    int width = (Long.SIZE - 1 - placeBits) / Byte.SIZE;
    for (int i = from; i < to; i++) {
      prefixes[i] = bytesOf(keys[i], depth, width) << placeBits | (i - from);
    }
    Arrays.sort(prefixes, from, to);
    System.arraycopy(keys, from, before, from, to - from);
    for (int i = from; i < to; i++) {
      keys[i] = before[from + (int) (prefixes[i] & ((1L << placeBits) - 1))];
    }
    for (int start = from, end = from + 1; start < to; start = end++) {
      while (end < to && prefixes[end] >>> placeBits == prefixes[start] >>> placeBits) {
        end++;
      }
      if (end - start > 1) {
        sort(start, end, depth + width);
      }
    }
  }

  /** Bytes past the key's end count as zeros, so keys that differ only there tie. */
  private static long bytesOf(byte[] key, int start, int width) {
    int present = Math.max(0, Math.min(width, key.length - start));
    return Bytes.readFixed(key, start, present) << (Byte.SIZE * (width - present));
  }
}
