package howdah.result;

import howdah.storage.StoredTable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A job's rows, of which the first {@code storedRows} are in PostgreSQL.
 *
 * @param blocks the storage that has those rows there, or null if the table is inline
 */
public record Result(StoredTable table, @Nullable String blocks, long storedRows) {
  public static Result inline(StoredTable table) {
    return new Result(table, null, table.rowCount());
  }

  public List<String> storages() {
    return Stream.concat(table.storages().stream(), Stream.ofNullable(blocks)).toList();
  }

  /** Whether a call may hold it without reserving memory. */
  public boolean needsNoReservation() {
    return blocks == null && table.inlineBytes() <= 64 << 10;
  }

  boolean isStoredWhole() {
    return storedRows == table.rowCount();
  }
}
