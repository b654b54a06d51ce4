package howdah.http.paging;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of a list. {@code nextCursor} is null on the last. */
public record Listing<T>(List<T> items, @Nullable String nextCursor) {}
