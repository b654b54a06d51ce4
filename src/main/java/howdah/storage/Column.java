package howdah.storage;

import com.fasterxml.jackson.annotation.JsonInclude;
import howdah.engine.value.Type;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.format.text.Names;
import howdah.text.Text;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param unit the one sign or code that its numbers were written with
 * @param unclear why a string column that looks like numbers or times was not read as such
 * @param identifier whether an unclear column plainly holds identifiers, and so may break ties
 * @param remedies other ways to read it from its files. Unless the column is {@code unclear}, they
 *     are offered only to a job that needs another type.
 * @param rounding null if its values are exact
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record Column(
    String name,
    Type type,
    @Nullable String unit,
    @Nullable String unclear,
    boolean identifier,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Remedy> remedies,
    @Nullable Rounding rounding) {

  @Schema(name = "Column")
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record View(
      String name,
      @Schema(ref = "ColumnType") String type,
      @Nullable String unit,
      @Nullable String unclear,
      @Nullable List<Remedy> remedies) {}

  /** The stored JSON omits an empty list, so {@code remedies} may arrive as null. */
  public Column {
    remedies = remedies == null ? List.of() : remedies;
  }

  public static Column of(String name, Type type) {
    return new Column(name, type, null, null, false, List.of(), null);
  }

  /** Parses name:type, where the name may have colons. An error blames {@code field}. */
  public static Column parse(String field, String text) {
    int colon = text.lastIndexOf(':');
    String name = text.substring(0, Math.max(0, colon)).strip();
    String type = Text.lower(text.substring(colon + 1).strip());
    List<String> types = Type.spellings();
    if (name.isEmpty() || !types.contains(type)) {
      throw HowdahException.invalid(
          field,
          "%s is not name:type. The types are %s."
              .formatted(Messages.quote(text), String.join(", ", types)));
    }
    return of(name, Type.spelled(type));
  }

  public Column named(String other) {
    return new Column(other, type, unit, unclear, identifier, remedies, rounding);
  }

  public Column rounded(@Nullable Rounding how) {
    return new Column(name, type, unit, unclear, identifier, remedies, how);
  }

  /** Its type as users see it. A column with no values shows as a string. */
  public String shownType() {
    return (type == Type.NULL ? Type.STRING : type).spelling();
  }

  public View view() {
    return new View(name, shownType(), unit, unclear, unclear == null ? null : remedies);
  }

  public static List<View> views(List<Column> columns) {
    return columns.stream().map(Column::view).toList();
  }

  public static List<Type> types(List<Column> columns) {
    return columns.stream().map(Column::type).toList();
  }

  public static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }

  /**
   * The position of the column with this name, in any letter case. A refusal names {@code field}.
   */
  public static int positionIn(List<Column> result, String name, String field) {
    int position = Names.indexOf(names(result), name);
    if (position < 0) {
      throw HowdahException.invalid(
          field,
          "the result has no column "
              + Messages.quote(name)
              + "."
              + Messages.suggest(name, names(result)));
    }
    return position;
  }
}
