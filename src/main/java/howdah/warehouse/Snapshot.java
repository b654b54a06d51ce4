package howdah.warehouse;

import howdah.format.columnar.SchemaField;
import java.util.function.Consumer;

/** A table of the warehouse whose schema has been read. */
public interface Snapshot {
  /** A struct of the table's fields, in their order. */
  SchemaField schema();

  /** The table's own folder. */
  String folder();

  /**
   * Gives the sink each file or partition that the filter does not rule out.
   *
   * @return a text that changes when the table does, whatever the filter
   */
  String list(FileFilter filter, Consumer<Location> sink);
}
