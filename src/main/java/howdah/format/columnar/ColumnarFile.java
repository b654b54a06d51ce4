package howdah.format.columnar;

import howdah.engine.row.Type;
import howdah.engine.row.Value;
import howdah.format.file.DataFile;
import howdah.format.file.FileException;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * An open Parquet or ORC file whose footer has been read. Its structs are flattened into columns
 * such as {@code user.id}, and each list or map is one column of JSON.
 */
public interface ColumnarFile {
  /** Reads some columns of one row group, a row at a time. */
  interface GroupReader extends Closeable {
    /** Moves to the next row, of which the caller knows that there is one. */
    void advance() throws IOException;

    /** Call it once for each column of each row. The value is good until the next call. */
    Value read(int index) throws IOException;

    @Override
    default void close() throws IOException {}
  }

  /** Refuses a file that lacks the first bytes of the format with this name. */
  static FileException wrongMagic(DataFile file, String format) {
    return file.unreadable(
        "does not start as "
            + format
            + " files do. Give it the name, or the format, of what it is.");
  }

  List<String> names();

  /** The names of the fields at its top, each of which is one column or a struct of several. */
  default List<String> fields() {
    return names();
  }

  List<Type> types();

  /** The column's type in Parquet, unless it is in a struct or holds more than one plain value. */
  default @Nullable PrimitiveType plainParquetType(int column) {
    return null;
  }

  /** Whether the column's numbers are seconds. */
  default boolean isDuration(int column) {
    return false;
  }

  /**
   * Whether release 0.2.0 published it, which gave a decimal only the places that its values had.
   */
  default boolean typesFollowValues() {
    return false;
  }

  int groups();

  long rows(int group);

  /** What the row group's values take unpacked, as far as the footer says. */
  long bytes(int group);

  /** How many of the column's cells are null, if the footer says so reliably. */
  OptionalLong nulls(int column);

  ValueRange range(int group, int column) throws IOException;

  /** The reader starts before this row of the group. */
  GroupReader read(int group, int[] columns, long firstRow) throws IOException;
}
