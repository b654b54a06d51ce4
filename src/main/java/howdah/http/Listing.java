package howdah.http;

import howdah.work.Leased;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One page of a list. {@code nextCursor} is null on the last. */
public record Listing<T>(List<T> items, @Nullable String nextCursor) {
  /** An item can be large, so items are read a few at a time, and a page ends at this size. */
  private static final int CHARACTERS = 4 << 20;

  private static final int AT_A_TIME = 4;

  /** Reads entries that come before a serial number, newest first. */
  public interface Query<E> {
    List<E> before(long serial, int count);
  }

  public static <E extends Leased, T> Listing<T> newestFirst(
      String scope, Paging paging, Query<E> query, Function<E, T> view) {
    List<T> items = new ArrayList<>();
    long serial = paging.position(scope, Long.MAX_VALUE);
    for (long weight = 0; ; ) {
      List<E> entries = query.before(serial, AT_A_TIME);
      for (E entry : entries) {
        if (items.size() == paging.limit() || weight > CHARACTERS) {
          return new Listing<>(items, Paging.cursorAt(scope, serial));
        }
        items.add(view.apply(entry));
        serial = entry.serial();
        weight += entry.weight();
      }
      if (entries.size() < AT_A_TIME) {
        return new Listing<>(items, null);
      }
    }
  }
}
