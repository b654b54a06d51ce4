package howdah.web;

import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** One page of a list. {@code nextCursor} is null on the last. */
public record Listing<T>(List<T> items, @Nullable String nextCursor) {
  /** Lists of datasets and jobs stop here whatever the limit, because an item can be large. */
  private static final int LONGEST = 200;

  /** Reads rows that come before a serial number, newest first. */
  public interface Query<R> {
    List<R> before(long serial, int count);
  }

  public static <R, T> Listing<T> newestFirst(
      String scope, Paging paging, Query<R> query, ToLongFunction<R> serial, Function<R, T> view) {
    int limit = Math.min(paging.limit(), LONGEST);
    List<R> rows = query.before(paging.position(scope, Long.MAX_VALUE), limit + 1);
    return new Listing<>(
        rows.stream().limit(limit).map(view).toList(),
        rows.size() > limit
            ? Paging.cursorAt(scope, serial.applyAsLong(rows.get(limit - 1)))
            : null);
  }
}
