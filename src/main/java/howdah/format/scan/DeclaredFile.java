package howdah.format.scan;

import howdah.format.hive.TextOptions;
import java.beans.ConstructorProperties;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.roaringbitmap.RoaringBitmap;

/** What a table's metadata says of one of its files. The service stores it as JSON. */
public final class DeclaredFile implements Serializable {
  private static final long serialVersionUID = 1;

  /** In {@link #options}, where columns are matched by position. */
  public static final String BY_POSITION = "byPosition";

  public enum Format {
    PARQUET,
    ORC,
    TEXT;

    /** It must not be {@link #TEXT}. */
    public ColumnarFormat columnar() {
      return ColumnarFormat.valueOf(name());
    }
  }

  public final Format format;

  /** For text, its {@link TextOptions}. */
  public final SortedMap<String, String> options;

  /**
   * The table's columns whose values the metadata gives, in the order of the file's partition
   * cells.
   */
  public final List<Integer> constants;

  /** The numbers of its deleted rows, as a serialized bitmap. It is empty if there are none. */
  public final byte[] deleted;

  @ConstructorProperties({"format", "options", "constants", "deleted"})
  public DeclaredFile(
      Format format, Map<String, String> options, List<Integer> constants, byte[] deleted) {
    this.format = format;
    this.options = new TreeMap<>(options);
    this.constants = new ArrayList<>(constants);
    this.deleted = deleted;
  }

  public DeclaredFile without(RoaringBitmap rows) {
    rows.runOptimize();
    ByteBuffer bytes = ByteBuffer.allocate(rows.serializedSizeInBytes());
    rows.serialize(bytes);
    return new DeclaredFile(format, options, constants, bytes.array());
  }

  public RoaringBitmap deletedRows() throws IOException {
    RoaringBitmap rows = new RoaringBitmap();
    if (deleted.length > 0) {
      rows.deserialize(ByteBuffer.wrap(deleted));
    }
    return rows;
  }
}
