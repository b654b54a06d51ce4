package howdah.storage;

import howdah.format.row.Row;
import howdah.http.paging.PageParameters;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Some rows of a dataset or a result. */
public record Page(
    List<Column.View> columns,
    @Schema(
            type = SchemaType.ARRAY,
            implementation = Map.class,
            description = "Objects keyed by column name.")
        JsonRows rows,
    long totalRows,
    @Schema(description = "How many rows can be reached by paging.") long storedRows,
    @Nullable String nextCursor) {
  /** For the description of every call that gives a page. */
  public static final String EXACT_NUMBERS =
      "Numbers are exact, but Swagger UI and some JSON parsers round those of over 15 digits. A job's export keeps every digit.";

  /** A page ends with the row that takes it past this size, whatever its limit. */
  public static final int BYTES = 8 << 20;

  /** Roughly the heap that a page of the table takes until it has been sent. */
  public static long memory(StoredRows table, PageParameters paging) {
    return table.readsInPlace() ? BYTES : table.readingMemory() + bytesOf(table, paging);
  }

  /** The most that the rows of a page of the table take. */
  public static long bytesOf(StoredRows table, PageParameters paging) {
    return Math.min(Math.min(BYTES, table.logicalBytes()), paging.limit() * table.longestRow());
  }

  /** Reads a page from a cursor that {@code open} starts at the paging's position. */
  public static Page read(
      StoredRows table,
      long storedRows,
      String scope,
      PageParameters paging,
      LongFunction<RowCursor> open) {
    JsonRows rows = new JsonRows(table.columns());
    long namesBytes =
        table.columns().stream().mapToLong(column -> column.name().length() + 4).sum();
    try (RowCursor cursor = open.apply(paging.position(scope, 0))) {
      Row row = cursor.next();
      long position = 0;
      long bytes = 0;
      for (int count = 0; row != null && count < paging.limit() && bytes < BYTES; count++) {
        rows.add(row);
        bytes += row.end() - row.start() + namesBytes;
        position = cursor.position();
        row = cursor.next();
      }
      return new Page(
          Column.views(table.columns()),
          rows,
          table.rowCount(),
          storedRows,
          row == null ? null : PageParameters.cursorAt(scope, position));
    }
  }
}
