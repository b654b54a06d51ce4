package howdah.publish;

import com.fasterxml.jackson.annotation.JsonInclude;
import howdah.engine.value.Type;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.parquet.ParquetType;
import howdah.storage.Column;
import howdah.text.Ids;
import howdah.text.LowerCaseName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** A job's {@code output}: where and how its result is to be published. */
@Schema(name = "Output", description = "A new folder in HDFS, in which the result is published.")
public record OutputRequest(
    String path,
    OutputRequest.Format format,
    @Schema(description = "The types that were declared for its columns, each as name:type.")
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<String> columns) {
  private static final String COLUMNS = "output.columns";

  /** The stored JSON omits an empty list, so {@code columns} may arrive as null. */
  public OutputRequest {
    columns = columns == null ? List.of() : columns;
  }

  boolean hasParquet() {
    return format == Format.PARQUET;
  }

  /** The text that identifies the request in hashes. It must match what release 0.2.0 hashed. */
  public String identity() {
    return "Publication[path=%s, format=%s]%s"
        .formatted(path, format, columns.isEmpty() ? "" : Ids.hash(columns.toArray()));
  }

  /** The declared types by their columns' positions. It refuses any that the result cannot have. */
  public Map<Integer, ParquetType> declaredTypes(List<Column> result) {
    if (!hasParquet() && !columns.isEmpty()) {
      throw HowdahException.invalid(
          COLUMNS, "CSV has no types. Leave them out, or publish Parquet.");
    }

    Map<Integer, ParquetType> types = new HashMap<>();
    for (String entry : columns) {
      int colon = entry.lastIndexOf(':');
      String name = entry.substring(0, colon < 0 ? entry.length() : colon);
      int position = Column.positionIn(result, name, COLUMNS);
      if (types.put(
              position,
              typeIn(entry, colon < 0 ? "" : entry.substring(colon + 1), result.get(position)))
          != null) {
        throw HowdahException.invalid(COLUMNS, Messages.quote(name) + " is declared twice.");
      }
    }
    return types;
  }

  private static ParquetType typeIn(String entry, String text, Column column) {
    ParquetType type =
        ParquetType.parse(text, column.type())
            .orElseThrow(
                () ->
                    HowdahException.invalid(
                        COLUMNS,
                        "%s is not name:type. The types are %s. A decimal has at most %d digits."
                            .formatted(
                                Messages.quote(entry),
                                ParquetType.LISTED,
                                ParquetType.MOST_DIGITS)));
    if (!type.takes(column.type()) && !type.isString() && column.type() != Type.NULL) {
      throw HowdahException.invalid(
          COLUMNS,
          "%s is %s, which cannot be written as %s. Cast it in the job."
              .formatted(Messages.quote(column.name()), column.type().noun(), type));
    }
    return type;
  }

  @Schema(
      name = "OutputFormat",
      enumeration = {"parquet", "csv"})
  public enum Format implements LowerCaseName {
    PARQUET,
    CSV
  }
}
