package howdah.warehouse;

import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.columnar.FieldKind;
import howdah.format.columnar.SchemaField;
import howdah.text.Text;
import io.trino.hive.thrift.metastore.FieldSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;

/** Parses a column's type as the metastore spells it, such as {@code map<string,decimal(9,2)>}. */
final class HiveTypes {
  /** Hive's text has a separator for 24 levels, and a map takes two. */
  private static final int MOST_DEPTH = 10;

  private static final Pattern WORD =
      Pattern.compile("\\s*(\\w+)(?:\\(\\s*(\\d{1,5})\\s*(?:,\\s*(\\d{1,2})\\s*)?\\))?\\s*");
  private static final Pattern FIELD_NAME = Pattern.compile("\\s*`?([^:`<>,]+?)`?\\s*:");

  private final String table;
  private final FieldSchema column;
  private final String text;
  private int at;

  private HiveTypes(String table, FieldSchema column) {
    this.table = table;
    this.column = column;
    text = column.getType();
  }

  static SchemaField fieldOf(String table, FieldSchema column) {
    HiveTypes parser = new HiveTypes(table, column);
    SchemaField field = parser.type(column.getName(), 0);
    parser.require(parser.at == parser.text.length());
    return field;
  }

  private SchemaField type(String name, int depth) {
    require(depth <= MOST_DEPTH);
    Matcher word = take(WORD);
    int size = NumberUtils.toInt(word.group(2));
    Function<FieldKind, SchemaField> plain = kind -> SchemaField.of(name, kind, List.of());
    return switch (Text.lower(word.group(1))) {
      case "tinyint" -> plain.apply(FieldKind.INTEGER).sized(Byte.SIZE, 0);
      case "smallint" -> plain.apply(FieldKind.INTEGER).sized(Short.SIZE, 0);
      case "int", "integer" -> plain.apply(FieldKind.INTEGER).sized(Integer.SIZE, 0);
      case "bigint" -> plain.apply(FieldKind.INTEGER).sized(Long.SIZE, 0);
      case "decimal" ->
          plain
              .apply(FieldKind.DECIMAL)
              .sized(size == 0 ? 10 : size, NumberUtils.toInt(word.group(3)));
      case "varchar" -> plain.apply(FieldKind.STRING).sized(size, 0);
      case "char" -> plain.apply(FieldKind.CHAR).sized(size, 0);
      case "void" -> plain.apply(FieldKind.NULL);
      case "timestamp_ntz" -> plain.apply(FieldKind.TIMESTAMP);
      case "boolean", "float", "double", "date", "timestamp", "string", "binary" ->
          plain.apply(FieldKind.valueOf(word.group(1).toUpperCase(Locale.ROOT)));
      case "array" -> nested(name, FieldKind.LIST, depth);
      case "map" -> nested(name, FieldKind.MAP, depth);
      case "struct" -> nested(name, FieldKind.STRUCT, depth);
      default -> throw unsupported();
    };
  }

  private SchemaField nested(String name, FieldKind kind, int depth) {
    require(skip('<'));
    List<SchemaField> children = new ArrayList<>();
    do {
      children.add(type(kind == FieldKind.STRUCT ? take(FIELD_NAME).group(1) : name, depth + 1));
    } while (skip(','));
    require(
        skip('>')
            && (kind == FieldKind.STRUCT || children.size() == (kind == FieldKind.MAP ? 2 : 1)));
    return SchemaField.of(name, kind, children);
  }

  private Matcher take(Pattern pattern) {
    Matcher found = pattern.matcher(text).region(at, text.length());
    require(found.lookingAt());
    at = found.end();
    return found;
  }

  private boolean skip(char mark) {
    boolean found = at < text.length() && text.charAt(at) == mark;
    at += found ? 1 : 0;
    return found;
  }

  private void require(boolean isKnown) {
    if (!isKnown) {
      throw unsupported();
    }
  }

  private HowdahException unsupported() {
    return MetadataFiles.unsupported(
        table,
        "the type "
            + Messages.shorten(column.getType())
            + " in column "
            + Messages.quote(column.getName()));
  }
}
