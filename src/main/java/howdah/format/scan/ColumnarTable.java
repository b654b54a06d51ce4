package howdah.format.scan;

import howdah.engine.value.Type;
import howdah.format.columnar.SchemaField;
import howdah.format.text.Names;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How the columns of a table of Parquet or ORC files are found in each of them. */
public final class ColumnarTable implements Serializable {
  private static final long serialVersionUID = 1;

  /** Hive has written ORC without the columns' names. */
  private static final Pattern UNNAMED = Pattern.compile("(?s)_col(\\d{1,5})(\\..*)?");

  final ColumnarFormat format;
  final List<String> names;
  final List<Type> types;
  final int ownColumns;
  final List<String> fields;
  final boolean heedsWriter;

  /** Null unless the metadata of a table in the warehouse declares the columns. */
  final @Nullable SchemaField declared;

  /**
   * @param names the names of the files' own columns, and then of the columns that folders give
   * @param fields the names that {@code _col0}, {@code _col1} and so on stand for, if any do
   * @param heedsWriter whether the keys in a Parquet footer bear on its types and values
   */
  public ColumnarTable(
      ColumnarFormat format,
      List<String> names,
      List<Type> types,
      int ownColumns,
      List<String> fields,
      boolean heedsWriter,
      @Nullable SchemaField declared) {
    this.declared = declared;
    this.format = format;
    this.names = new ArrayList<>(names);
    this.types = new ArrayList<>(types);
    this.ownColumns = ownColumns;
    this.fields = new ArrayList<>(fields);
    this.heedsWriter = heedsWriter;
  }

  public static boolean areUnnamed(ColumnarFormat format, List<String> columns) {
    return format == ColumnarFormat.ORC
        && columns.stream().allMatch(name -> UNNAMED.matcher(name).matches());
  }

  /** Replaces a name such as {@code _col2} by the entry of {@code fields} at that position. */
  public static String byPosition(String unnamed, List<String> fields) {
    Matcher parts = UNNAMED.matcher(unnamed);
    int position = parts.matches() ? Integer.parseInt(parts.group(1)) : fields.size();
    return position < fields.size()
        ? fields.get(position) + Objects.toString(parts.group(2), "")
        : unnamed;
  }

  /** For each of the table's columns, its position among those of a file, or -1. */
  int[] positionsIn(List<String> columns) {
    boolean unnamed = areUnnamed(format, columns);
    Map<String, Integer> byKey = new HashMap<>();
    List<String> distinct = Names.distinct(columns);
    for (int i = 0; i < distinct.size(); i++) {
      byKey.put(Names.key(unnamed ? byPosition(distinct.get(i), fields) : distinct.get(i)), i);
    }
    return names.stream().mapToInt(name -> byKey.getOrDefault(Names.key(name), -1)).toArray();
  }
}
