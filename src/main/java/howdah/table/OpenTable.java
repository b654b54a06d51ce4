package howdah.table;

import howdah.engine.pass.Scan;
import java.util.List;

/**
 * A table whose columns are known. Which files of a table in the warehouse are listed depends on
 * what is asked of it.
 */
public interface OpenTable {
  /** Its version. If it {@link #dependsOnScans}, that has no rows. */
  TableVersion outline();

  default boolean dependsOnScans() {
    return false;
  }

  /** Its version, with at least the rows that the scans need. */
  default TableVersion readBy(List<Scan> scans) {
    return outline();
  }
}
