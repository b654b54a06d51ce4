package howdah.format.cell;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first few distinct values that were seen. Once there are too many it stops looking, so a
 * column of ever new values costs nothing.
 */
public final class FirstValues implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MOST = 16;
  private static final int HINTS = 64;

  private static final char[] NOTHING = {};

  /** Each value's length, and then its characters. One array keeps wide tables small. */
  private char[] packed = NOTHING;

  private int count;
  private boolean hasMore;

  /** By a hash of a value, where the last one with that hash was found. Null until a repeat. */
  private transient short @Nullable [] hints;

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

  boolean contains(char[] text, int start, int end) {
    int hash =
        start == end
            ? 0
            : (text[start] * 7 + text[end - 1] * 3 + text[(start + end) / 2] + end - start) % HINTS;
    if (hints != null && isAt(hints[hash], text, start, end)) {
      return true;
    }
    for (int at = 0; at < packed.length; at += 1 + packed[at]) {
      if (isAt(at, text, start, end)) {
        hints = hints == null ? new short[HINTS] : hints;
        hints[hash] = (short) at;
        return true;
      }
    }
    return false;
  }

  private boolean isAt(int at, char[] text, int start, int end) {
    if (packed[at] != end - start) {
      return false;
    }
    int differences = 0;
    for (int i = start; i < end; i++) {
      differences |= packed[at + 1 + i - start] ^ text[i];
    }
    return differences == 0;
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
