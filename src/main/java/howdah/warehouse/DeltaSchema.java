package howdah.warehouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.engine.expression.Cast;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.error.Messages;
import howdah.format.columnar.FieldKind;
import howdah.format.columnar.ForeignValues;
import howdah.format.columnar.SchemaField;
import howdah.format.columnar.ValueRange;
import howdah.format.hive.HiveValues;
import howdah.format.text.Names;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.internal.util.ColumnMapping.ColumnMappingMode;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;

/** Delta Lake's types, partition values and statistics as Howdah's. */
final class DeltaSchema {
  /** Statistics keep a timestamp's milliseconds alone. */
  private static final Duration TIMESTAMP_SLACK = Duration.ofMillis(1);

  final SchemaField struct;

  private final String table;
  private final ColumnMappingMode mapping;
  private final List<SchemaField> columns;

  /** For each column, the stored names of the structs that it lies in, and its own. */
  private final List<List<String>> paths = new ArrayList<>();

  private final List<Integer> partitionColumns;
  private final HiveValues spelled = new HiveValues();
  private final ForeignValues foreign = new ForeignValues();

  DeltaSchema(
      String table, StructType schema, ColumnMappingMode mapping, List<String> partitionNames) {
    this.table = table;
    this.mapping = mapping;
    struct = fieldOf("", schema);
    columns = struct.columns();
    addPaths(struct, List.of());
    partitionColumns =
        partitionNames.stream().map(name -> Names.indexOf(struct.columnNames(), name)).toList();
  }

  private SchemaField fieldOf(String name, DataType type) {
    if (type instanceof StructType fields) {
      return SchemaField.of(
          name, FieldKind.STRUCT, fields.fields().stream().map(this::fieldOf).toList());
    } else if (type instanceof ArrayType list) {
      return SchemaField.of(name, FieldKind.LIST, List.of(fieldOf(name, list.getElementType())));
    } else if (type instanceof MapType map) {
      return SchemaField.of(
          name,
          FieldKind.MAP,
          List.of(fieldOf(name, map.getKeyType()), fieldOf(name, map.getValueType())));
    } else if (type instanceof DecimalType decimal) {
      return SchemaField.of(name, FieldKind.DECIMAL, List.of())
          .sized(decimal.getPrecision(), decimal.getScale());
    }
    return switch (type.toString()) {
      case "byte", "short", "integer", "long" ->
          SchemaField.of(name, FieldKind.INTEGER, List.of()).sized(Long.SIZE, 0);
      case "timestamp" -> SchemaField.of(name, FieldKind.TIMESTAMPTZ, List.of());
      case "timestamp_ntz" -> SchemaField.of(name, FieldKind.TIMESTAMP, List.of());
      case "boolean", "float", "double", "date", "string", "binary" ->
          SchemaField.of(
              name, FieldKind.valueOf(type.toString().toUpperCase(Locale.ROOT)), List.of());
      default ->
          throw MetadataFiles.unsupported(
              table,
              "the type "
                  + Messages.shorten(type.toString())
                  + " in column "
                  + Messages.quote(name));
    };
  }

  private SchemaField fieldOf(StructField field) {
    return fieldOf(field.getName(), field.getDataType())
        .storedAs(
            mapping == ColumnMappingMode.ID ? ColumnMapping.getColumnId(field) : SchemaField.NO_ID,
            List.of(
                mapping == ColumnMappingMode.NONE
                    ? field.getName()
                    : ColumnMapping.getPhysicalName(field)));
  }

  private void addPaths(SchemaField fields, List<String> above) {
    for (SchemaField field : fields.children) {
      List<String> path = Stream.concat(above.stream(), field.storedNames.stream()).toList();
      if (field.kind == FieldKind.STRUCT) {
        addPaths(field, path);
      } else {
        paths.add(path);
      }
    }
  }

  /**
   * {@code byStoredName} has the values as the log spells them. An empty one is null, and a
   * timestamp with no zone is in UTC.
   */
  PartitionValues partitionOf(Map<String, String> byStoredName) throws IOException {
    Map<String, String> texts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    texts.putAll(byStoredName);
    PartitionValues values = new PartitionValues();
    for (int column : partitionColumns) {
      SchemaField field = columns.get(column);
      String text = requireNonNullElse(texts.get(field.storedNames.get(0)), "");
      Value value =
          text.isEmpty()
              ? foreign.nothing()
              : field.kind == FieldKind.BINARY ? foreign.text(text) : spelled.read(field, text);
      if (value.isNull() && !text.isEmpty() && !text.equals("NaN")) {
        throw new IOException(
            "the partition value "
                + Messages.quote(text)
                + " of "
                + Messages.quote(field.name)
                + " is not "
                + field.kind.noun());
      }
      values.add(column, field.kind.type, value);
    }
    return values;
  }

  /**
   * Bounds of floats are not used, since writers differ over NaN, and those of a column that was
   * widened are of its old type.
   */
  ValueRange rangeOf(int column, JsonNode statistics) {
    SchemaField field = columns.get(column);
    JsonNode least = at(statistics.path("minValues"), column);
    JsonNode greatest = at(statistics.path("maxValues"), column);
    JsonNode nulls = at(statistics.path("nullCount"), column);
    boolean mayBeNull = !nulls.isIntegralNumber() || nulls.asLong() != 0;
    if (least.isNumber()
        && greatest.isNumber()
        && (field.kind == FieldKind.INTEGER || field.kind == FieldKind.DECIMAL)) {
      return between(field, least, greatest, mayBeNull);
    } else if (!least.isTextual() || !greatest.isTextual()) {
      return ValueRange.UNKNOWN;
    }
    return switch (field.kind) {
      // The greatest string may have been cut short. No string has the byte that is added.
      case STRING ->
          ValueRange.ofText(
              least.asText().getBytes(UTF_8),
              ArrayUtils.add(greatest.asText().getBytes(UTF_8), (byte) 0xFF),
              mayBeNull,
              true);
      case DATE -> between(field, least, greatest, mayBeNull);
      case TIMESTAMP, TIMESTAMPTZ ->
          ValueRange.between(
              () -> timestamp(least, TIMESTAMP_SLACK.negated()),
              () -> timestamp(greatest, TIMESTAMP_SLACK),
              mayBeNull);
      default -> ValueRange.UNKNOWN;
    };
  }

  private ValueRange between(
      SchemaField field, JsonNode least, JsonNode greatest, boolean mayBeNull) {
    return ValueRange.between(
        () -> spelled.read(field, least.asText()),
        () -> spelled.read(field, greatest.asText()),
        mayBeNull);
  }

  private JsonNode at(JsonNode values, int column) {
    JsonNode found = values;
    for (String name : paths.get(column)) {
      found = found.path(name);
    }
    return found;
  }

  private Value timestamp(JsonNode bound, Duration slack) {
    String moment = Cast.literal(bound.asText(), Type.TIMESTAMPTZ);
    Instant moved =
        moment == null ? null : LocalDateTime.parse(moment).plus(slack).toInstant(ZoneOffset.UTC);
    return moved == null
        ? foreign.nothing()
        : foreign.timestampOfSecond(moved.getEpochSecond(), moved.getNano());
  }
}
