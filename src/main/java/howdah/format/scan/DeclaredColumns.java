package howdah.format.scan;

import static java.util.Objects.requireNonNull;

import howdah.engine.value.TimeFormat;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Vector;
import howdah.engine.vector.VectorBuilder;
import howdah.format.columnar.FieldKind;
import howdah.format.columnar.ForeignValues;
import howdah.format.columnar.SchemaField;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where the columns that a table declares lie in one of its Parquet or ORC files, and how they
 * become what it declares.
 */
final class DeclaredColumns {
  /** For each of the table's columns, its position in the file or {@link GroupCursor#ABSENT}. */
  final int[] positions;

  /** By the table's column, for those whose cells in the file are not yet its own. */
  final Map<Integer, UnaryOperator<Vector>> conversions = new HashMap<>();

  private final FieldMatching matching;
  private final List<String> names;
  private final IntPredicate isRead;
  private final IdentityHashMap<SchemaField, Integer> inFile = new IdentityHashMap<>();
  private int nextColumn;

  /**
   * It throws if a column that {@code isRead} has a type in the file that the declared one cannot
   * stand for.
   */
  DeclaredColumns(
      SchemaField declared, SchemaField stored, FieldMatching matching, IntPredicate isRead) {
    this.matching = matching;
    this.isRead = isRead;
    names = declared.columnNames();
    positions = new int[names.size()];
    stored.columns().forEach(column -> inFile.put(column, inFile.size()));
    match(declared, stored);
  }

  private void match(SchemaField declared, @Nullable SchemaField stored) {
    if (declared.kind == FieldKind.STRUCT && stored != null && stored.kind == FieldKind.STRUCT) {
      List<@Nullable SchemaField> found = matching.childrenOf(declared, stored);
      for (int i = 0; i < found.size(); i++) {
        match(declared.children.get(i), found.get(i));
      }
      return;
    }
    for (SchemaField field : declared.columns()) {
      int column = nextColumn++;
      positions[column] = GroupCursor.ABSENT;
      String initial = field.initialValue;
      if (stored == null && initial != null) {
        conversions.put(
            column,
            nulls -> Vector.of(field.kind.type, new Value().setText(initial)).repeat(nulls.size));
      } else if (stored != null && stored.kind != FieldKind.NULL && isRead.test(column)) {
        conversionOf(declared, stored, names.get(column))
            .ifPresent(conversion -> conversions.put(column, conversion));
        positions[column] = requireNonNull(inFile.get(stored));
      }
    }
  }

  /** These are the widenings that Hive, Iceberg and Delta Lake allow a column. */
  private Optional<UnaryOperator<Vector>> conversionOf(
      SchemaField declared, SchemaField stored, String column) {
    if (declared.kind == FieldKind.CHAR
        && !stored.kind.hasChildren()
        && stored.kind.type == Type.STRING) {
      // Spark pads what it writes, and both it and Hive compare without the padding.
      return eachCell(Type.STRING, cell -> cell.setText(StringUtils.stripEnd(cell.text(), " ")));
    } else if (FieldMatching.isHeldAs(stored.kind, declared.kind)) {
      NestedJson nested = new NestedJson(declared, stored, matching, column);
      return nested.changesNothing
          ? Optional.empty()
          : eachCell(Type.STRING, cell -> cell.setText(nested.reshape(cell.text())));
    } else if (FieldMatching.isWidenedFloat(stored.kind, declared.kind)) {
      ForeignValues foreign = new ForeignValues();
      return eachCell(Type.DECIMAL, cell -> FieldMatching.widen(cell.text(), foreign));
    } else if (stored.kind == FieldKind.DATE && declared.kind.type.hasDate()) {
      return eachCell(
          declared.kind.type,
          cell -> TimeFormat.set(cell, TimeFormat.epochDay(cell), 0, declared.kind.type));
    } else if ((stored.kind == FieldKind.INTEGER || stored.kind == FieldKind.DATE)
        && declared.kind == FieldKind.STRING) {
      return Optional.of(cells -> cells.as(Type.STRING));
    }
    throw matching.misfit(declared, stored, column);
  }

  private static Optional<UnaryOperator<Vector>> eachCell(
      Type type, UnaryOperator<Value> conversion) {
    return Optional.of(
        cells -> {
          VectorBuilder converted = new VectorBuilder(cells.size);
          Value cell = new Value();
          for (int row = 0; row < cells.size; row++) {
            converted.append(type, cells.get(row, cell).isNull() ? cell : conversion.apply(cell));
          }
          return converted.build();
        });
  }
}
