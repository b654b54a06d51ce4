package howdah.format.parquet;

import howdah.format.columnar.FieldKind;
import howdah.format.columnar.SchemaField;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/** Describes a Parquet schema without the levels that only serve to encode its lists and maps. */
final class ParquetFields {
  private final ParquetWriterHints hints;

  ParquetFields(ParquetWriterHints hints) {
    this.hints = hints;
  }

  SchemaField structOf(GroupType group) {
    return SchemaField.struct(childrenOf(group));
  }

  private List<SchemaField> childrenOf(GroupType group) {
    return group.getFields().stream().map(this::fieldOf).collect(Collectors.toList());
  }

  private SchemaField fieldOf(Type field) {
    return field.isRepetition(Type.Repetition.REPEATED)
        ? named(field, FieldKind.LIST, Collections.singletonList(oneValueOf(field)))
        : oneValueOf(field);
  }

  private SchemaField oneValueOf(Type field) {
    if (field.isPrimitive()) {
      PrimitiveType stored = field.asPrimitiveType();
      return named(
          field,
          FieldKind.of(
              new ParquetValues(stored, hints).type,
              stored.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.FLOAT),
          Collections.emptyList());
    }
    GroupType group = field.asGroupType();
    switch (ParquetJson.roleOf(group)) {
      case LIST:
        Type repeated = group.getType(0);
        return named(
            field,
            FieldKind.LIST,
            !repeated.isPrimitive() && ParquetJson.isMiddleLevel(group, repeated.asGroupType())
                ? childrenOf(repeated.asGroupType())
                : Collections.singletonList(oneValueOf(repeated)));
      case MAP:
        return named(field, FieldKind.MAP, childrenOf(group.getType(0).asGroupType()));
      default:
        return named(field, FieldKind.STRUCT, childrenOf(group));
    }
  }

  private static SchemaField named(Type field, FieldKind kind, List<SchemaField> children) {
    return SchemaField.of(field.getName(), kind, children)
        .storedAs(
            field.getId() == null ? SchemaField.NO_ID : field.getId().intValue(),
            Collections.emptyList());
  }
}
