package howdah.publish;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import howdah.engine.value.Type;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.file.Partitioning;
import howdah.format.parquet.ParquetType;
import howdah.hadoop.Hdfs;
import howdah.storage.Column;
import howdah.storage.PartitionFolders;
import howdah.text.Ids;
import howdah.text.LowerCaseName;
import howdah.warehouse.HiveName;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A job's {@code output}: where and how its result is to be published. */
@Schema(
    name = "Output",
    description = "The folder in HDFS, or else the table, that the result goes into.")
public record OutputRequest(
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String path,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String table,
    @Schema(description = "The table of the metastore that lies at the path.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable String hive,
    @Schema(
            description =
                "True if the request gave a path, so that the table is made if there is none.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable Boolean makesTable,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Format format,
    @Schema(description = "The types that were declared for its columns, each as name:type.")
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<String> columns,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> partitionBy,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Mode mode) {
  private static final String PARTITION_BY = "output.partitionBy";
  private static final int MOST_KEYS = 10;
  private static final String COLUMNS = "output.columns";

  /** The stored JSON omits an empty list, so each list may arrive as null. */
  public OutputRequest {
    columns = columns == null ? List.of() : columns;
    partitionBy = partitionBy == null ? List.of() : partitionBy;
  }

  /** The path of an output that is a folder. */
  String folder() {
    return requireNonNull(path);
  }

  HiveName hiveName() {
    return HiveName.parse("output.hive", requireNonNull(hive));
  }

  public boolean appends() {
    return mode == Mode.APPEND;
  }

  boolean replaces() {
    return mode == Mode.REPLACE;
  }

  /** What the name of each part ends in, if it is written for this storage. */
  String suffix(String storage) {
    return "-" + storage + "." + requireNonNull(format).spelling();
  }

  boolean hasParquet() {
    return format == Format.PARQUET;
  }

  /** The text that identifies the request in hashes. It must match what release 0.2.0 hashed. */
  public String identity() {
    return "Publication[path=%s, format=%s]%s%s%s"
        .formatted(
            path,
            format,
            columns.isEmpty() ? "" : Ids.hash(columns.toArray()),
            table == null && mode == null && partitionBy.isEmpty()
                ? ""
                : Ids.hash(table, mode, Ids.hash(partitionBy.toArray())),
            requireNonNullElse(hive, ""));
  }

  /** Refuses an output that names columns, or gives them types, that the result cannot have. */
  public void check(List<Column> result) {
    declaredTypes(result);
    partitioning(result);
  }

  /** Null if the result is not divided among folders. */
  @Nullable Partitioning partitioning(List<Column> result) {
    if (partitionBy.isEmpty()) {
      return null;
    } else if (partitionBy.size() > MOST_KEYS) {
      throw HowdahException.overLimit(
          PARTITION_BY, "it is over the limit of " + MOST_KEYS + " columns.");
    }
    int[] keys =
        partitionBy.stream()
            .mapToInt(name -> Column.positionIn(result, name, PARTITION_BY))
            .toArray();
    List<Column> chosen = IntStream.of(keys).mapToObj(result::get).toList();
    String above =
        Stream.of(StringUtils.split(folder(), '/'))
            .filter(PartitionFolders::isPartition)
            .collect(joining("/"));
    for (Column key : chosen) {
      if (Collections.frequency(chosen, key) > 1 || PartitionFolders.hasKey(above, key.name())) {
        throw HowdahException.invalid(
            PARTITION_BY, Messages.quote(key.name()) + " would name two levels of folders.");
      } else if (Hdfs.isHidden(key.name())) {
        throw HowdahException.invalid(
            PARTITION_BY,
            "readers pass over a folder that starts as "
                + Messages.quote(key.name())
                + " does. Give the column another name.");
      }
    }
    if (keys.length == result.size()) {
      throw HowdahException.invalid(
          PARTITION_BY, "the files need a column of their own. Add another column to the result.");
    }
    return new Partitioning(
        keys, hive == null ? Column.names(chosen) : partitionBy, Column.types(chosen));
  }

  /** The declared types by their columns' positions. It refuses any that the result cannot have. */
  Map<Integer, ParquetType> declaredTypes(List<Column> result) {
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

  @Schema(
      name = "OutputMode",
      enumeration = {"replace", "append"})
  public enum Mode implements LowerCaseName {
    REPLACE,
    APPEND
  }
}
