package howdah.publish;

import static java.util.Objects.requireNonNull;

import howdah.engine.value.Type;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.parquet.ParquetType;
import howdah.result.ParquetSchema;
import howdah.storage.Column;
import howdah.text.Text;
import howdah.warehouse.HiveLayout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An output into a table of the metastore, and the folder, partitions and types that follow from
 * that table.
 */
public final class HiveTarget {
  /**
   * Hive's types by the names that {@link ParquetType} has for them, where those differ. Hive 2 and
   * 3 read a timestamp only as INT96.
   */
  private static final Map<String, String> HIVE_TYPES =
      Map.of(
          "integer",
          "bigint",
          "int32",
          "int",
          "int16",
          "smallint",
          "int8",
          "tinyint",
          "int96",
          "timestamp");

  private static final Pattern SAME_IN_BOTH =
      Pattern.compile("boolean|float|double|date|string|decimal\\(.*|varchar\\(.*");

  private final OutputRequest given;
  private final String folder;

  /** Null if the table is to be made. */
  private final @Nullable HiveLayout existing;

  /** {@code path} is the output's own, if it has one, as HDFS has it. */
  HiveTarget(OutputRequest given, @Nullable String path, @Nullable HiveLayout existing) {
    this.given = given;
    this.existing = existing;
    if (existing == null) {
      folder =
          Optional.ofNullable(path)
              .filter(any -> Boolean.TRUE.equals(given.makesTable()))
              .orElseThrow(
                  () ->
                      new HowdahException(
                          ErrorCode.NOT_FOUND,
                          "The metastore has no table "
                              + shownName()
                              + ". Give output.path too, and it is made there."));
      return;
    }
    folder = existing.folder();
    List<String> keys = List.copyOf(existing.keys().keySet());
    if (path != null && !path.equals(folder)) {
      throw HowdahException.invalid(
          "output.path",
          shownName() + " lies in " + Messages.fileName(folder) + ". Give that, or no path.");
    } else if (!given.partitionBy().isEmpty() && !lowerCase(given.partitionBy()).equals(keys)) {
      throw HowdahException.invalid(
          "output.partitionBy",
          shownName()
              + (keys.isEmpty()
                  ? " has no partitions."
                  : " is partitioned by " + String.join(", ", keys) + ", in that order."));
    }
  }

  private String shownName() {
    return Messages.quote(requireNonNull(given.hive()));
  }

  private static List<String> lowerCase(List<String> names) {
    return names.stream().map(Text::lower).toList();
  }

  /** The output with its folder and partitions, but not yet its types. */
  public OutputRequest place() {
    return with(given.columns());
  }

  private OutputRequest with(List<String> columns) {
    return new OutputRequest(
        folder,
        null,
        given.hive(),
        given.makesTable(),
        given.format(),
        columns,
        existing == null ? lowerCase(given.partitionBy()) : List.copyOf(existing.keys().keySet()),
        given.mode());
  }

  /** The output with all that the table settles. It throws if the result does not fit the table. */
  public OutputRequest outputFor(List<Column> result) {
    HiveLayout layout = layoutFor(result);
    Map<Integer, ParquetType> declared = given.declaredTypes(result);
    List<String> types = new ArrayList<>();
    for (int i = 0; i < result.size(); i++) {
      Column column = result.get(i);
      String name = Text.lower(column.name());
      String hiveType = layout.keys().getOrDefault(name, layout.columns().get(name));
      if (hiveType == null) {
        throw refusal(
            shownName()
                + " has no column "
                + Messages.quote(column.name())
                + "."
                + Messages.suggest(name, List.copyOf(layout.columns().keySet())));
      }
      String spelled = parquetTypeOf(hiveType);
      boolean isKey = layout.keys().containsKey(name);
      if (ParquetType.parse(spelled, column.type())
          .filter(
              type ->
                  type.isString()
                      || column.type() == Type.NULL
                      || (type.takes(column.type())
                          && (!isKey
                              || !column.type().hasDate()
                              || column.type().spelling().equals(hiveType))))
          .isEmpty()) {
        throw refusal(
            "%s is %s, which cannot be written as the table's %s. Cast it in the job, or leave it out."
                .formatted(
                    Messages.quote(column.name()),
                    column.type().noun(),
                    Messages.shorten(hiveType)));
      } else if (declared.containsKey(i)
          && !parquetTypeOf(hiveTypeOf(declared.get(i))).equals(spelled)) {
        throw HowdahException.invalid(
            "output.columns",
            Messages.quote(column.name())
                + " is "
                + hiveType
                + " in "
                + shownName()
                + ". Leave it out.");
      }
      types.add(column.name() + ":" + spelled);
    }
    return with(types);
  }

  /** The table as it is, or as it is to be made for the result. */
  HiveLayout layoutFor(List<Column> result) {
    if (existing != null) {
      return existing;
    }
    Map<Integer, ParquetType> declared = given.declaredTypes(result);
    Map<String, String> columns = new LinkedHashMap<>();
    for (int i = 0; i < result.size(); i++) {
      Column column = result.get(i);
      if (!column.name().matches("\\w{1,128}")) {
        throw refusal(
            "the name of a column in the metastore is letters, digits and _. Give "
                + Messages.quote(column.name())
                + " another.");
      }
      columns.put(
          Text.lower(column.name()),
          hiveTypeOf(
              Optional.ofNullable(declared.get(i))
                  .or(() -> ParquetSchema.castOf(column))
                  .orElseGet(() -> ParquetType.usualFor(column.type()))));
    }
    Map<String, String> keys = new LinkedHashMap<>();
    for (String key : given.partitionBy()) {
      String name =
          Text.lower(result.get(Column.positionIn(result, key, "output.partitionBy")).name());
      keys.computeIfAbsent(name, columns::remove);
    }
    return new HiveLayout(folder, columns, keys);
  }

  /** Hive has no time of day, and one kind of timestamp. */
  private static String hiveTypeOf(ParquetType type) {
    String spelled = type.spelling();
    return spelled.equals("time")
        ? "string"
        : spelled.startsWith("timestamp") ? "timestamp" : HIVE_TYPES.getOrDefault(spelled, spelled);
  }

  /** It is empty for a type that Howdah does not write. */
  private static String parquetTypeOf(String hiveType) {
    String type = hiveType.replaceFirst("^char", "varchar");
    return SAME_IN_BOTH.matcher(type).matches()
        ? type
        : HIVE_TYPES.entrySet().stream()
            .filter(pair -> pair.getValue().equals(type))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse("");
  }

  private static HowdahException refusal(String problem) {
    return HowdahException.invalid("output.hive", problem);
  }
}
