package howdah.format.cell;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The first few distinct values that were seen. Once there are too many it stops looking, so a
 * column of ever new values costs nothing.
 */
public final class FirstValues implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MOST = 16;

  private static final char[] NOTHING = {};

  /** Each value's length, and then its characters. One array keeps wide tables small. */
  private char[] packed = NOTHING;

  private int count;
  private boolean hasMore;

  public void add(char[] text, int start, int end) {
    if (hasMore || contains(text, start, end)) {
      return;
    }
    int used = packed.length;
    hasMore = count == MOST || used + (end - start) >= NullValues.MOST_CHARS_IN_A_REMEDY;
    if (!hasMore) {
      packed = Arrays.copyOf(packed, used + 1 + (end - start));
      packed[used] = (char) (end - start);
      System.arraycopy(text, start, packed, used + 1, end - start);
      count++;
    }
  }

  private boolean contains(char[] text, int start, int end) {
    int length = end - start;
    for (int at = 0; at < packed.length; at += 1 + packed[at]) {
      if (packed[at] != length) {
        continue;
      }
      int same = 0;
      while (same < length && packed[at + 1 + same] == text[start + same]) {
        same++;
      }
      if (same == length) {
        return true;
      }
    }
    return false;
  }

  public void merge(FirstValues later) {
    for (int at = 0; at < later.packed.length; at += 1 + later.packed[at]) {
      add(later.packed, at + 1, at + 1 + later.packed[at]);
    }
    hasMore |= later.hasMore;
  }

  public List<String> list() {
    List<String> values = new ArrayList<>();
    for (int at = 0; at < packed.length; at += 1 + packed[at]) {
      values.add(new String(packed, at + 1, packed[at]));
    }
    return values;
  }

  /** Whether there were values beyond those in the list. */
  public boolean hasMore() {
    return hasMore;
  }
}
