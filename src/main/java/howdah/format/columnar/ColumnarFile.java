package howdah.format.columnar;

import howdah.engine.value.Type;
import howdah.format.file.DataFile;
import howdah.format.file.FileException;
import java.util.List;
import java.util.OptionalLong;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * An open Parquet or ORC file whose footer has been read. Its structs are flattened into columns
 * such as {@code user.id}, and each list or map is one column of JSON.
 */
public interface ColumnarFile extends RowGroupSource {

  /** The refusal of a file that does not start with the magic bytes of {@code format}. */
  static FileException wrongMagic(DataFile file, String format) {
    return file.unreadable(
        "does not start as "
            + format
            + " files do. Give it the name, or the format, of what it is.");
  }

  List<String> names();

  /** The names of the schema's top-level fields, each one column or a struct of several. */
  default List<String> fields() {
    return names();
  }

  List<Type> types();

  /** Its schema, whose {@link SchemaField#columns} are in the order of {@link #names}. */
  SchemaField schema();

  /** The column's type in Parquet, unless it is in a struct or holds more than one plain value. */
  default @Nullable PrimitiveType plainParquetType(int column) {
    return null;
  }

  /** Whether the column's numbers are seconds. */
  default boolean isDuration(int column) {
    return false;
  }

  /** Whether release 0.2.0 wrote the file, giving decimals only the places that values had. */
  default boolean typesFollowValues() {
    return false;
  }

  /** What the row group's values take unpacked, as far as the footer says. */
  long bytes(int group);

  /** How many of the column's cells are null, if the footer says so reliably. */
  OptionalLong nulls(int column);
}
