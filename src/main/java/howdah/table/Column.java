package howdah.table;

import com.fasterxml.jackson.annotation.JsonInclude;
import howdah.mapreduce.expression.Type;
import howdah.web.Spelled;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table. {@code unclear} says why a string column that looks like numbers or dates
 * was not read as such.
 */
public record Column(String name, Type type, @Nullable String unclear) {
  /** The types as users see them. */
  @Schema(
      name = "ColumnType",
      enumeration = {"integer", "decimal", "date", "string"})
  public enum Shown implements Spelled {
    INTEGER,
    DECIMAL,
    DATE,
    STRING
  }

  @Schema(name = "Column")
  public record View(
      String name,
      Shown type,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String unclear) {}

  public Shown shownType() {
    return type == Type.NULL ? Shown.STRING : Shown.valueOf(type.name());
  }

  public static List<View> views(List<Column> columns) {
    return columns.stream()
        .map(each -> new View(each.name, each.shownType(), each.unclear))
        .toList();
  }

  /** Roughly how many characters they take in an answer. */
  public static long weight(List<Column> columns) {
    return columns.stream().mapToLong(each -> each.toString().length()).sum();
  }

  public static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }
}
