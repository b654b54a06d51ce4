package howdah.admission;

import static java.util.Objects.requireNonNullElse;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Says which owner is served next, wherever owners compete: the one who holds the least, and among
 * equals the one who was served longest ago.
 */
public final class FairShare {
  /** Beyond this many owners, the longest idle are forgotten, and count as never served. */
  private static final int OWNERS_REMEMBERED = 100;

  /** How much each owner holds, in the order in which the owners were last served. */
  private final Map<String, Long> held = new LinkedHashMap<>();

  /** The most that one owner may hold of something: three quarters, and never all of several. */
  public static long limitOf(long total) {
    return Math.max(1, total * 3 / 4);
  }

  public synchronized void take(String owner, long amount) {
    held.put(owner, requireNonNullElse(held.remove(owner), 0L) + amount);
    for (Iterator<Long> oldest = held.values().iterator();
        held.size() > OWNERS_REMEMBERED && oldest.hasNext(); ) {
      if (oldest.next() == 0) {
        oldest.remove();
      }
    }
  }

  public synchronized void giveBack(String owner, long amount) {
    held.merge(owner, -amount, Long::sum);
  }

  public synchronized long heldBy(String owner) {
    return held.getOrDefault(owner, 0L);
  }

  /** The known owners, in the order in which to serve them. An unlisted owner comes first. */
  public synchronized List<String> ranking() {
    return held.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .toList();
  }
}
