package howdah.table;

import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Chooses the neighbouring parts of a table that are to become one. A part is merged with those
 * after it once they have grown to a quarter of its size. So a table has few parts, each far
 * smaller than the one before, and a row is rewritten only a few times however many appends follow.
 */
final class MergePolicy {
  /** Rewriting a part of this size costs about what a few jobs pay for opening it. */
  private static final long ALWAYS_MERGED = 1 << 20;

  /** Opening a part of half this size costs nothing beside reading it. */
  static final long LARGEST = 128 << 20;

  private static final int GROWTH = 4;

  private MergePolicy() {}

  /**
   * The last run of parts that should be merged, or none. {@code sizeOf} is over {@link #LARGEST}
   * for a part that cannot be.
   */
  static <T> List<T> choose(List<T> parts, ToLongFunction<T> sizeOf) {
    for (int end = parts.size(); end > 1; end--) {
      int first = end;
      for (long total = 0; first > 0; first--) {
        long size = sizeOf.applyAsLong(parts.get(first - 1));
        if (size > LARGEST / 2
            || total + size > LARGEST
            || (first < end && size > Math.max(ALWAYS_MERGED, GROWTH * total))) {
          break;
        }
        total += size;
      }
      if (end - first > 1) {
        return parts.subList(first, end);
      }
    }
    return List.of();
  }
}
