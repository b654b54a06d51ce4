package howdah.format.hive;

import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.format.columnar.FieldKind;
import howdah.format.columnar.JsonText;
import howdah.format.columnar.SchemaField;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Cuts a line of Hive's text into its columns. A list or a map becomes JSON, as in Parquet and ORC.
 */
final class TextCells {
  private final TextOptions options;
  private final JsonText json;
  private final HiveValues values = new HiveValues();
  private final Value scratch = new Value();
  private final Bytes unescaped = new Bytes();

  /**
   * For each column, where its text starts and ends in the line, and its level of nesting. A start
   * past the end stands for a missing cell.
   */
  private final int[] starts;

  private final int[] ends;
  private final int[] levels;

  private final SchemaField schema;
  private final List<SchemaField> columns;
  private byte[] line = {};

  TextCells(SchemaField schema, TextOptions options, int rowBytes) {
    this.schema = schema;
    this.options = options;
    json = new JsonText(rowBytes);
    columns = schema.columns();
    starts = new int[columns.size()];
    ends = new int[columns.size()];
    levels = new int[columns.size()];
  }

  void cut(byte[] bytes, int length) {
    line = bytes;
    cut(schema, 0, length, 0, 0);
  }

  /** Returns the number of the column after the struct's last. */
  private int cut(SchemaField struct, int from, int to, int level, int firstColumn) {
    int column = firstColumn;
    int start = level > 0 && isNull(from, to) ? to + 1 : from;
    for (int i = 0; i < struct.children.size(); i++) {
      SchemaField field = struct.children.get(i);
      boolean takesRest =
          level == 0 && options.lastColumnTakesRest && i == struct.children.size() - 1;
      int end = takesRest ? to : endOfField(start, to, level);
      if (field.kind == FieldKind.STRUCT) {
        column = cut(field, start, end, level + 1, column);
      } else {
        starts[column] = start;
        ends[column] = end;
        levels[column++] = level + 1;
      }
      start = end + 1;
    }
    return column;
  }

  private int endOfField(int start, int to, int level) {
    byte separator = options.separators[level];
    int at = start;
    while (at < to && line[at] != separator) {
      at += line[at] == options.escape ? 2 : 1;
    }
    return Math.min(at, to);
  }

  private boolean isNull(int start, int end) {
    return start > end
        || Bytes.compare(line, start, end, options.nullText, 0, options.nullText.length) == 0;
  }

  Type typeOf(int column) {
    return columns.get(column).kind.type;
  }

  /** The value is good until the next call. */
  Value read(int column) {
    SchemaField field = columns.get(column);
    if (!field.kind.hasChildren() || isNull(starts[column], ends[column])) {
      return plain(field, starts[column], ends[column]);
    }
    Bytes text = new Bytes();
    append(text, field, starts[column], ends[column], levels[column]);
    return scratch.setText(text);
  }

  private Value plain(SchemaField field, int start, int end) {
    if (isNull(start, end)) {
      return scratch.setNull();
    } else if (options.escape == TextOptions.NO_ESCAPE || field.kind.type != Type.STRING) {
      return values.read(field, line, start, end);
    }
    unescaped.clear();
    for (int at = start; at < end; at++) {
      boolean isEscape = line[at] == options.escape && at + 1 < end;
      byte next = line[isEscape ? ++at : at];
      unescaped.append(isEscape && next == 'n' ? '\n' : isEscape && next == 'r' ? '\r' : next);
    }
    return values.read(field, unescaped.array(), 0, unescaped.length());
  }

  private void append(Bytes text, SchemaField field, int from, int to, int level) {
    if (!field.kind.hasChildren() || isNull(from, to)) {
      json.appendValue(text, plain(field, from, to), field.kind.type);
      return;
    }
    text.append(field.kind == FieldKind.LIST ? '[' : '{');
    int opened = text.length();
    Set<String> keys = new HashSet<>();
    for (int i = 0, start = from;
        field.kind == FieldKind.STRUCT ? i < field.children.size() : from < to && start <= to;
        i++) {
      int end = endOfField(start, to, level);
      String comma = text.length() == opened ? "" : ",";
      if (field.kind == FieldKind.LIST) {
        json.append(text, comma);
        append(text, field.children.get(0), start, end, level + 1);
      } else if (field.kind == FieldKind.STRUCT) {
        json.append(text, comma);
        json.appendString(text, field.children.get(i).name);
        append(text.append(':'), field.children.get(i), start, end, level + 1);
      } else {
        // Hive passes over a null key, and keeps the first of two that are equal.
        int endOfKey = endOfField(start, end, level + 1);
        Value key = plain(field.children.get(0), start, endOfKey);
        if (!key.isNull() && keys.add(key.text())) {
          json.append(text, comma);
          json.appendString(text, key.text());
          append(text.append(':'), field.children.get(1), endOfKey + 1, end, level + 2);
        }
      }
      start = end + 1;
    }
    text.append(field.kind == FieldKind.LIST ? ']' : '}');
  }
}
