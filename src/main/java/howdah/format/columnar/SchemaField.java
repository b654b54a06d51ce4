package howdah.format.columnar;

import java.beans.ConstructorProperties;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A field of the schema that a table's metadata declares, or of a file's own. A whole schema is a
 * struct. The service stores it as JSON.
 */
public final class SchemaField implements Serializable {
  private static final long serialVersionUID = 1;

  public static final int NO_ID = -1;

  public final String name;
  public final FieldKind kind;

  /** A struct's fields, a list's element, or a map's key and value. */
  public final List<SchemaField> children;

  /**
   * An integer's bits, a decimal's digits or a string's characters. It is 0 where no limit is
   * known.
   */
  public final int size;

  public final int places;

  /** The number that stays with the field when it is renamed, or {@link #NO_ID}. */
  public final int id;

  /** What a file without ids may call it. */
  public final List<String> storedNames;

  /** The spelling of its value in the files that lack it. */
  public final @Nullable String initialValue;

  @ConstructorProperties({
    "name",
    "kind",
    "children",
    "size",
    "places",
    "id",
    "storedNames",
    "initialValue"
  })
  public SchemaField(
      String name,
      FieldKind kind,
      List<SchemaField> children,
      int size,
      int places,
      int id,
      List<String> storedNames,
      @Nullable String initialValue) {
    this.name = name;
    this.kind = kind;
    this.children = new ArrayList<>(children);
    this.size = size;
    this.places = places;
    this.id = id;
    this.storedNames = new ArrayList<>(storedNames);
    this.initialValue = initialValue;
  }

  public static SchemaField of(String name, FieldKind kind, List<SchemaField> children) {
    return new SchemaField(
        name, kind, children, 0, 0, NO_ID, Collections.singletonList(name), null);
  }

  public static SchemaField struct(List<SchemaField> fields) {
    return of("", FieldKind.STRUCT, fields);
  }

  public SchemaField sized(int newSize, int newPlaces) {
    return new SchemaField(name, kind, children, newSize, newPlaces, id, storedNames, initialValue);
  }

  public SchemaField storedAs(int newId, List<String> names) {
    return new SchemaField(name, kind, children, size, places, newId, names, initialValue);
  }

  public SchemaField initially(@Nullable String value) {
    return new SchemaField(name, kind, children, size, places, id, storedNames, value);
  }

  /** The fields that are columns once structs are flattened. */
  public List<SchemaField> columns() {
    return kind == FieldKind.STRUCT
        ? children.stream().flatMap(child -> child.columns().stream()).collect(Collectors.toList())
        : Collections.singletonList(this);
  }

  /** The names of a struct's {@link #columns}, such as {@code user.id}. */
  public List<String> columnNames() {
    return children.stream()
        .flatMap(
            child ->
                child.kind == FieldKind.STRUCT
                    ? child.columnNames().stream().map(inner -> child.name + "." + inner)
                    : Stream.of(child.name))
        .collect(Collectors.toList());
  }

  private List<Object> parts() {
    return Arrays.asList(name, kind, children, size, places, id, storedNames, initialValue);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SchemaField && parts().equals(((SchemaField) other).parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  /** Differs for fields that differ, so it can be hashed. */
  @Override
  public String toString() {
    return name.length() + ":" + parts();
  }
}
