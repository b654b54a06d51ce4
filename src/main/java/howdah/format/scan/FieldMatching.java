package howdah.format.scan;

import howdah.engine.value.Value;
import howdah.format.columnar.FieldKind;
import howdah.format.columnar.ForeignValues;
import howdah.format.columnar.SchemaField;
import howdah.format.file.DataFile;
import howdah.format.file.FileException;
import howdah.format.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds a declared schema's fields among those of a file: by id if both have ids, and otherwise by
 * name or by position.
 */
final class FieldMatching {
  private final DataFile file;
  private final boolean byPosition;

  FieldMatching(DataFile file, boolean byPosition) {
    this.file = file;
    this.byPosition = byPosition;
  }

  /** For each child of {@code declared}, the child of {@code stored} that holds it, or null. */
  List<@Nullable SchemaField> childrenOf(SchemaField declared, SchemaField stored) {
    Map<Integer, SchemaField> byId = new HashMap<>();
    Map<String, SchemaField> byName = new HashMap<>();
    for (SchemaField field : stored.children) {
      byId.putIfAbsent(field.id, field);
      byName.putIfAbsent(Names.key(field.name), field);
    }
    byId.remove(SchemaField.NO_ID);
    List<@Nullable SchemaField> found = new ArrayList<>();
    for (SchemaField field : declared.children) {
      if (byPosition || declared.kind != FieldKind.STRUCT) {
        found.add(found.size() < stored.children.size() ? stored.children.get(found.size()) : null);
      } else if (field.id != SchemaField.NO_ID && !byId.isEmpty()) {
        found.add(byId.get(field.id));
      } else if (field.storedNames.isEmpty()) {
        throw file.unreadable(
            "has no field ids, and its table has no name mapping for '" + field.name + "'.");
      } else {
        found.add(
            field.storedNames.stream()
                .map(name -> byName.get(Names.key(name)))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null));
      }
    }
    return found;
  }

  /** Whether the file's values mean the same in the declared kind, with no conversion. */
  static boolean isHeldAs(FieldKind stored, FieldKind declared) {
    if (stored == FieldKind.NULL || stored.hasChildren() || declared.hasChildren()) {
      return stored == FieldKind.NULL || stored == declared;
    }
    boolean losesFractions = declared == FieldKind.INTEGER && stored != FieldKind.INTEGER;
    return stored.type.isHeldAs(declared.type)
        && !losesFractions
        && !isWidenedFloat(stored, declared);
  }

  static boolean isWidenedFloat(FieldKind stored, FieldKind declared) {
    return stored == FieldKind.FLOAT && declared == FieldKind.DOUBLE;
  }

  /** A float has more digits as a double, as 0.1 has. */
  static Value widen(String spelledFloat, ForeignValues values) {
    return values.number((double) Float.parseFloat(spelledFloat));
  }

  FileException misfit(SchemaField declared, SchemaField stored, String column) {
    return file.unreadable(
        "has "
            + stored.kind.noun()
            + " in column '"
            + column
            + "', where its table declares "
            + declared.kind.noun()
            + ".");
  }
}
