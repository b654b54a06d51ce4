package howdah.engine.sort;

import howdah.engine.value.ByteLanes;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BigNumbers;
import howdah.engine.vector.Longs;
import howdah.engine.vector.PackedBits;
import howdah.engine.vector.Texts;
import howdah.engine.vector.Vector;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.stream.IntStream;

/**
 * Sorts a batch a column at a time, and strings eight bytes at a time. Each row's next bits and its
 * place share a long, so most of the work is a sort of longs that lie side by side, where comparing
 * two rows would fetch both. Only rows that tie go on to further bits.
 */
public final class PrefixSort {
  /** The heap that sorting takes for each row. */
  static final int BYTES_PER_ROW = 20;

  /** Up to so many rows are compared whole. */
  private static final int FEW_ROWS = 12;

  private static final int DIGIT_BITS = 11;

  private final Batch batch;
  private final boolean[] descending;
  private final int[] order;
  private long[] prefixes;
  private long[] spare;
  private final ByteLanes lanes = new ByteLanes();

  /** Strings may agree for megabytes, which is too deep for recursion. */
  private final Deque<Ties> remaining = new ArrayDeque<>();

  /** Rows that agree in all columns before one, and in so many of its bytes. */
  private static final class Ties {
    final int from;
    final int to;
    final int column;
    final int depth;

    Ties(int from, int to, int column, int depth) {
      this.from = from;
      this.to = to;
      this.column = column;
      this.depth = depth;
    }
  }

  private PrefixSort(Batch batch, boolean[] descending) {
    this.batch = batch;
    this.descending = descending;
    order = IntStream.range(0, batch.size).toArray();
    prefixes = new long[batch.size];
    spare = new long[batch.size];
  }

  /** The numbers of the batch's rows, in their {@link RowOrder}. */
  public static int[] order(Batch batch, boolean[] descending) {
    PrefixSort sort = new PrefixSort(batch, descending);
    sort.schedule(0, batch.size, 0, 0);
    while (!sort.remaining.isEmpty()) {
      sort.refine(sort.remaining.pop());
    }
    return sort.order;
  }

  private void schedule(int from, int to, int column, int depth) {
    if (column == descending.length) {
      return;
    } else if (to - from > FEW_ROWS) {
      remaining.push(new Ties(from, to, column, depth));
      return;
    }
    for (int i = from + 1; i < to; i++) {
      int row = order[i];
      int place = i;
      for (; place > from && compare(row, order[place - 1], column) < 0; place--) {
        order[place] = order[place - 1];
      }
      order[place] = row;
    }
  }

  private int compare(int row, int other, int column) {
    return RowOrder.compare(batch, row, batch, other, descending, column);
  }

  private void refine(Ties ties) {
    Vector column = batch.column(ties.column);
    int end = moveNullsLast(column, ties.from, ties.to);
    schedule(end, ties.to, ties.column + 1, 0);
    if (column instanceof BigNumbers) {
      int[] sorted =
          Arrays.stream(order, ties.from, end)
              .boxed()
              .sorted((a, b) -> compare(a, b, ties.column))
              .mapToInt(row -> row)
              .toArray();
      System.arraycopy(sorted, 0, order, ties.from, sorted.length);
    } else if (end - ties.from > 1) {
      sortByPrefixes(column, new Ties(ties.from, end, ties.column, ties.depth));
    }
  }

  /** Returns where the nulls start. */
  private int moveNullsLast(Vector column, int from, int to) {
    int end = to;
    for (int i = to - 1; column.nulls != null && i >= from; i--) {
      int row = order[i];
      if (column.nulls[row]) {
        order[i] = order[--end];
        order[end] = row;
      }
    }
    return end;
  }

  private void sortByPrefixes(Vector column, Ties ties) {
    int from = ties.from;
    int to = ties.to;
    long flip = descending[ties.column] ? -1 : 0;
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int i = from; i < to; i++) {
      long prefix = prefixOf(column, order[i], ties.depth) ^ flip;
      prefixes[i] = prefix;
      least = Math.min(least, prefix);
      greatest = Math.max(greatest, prefix);
    }
    // Prefixes that differ in too many bits to share a long with a row's number lose their lowest.
    int rowBits = PackedBits.widthOf(batch.size);
    int width = PackedBits.widthOf(greatest - least);
    int lost = Math.max(0, width + rowBits - (Long.SIZE - 1));
    for (int i = from; i < to; i++) {
      prefixes[i] = (prefixes[i] - least) >>> lost << rowBits | order[i];
    }
    sortLongs(from, to, rowBits, rowBits + width - lost);
    for (int i = from; i < to; i++) {
      order[i] = (int) (prefixes[i] & ((1L << rowBits) - 1));
    }
    for (int start = from, end = from + 1; start < to; start = end++) {
      long prefix = prefixes[start] >>> rowBits;
      while (end < to && prefixes[end] >>> rowBits == prefix) {
        end++;
      }
      if (end - start == 1) {
        continue;
      }
      if (lost > 0) {
        schedule(start, end, ties.column, ties.depth);
      } else if (column instanceof Texts && (byte) ((prefix + least) ^ flip) != 0) {
        schedule(start, end, ties.column, ties.depth + Long.BYTES);
      } else {
        schedule(start, end, ties.column + 1, 0);
      }
    }
  }

  /** Bytes past a string's end count as zeros, which no string holds. */
  private long prefixOf(Vector column, int row, int depth) {
    if (column instanceof Longs) {
      return ((Longs) column).values[row];
    }
    Texts texts = (Texts) column;
    int start = texts.start(row) + depth;
    long bytes =
        ByteLanes.keep(
            lanes.at(texts.dictionary.bytes, start), Math.min(Long.BYTES, texts.end(row) - start));
    return Long.reverseBytes(bytes) ^ Long.MIN_VALUE;
  }

  /** Sorts prefixes by their bits between two places: many by a radix sort, from the lowest up. */
  private void sortLongs(int from, int to, int lowestBit, int endBit) {
    if (to - from < 1 << DIGIT_BITS && endBit > lowestBit) {
      Arrays.sort(prefixes, from, to);
      return;
    }
    int mask = (1 << DIGIT_BITS) - 1;
    for (int shift = lowestBit; shift < endBit; shift += DIGIT_BITS) {
      long[] source = prefixes;
      long[] target = spare;
      int[] starts = new int[mask + 2];
      starts[0] = from;
      for (int i = from; i < to; i++) {
        starts[((int) (source[i] >>> shift) & mask) + 1]++;
      }
      for (int digit = 0; digit < mask; digit++) {
        starts[digit + 1] += starts[digit];
      }
      for (int i = from; i < to; i++) {
        target[starts[(int) (source[i] >>> shift) & mask]++] = source[i];
      }
      prefixes = target;
      spare = source;
    }
  }
}
