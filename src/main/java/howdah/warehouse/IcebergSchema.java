package howdah.warehouse;

import howdah.engine.value.TimeFormat;
import howdah.engine.value.Value;
import howdah.error.Messages;
import howdah.format.columnar.FieldKind;
import howdah.format.columnar.ForeignValues;
import howdah.format.columnar.SchemaField;
import howdah.format.columnar.ValueRange;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Schema;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/** Iceberg's types and values as Howdah's. */
final class IcebergSchema {
  private static final long MICROS_PER_SECOND = 1_000_000;

  final SchemaField struct;

  private final String table;
  private final Schema schema;
  private final @Nullable NameMapping mapping;
  private final List<SchemaField> columns;
  private final Map<Integer, Integer> columnById = new HashMap<>();
  private final ForeignValues foreign = new ForeignValues();

  IcebergSchema(String table, Schema schema, @Nullable NameMapping mapping) {
    this.table = table;
    this.schema = schema;
    this.mapping = mapping;
    struct =
        SchemaField.struct(schema.columns().stream().map(field -> fieldOf(field, true)).toList());
    columns = struct.columns();
    columns.forEach(column -> columnById.put(column.id, columnById.size()));
  }

  private SchemaField fieldOf(Types.NestedField field, boolean isAtTop) {
    Type type = field.type();
    String name = Messages.quote(schema.findColumnName(field.fieldId()));
    FieldKind kind =
        switch (type.typeId()) {
          case INTEGER, LONG -> FieldKind.INTEGER;
          case TIMESTAMP ->
              ((Types.TimestampType) type).shouldAdjustToUTC()
                  ? FieldKind.TIMESTAMPTZ
                  : FieldKind.TIMESTAMP;
          case TIMESTAMP_NANO ->
              ((Types.TimestampNanoType) type).shouldAdjustToUTC()
                  ? FieldKind.TIMESTAMPTZ
                  : FieldKind.TIMESTAMP;
          case UUID, FIXED, BINARY -> FieldKind.BINARY;
          case UNKNOWN -> FieldKind.NULL;
          case BOOLEAN, FLOAT, DOUBLE, DECIMAL, DATE, TIME, STRING, STRUCT, LIST, MAP ->
              FieldKind.valueOf(type.typeId().name());
          default ->
              throw MetadataFiles.unsupported(table, "the type " + type + " in column " + name);
        };
    Object initial = field.initialDefault();
    if (initial != null && (!isAtTop || kind.hasChildren())) {
      throw MetadataFiles.unsupported(table, "a default value for the nested field " + name);
    }
    MappedField mapped = mapping == null ? null : mapping.find(field.fieldId());
    return SchemaField.of(
            field.name(),
            kind,
            type.isNestedType()
                ? type.asNestedType().fields().stream().map(inner -> fieldOf(inner, false)).toList()
                : List.of())
        .storedAs(
            field.fieldId(), mapped == null ? List.of() : mapped.names().stream().sorted().toList())
        .initially(initial == null ? null : valueOf(type, initial).text());
  }

  String nameOf(int column) {
    return schema.findColumnName(columns.get(column).id);
  }

  /**
   * The columns by whose own values the file's partition goes. A file that came from Hive lacks
   * them.
   */
  PartitionValues partitionOf(FileScanTask file) {
    PartitionValues values = new PartitionValues();
    List<PartitionField> fields = file.spec().fields();
    for (int i = 0; i < fields.size(); i++) {
      Integer column = columnById.get(fields.get(i).sourceId());
      if (column != null && fields.get(i).transform().isIdentity()) {
        values.add(
            column,
            columns.get(column).kind.type,
            valueOf(
                schema.findType(fields.get(i).sourceId()), file.partition().get(i, Object.class)));
      }
    }
    return values;
  }

  ValueRange rangeOf(int column, ContentFile<?> file) {
    SchemaField field = columns.get(column);
    Type type = schema.findType(field.id);
    ByteBuffer least = statistic(file.lowerBounds(), field);
    ByteBuffer greatest = statistic(file.upperBounds(), field);
    // A NaN is null here, and older writers let it spoil the bounds.
    boolean mayHaveNaN =
        (field.kind == FieldKind.FLOAT || field.kind == FieldKind.DOUBLE)
            && !Objects.equals(statistic(file.nanValueCounts(), field), 0L);
    // The bounds of a date that has become a timestamp are still days.
    boolean isWidenedDate =
        field.kind != FieldKind.DATE
            && field.kind.type.hasDate()
            && least != null
            && least.remaining() < Long.BYTES;
    if (least == null
        || greatest == null
        || mayHaveNaN
        || isWidenedDate
        || field.kind == FieldKind.BINARY
        || field.kind.hasChildren()) {
      return ValueRange.UNKNOWN;
    }
    boolean mayBeNull =
        !Objects.equals(statistic(file.nullValueCounts(), field), 0L)
            || schema.asStruct().field(field.id) == null;
    return field.kind == FieldKind.STRING
        ? ValueRange.ofText(
            ByteBuffers.toByteArray(least), ByteBuffers.toByteArray(greatest), mayBeNull, true)
        : ValueRange.between(
            () -> valueOf(type, Conversions.fromByteBuffer(type, least)),
            () -> valueOf(type, Conversions.fromByteBuffer(type, greatest)),
            mayBeNull);
  }

  private static <T> @Nullable T statistic(@Nullable Map<Integer, T> byId, SchemaField field) {
    return byId == null ? null : byId.get(field.id);
  }

  /** The result is good until the next call. */
  private Value valueOf(Type type, @Nullable Object value) {
    if (value == null) {
      return foreign.nothing();
    }
    return switch (type.typeId()) {
      case BOOLEAN -> foreign.truth((Boolean) value);
      case INTEGER, LONG -> foreign.number(((Number) value).longValue(), 0);
      case FLOAT -> foreign.number(((Number) value).floatValue());
      case DOUBLE -> foreign.number(((Number) value).doubleValue());
      case DECIMAL -> foreign.number((BigDecimal) value);
      case DATE -> foreign.date((Integer) value);
      case TIME -> foreign.time(1000 * (Long) value);
      case TIMESTAMP -> foreign.timestamp((Long) value, MICROS_PER_SECOND);
      case TIMESTAMP_NANO -> foreign.timestamp((Long) value, TimeFormat.NANOS_PER_SECOND);
      case FIXED, BINARY ->
          foreign.text(
              ByteBuffers.toByteArray((ByteBuffer) value), 0, ((ByteBuffer) value).remaining());
      default -> foreign.text(value.toString());
    };
  }
}
