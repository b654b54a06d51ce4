package howdah.engine.pass;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** How a pass's rows are divided among reducers. Rows with equal leading columns go to the same. */
public final class Distribution implements Serializable {
  private static final long serialVersionUID = 1;

  /** All rows go to one reducer. */
  public static final Distribution SINGLE = byHash(0);

  private final int keys;
  private final boolean @Nullable [] descending;

  private Distribution(int keys, boolean @Nullable [] descending) {
    this.keys = keys;
    this.descending = descending;
  }

  /** For a pass whose rows may come in any order. */
  public static Distribution byHash(int keys) {
    return new Distribution(keys, null);
  }

  /** Reducers take ranges of the keys, so that their outputs follow each other in order. */
  public static Distribution byRange(boolean[] descending) {
    return new Distribution(descending.length, descending);
  }

  public static Distribution ascending(int keys, boolean inOrder) {
    return inOrder ? byRange(new boolean[keys]) : byHash(keys);
  }

  public int keys() {
    return keys;
  }

  /** Each key's direction, or null if the rows are divided by a hash. */
  public boolean @Nullable [] descending() {
    return descending;
  }
}
