package howdah.result;

import howdah.storage.StoredTable;
import java.util.List;

/**
 * A job's rows. All are in HDFS, and the first {@code storedRows} are also in PostgreSQL, as the
 * blocks of one storage.
 */
public record Result(StoredTable table, String blocks, long storedRows) {
  public List<String> storages() {
    return List.of(table.storage(), blocks);
  }

  boolean isStoredWhole() {
    return storedRows == table.rowCount();
  }
}
