package howdah.format.parquet;

import howdah.engine.value.Bytes;
import howdah.engine.value.Value;
import howdah.format.columnar.JsonText;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads a list or a map as JSON. The library assembles each row's values, and every group on the
 * way gathers the JSON of its fields.
 */
final class ParquetJson implements ParquetCells {
  /** What a group of the schema stands for. */
  enum Role {
    STRUCT,
    LIST,
    MAP,
    /** One key and its value. */
    ENTRY,
    /** It stands for its only field, as the middle level of a list does. */
    WRAPPER
  }

  private final JsonText json;
  private final ParquetWriterHints hints;
  private final Bytes whole = new Bytes();
  private final Value value = new Value();
  private final RecordReader<Bytes> records;

  /** A row that is passed over is not spelled, so nothing in it can fail. */
  private boolean skipping;

  ParquetJson(
      MessageType schema,
      String[] path,
      PageReadStore pages,
      @Nullable String writer,
      ParquetWriterHints hints,
      int mostBytes) {
    this.hints = hints;
    json = new JsonText(mostBytes);
    MessageType wanted = new MessageType(schema.getName(), along(schema, path, 0));
    GroupConverter root = new Gatherer(wanted, Role.WRAPPER, path.length - 1, whole);
    records =
        new ColumnIOFactory(writer)
            .getColumnIO(wanted, schema)
            .getRecordReader(
                pages,
                new RecordMaterializer<Bytes>() {
                  @Override
                  public Bytes getCurrentRecord() {
                    return whole;
                  }

                  @Override
                  public GroupConverter getRootConverter() {
                    return root;
                  }
                });
  }

  static boolean isCollection(Type field) {
    return field.isRepetition(Type.Repetition.REPEATED) || roleOf(field) != Role.STRUCT;
  }

  static Role roleOf(Type field) {
    LogicalTypeAnnotation meaning = field.getLogicalTypeAnnotation();
    return meaning instanceof ListLogicalTypeAnnotation
        ? Role.LIST
        : (meaning instanceof MapLogicalTypeAnnotation
                || meaning instanceof MapKeyValueTypeAnnotation)
            ? Role.MAP
            : Role.STRUCT;
  }

  /** Older writers leave a list's middle level out. Parquet's rules say how to tell. */
  static boolean isMiddleLevel(GroupType list, GroupType field) {
    return field.getFieldCount() == 1
        && !field.getType(0).isRepetition(Type.Repetition.REPEATED)
        && !field.getName().equals("array")
        && !field.getName().equals(list.getName() + "_tuple");
  }

  /** The field {@code path[depth]}, pruned to the fields that are on the rest of the path. */
  private static Type along(GroupType parent, String[] path, int depth) {
    Type field = parent.getType(path[depth]);
    return depth == path.length - 1
        ? field
        : field.asGroupType().withNewFields(along(field.asGroupType(), path, depth + 1));
  }

  @Override
  public Value next() {
    whole.clear();
    records.read();
    return whole.array()[0] == 'n' ? value.setNull() : value.setText(whole);
  }

  @Override
  public void skip() {
    skipping = true;
    records.read();
    skipping = false;
  }

  private static Bytes separated(Bytes items) {
    return items.length() == 0 ? items : items.append(',');
  }

  private final class Gatherer extends GroupConverter {
    private final GroupType group;
    private final Role role;
    private final Bytes into;
    private final Bytes[] fields;
    private final Converter[] converters;

    /** The first {@code leadingGroups} levels are structs that only lead to the collection. */
    Gatherer(GroupType group, Role role, int leadingGroups, Bytes into) {
      this.group = group;
      this.role = role;
      this.into = into;
      fields = new Bytes[group.getFieldCount()];
      converters = new Converter[fields.length];
      for (int i = 0; i < fields.length; i++) {
        Type field = group.getType(i);
        fields[i] = new Bytes();
        converters[i] =
            field.isPrimitive()
                ? new Leaf(field.asPrimitiveType(), fields[i])
                : new Gatherer(
                    field.asGroupType(),
                    leadingGroups > 0 ? Role.WRAPPER : roleOfField(field.asGroupType()),
                    leadingGroups - 1,
                    fields[i]);
      }
    }

    private Role roleOfField(GroupType field) {
      return role == Role.LIST && isMiddleLevel(group, field)
          ? Role.WRAPPER
          : role == Role.MAP ? Role.ENTRY : roleOf(field);
    }

    @Override
    public Converter getConverter(int field) {
      return converters[field];
    }

    @Override
    public void start() {
      for (Bytes field : fields) {
        field.clear();
      }
    }

    @Override
    public void end() {
      if (skipping) {
        return;
      }
      separated(into);
      if (role == Role.LIST || role == Role.MAP) {
        into.append(role == Role.LIST ? '[' : '{')
            .append(fields[0])
            .append(role == Role.LIST ? ']' : '}');
      } else if (role == Role.ENTRY) {
        json.appendKey(into, fields[0]);
        appendField(1);
      } else if (role == Role.WRAPPER) {
        appendField(0);
      } else {
        for (int i = 0; i < fields.length; i++) {
          json.appendString(into.append(i == 0 ? '{' : ','), group.getFieldName(i));
          into.append(':');
          appendField(i);
        }
        into.append('}');
      }
      json.check(into);
    }

    private void appendField(int i) {
      if (i < fields.length && group.getType(i).isRepetition(Type.Repetition.REPEATED)) {
        into.append('[').append(fields[i]).append(']');
      } else if (i < fields.length && fields[i].length() > 0) {
        into.append(fields[i]);
      } else {
        json.append(into, "null");
      }
    }
  }

  private final class Leaf extends ParquetValues {
    private final Bytes into;

    Leaf(PrimitiveType stored, Bytes into) {
      super(stored, hints);
      this.into = into;
    }

    @Override
    void accept(Value spelled) {
      json.appendValue(separated(into), spelled, type);
    }

    @Override
    boolean isWanted() {
      return !skipping;
    }
  }
}
