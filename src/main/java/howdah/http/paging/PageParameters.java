package howdah.http.paging;

import static java.util.Objects.requireNonNullElse;

import howdah.error.HowdahException;
import howdah.text.Ids;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/**
 * The query parameters of every list and page. A cursor is a position with a checksum, which
 * catches mistakes and is no secret.
 */
public class PageParameters {
  @RestQuery
  @Min(1)
  @Max(10_000)
  @Parameter(
      description =
          "The most to return; 100 by default. Fewer come where they are large: follow nextCursor.")
  @Nullable Integer limit;

  @RestQuery
  @Parameter(description = "The nextCursor of the page before.")
  @Nullable String cursor;

  public int limit() {
    return requireNonNullElse(limit, 100);
  }

  public boolean isGiven() {
    return limit != null || cursor != null;
  }

  /** The cursor for a position in the sequence that the scope names. */
  public static String cursorAt(String scope, long position) {
    return Long.toString(position, Character.MAX_RADIX)
        + "-"
        + Ids.hash(scope, position).substring(0, 10);
  }

  /** Refuses a cursor that was made for another scope, or has been changed. */
  public long position(String scope, long first) {
    if (cursor == null) {
      return first;
    }
    if (cursor.matches("[0-9a-z]{1,12}-.*")) {
      long position = Long.parseLong(cursor.substring(0, cursor.indexOf('-')), Character.MAX_RADIX);
      if (cursor.equals(cursorAt(scope, position))) {
        return position;
      }
    }
    throw HowdahException.invalid(
        "cursor",
        "it is not a nextCursor of this list. If these are a table's rows, they may have been replaced since. Leave it out to start again.");
  }
}
