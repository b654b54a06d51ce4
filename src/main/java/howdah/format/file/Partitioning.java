package howdah.format.file;

import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;

/**
 * The columns by which published rows are divided among folders named {@code key=value}, as Hive
 * does.
 */
public final class Partitioning implements Serializable {
  private static final long serialVersionUID = 1;

  public static final int MOST_PARTITIONS = 10_000;
  public static final String TOO_MANY =
      "The result has over the limit of "
          + MOST_PARTITIONS
          + " partitions. Divide it by fewer or coarser columns, or publish it in several jobs.";
  public static final String HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";
  private static final String ESCAPED = "\"#%'*/:=?\\{[]^\u007F";

  private final int[] columns;
  private final List<String> names;
  private final List<Type> types;

  /** {@code columns} has the position in the result of each key, from the top folder down. */
  public Partitioning(int[] columns, List<String> names, List<Type> types) {
    this.columns = columns;
    this.names = new ArrayList<>(names);
    this.types = new ArrayList<>(types);
  }

  public Batch keysOf(Batch rows) {
    return rows.columns(columns);
  }

  public boolean isKey(int column) {
    return ArrayUtils.contains(columns, column);
  }

  public List<String> names() {
    return names;
  }

  public List<Type> types() {
    return types;
  }

  /** The name of the folder for a value of the key at {@code level}. */
  public String folderOf(int level, Value value) {
    Type type = types.get(level);
    String text = value.isNull() ? HIVE_NULL : type.shown(value, new Value()).text();
    return escape(names.get(level))
        + "="
        + escape(type.hasDate() && !value.isNull() ? text.replace('T', ' ') : text);
  }

  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    text.chars()
        .forEach(
            each ->
                escaped.append(
                    each < ' ' || ESCAPED.indexOf(each) >= 0
                        ? String.format("%%%02X", each)
                        : (char) each));
    return escaped.toString();
  }
}
