package howdah.warehouse;

import static java.util.Objects.requireNonNullElse;
import static org.apache.commons.lang3.ObjectUtils.firstNonNull;

import howdah.engine.value.Value;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.columnar.SchemaField;
import howdah.format.file.Partitioning;
import howdah.format.hive.HiveValues;
import howdah.format.hive.TextOptions;
import howdah.format.scan.DeclaredFile;
import howdah.storage.PartitionFolders;
import howdah.text.Text;
import io.trino.hive.thrift.metastore.FieldSchema;
import io.trino.hive.thrift.metastore.StorageDescriptor;
import io.trino.hive.thrift.metastore.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/**
 * A table as the metastore defines it. Classes that it names are only compared with those that
 * Howdah knows.
 */
final class HiveTable {
  static final String PARQUET_SERDE = "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe";
  static final String PARQUET_INPUT =
      "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat";

  private static final Map<List<String>, DeclaredFile.Format> FORMATS =
      Map.of(
          List.of(PARQUET_SERDE, PARQUET_INPUT), DeclaredFile.Format.PARQUET,
          List.of(
                  "org.apache.hadoop.hive.ql.io.orc.OrcSerde",
                  "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat"),
              DeclaredFile.Format.ORC,
          List.of(
                  "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe",
                  "org.apache.hadoop.mapred.TextInputFormat"),
              DeclaredFile.Format.TEXT);

  /** Properties of text that Howdah does not heed, each with the values that change nothing. */
  private static final Map<String, String> UNHEEDED =
      Map.of(
          "line.delim",
          "\n|10",
          "textinputformat.record.delimiter",
          "\n",
          "serialization.encoding",
          "(?i)utf-?8",
          "timestamp.formats",
          "",
          "hive.serialization.decode.binary.as.base64",
          "(?i)true",
          "hive.lazysimple.extended_boolean_literal",
          "false");

  static final String EXTERNAL = "EXTERNAL_TABLE";

  private static final String SPARK_PROVIDER = "spark.sql.sources.provider";

  final HiveName name;
  final Table stored;

  HiveTable(HiveName name, Table stored) {
    this.name = name;
    this.stored = stored;
  }

  String property(String key) {
    return stored.isSetParameters() ? stored.getParameters().getOrDefault(key, "") : "";
  }

  boolean isIceberg() {
    return property("table_type").equalsIgnoreCase("iceberg");
  }

  boolean isDelta() {
    return property(SPARK_PROVIDER).equalsIgnoreCase("delta")
        || property("storage_handler").equals("io.delta.hive.DeltaStorageHandler");
  }

  /**
   * For a table that Hive cannot read, Spark gives the metastore a placeholder, and keeps the real
   * location in a property.
   */
  String location() {
    if (String.valueOf(stored.getTableType()).endsWith("VIEW")) {
      throw refusal("is a view");
    }
    String ofSpark = isDelta() ? serdeProperties(stored.getSd()).get("path") : null;
    return requireNonNullElse(firstNonNull(ofSpark, stored.getSd().getLocation()), "");
  }

  /** Throws unless its rows are simply those of the files in its partitions. */
  void checkIsPlain() {
    String provider = Text.lower(property(SPARK_PROVIDER));
    if (property("transactional").equalsIgnoreCase("true")) {
      throw refusal("is a transactional table");
    } else if (!property("storage_handler").isEmpty() || !property("table_type").isEmpty()) {
      throw refusal(
          "is kept by "
              + Messages.shorten(
                  StringUtils.defaultIfEmpty(property("storage_handler"), property("table_type"))));
    } else if (!List.of("", "hive", "parquet", "orc").contains(provider)) {
      throw refusal("is a table of Spark's source " + Messages.quote(provider));
    } else if ((property("spark.sql.partitionProvider").equals("filesystem")
            && !property("spark.sql.sources.schema.numPartCols").isEmpty())
        || (!provider.isEmpty()
            && stored.getSd().getCols().stream()
                .anyMatch(column -> "from deserializer".equals(column.getComment())))) {
      throw HowdahException.invalid(
          "hive",
          Messages.quote(name.toString())
              + " has columns or partitions that only Spark knows. Give its folder as a path.");
    }
    formatOf(stored.getSd());
  }

  /**
   * Throws unless a folder of Parquet files, with columns by name, is all that a partition of it
   * needs.
   */
  void checkTakesParquet() {
    StorageDescriptor storage = stored.getSd();
    if (isIceberg() || isDelta()) {
      throw notWritten("is an Iceberg or Delta Lake table");
    }
    checkIsPlain();
    if (!EXTERNAL.equals(stored.getTableType())) {
      throw notWritten("is a managed table");
    } else if (formatOf(storage) != DeclaredFile.Format.PARQUET) {
      throw notWritten("is stored as " + formatOf(storage));
    } else if (storage.getBucketColsSize() > 0
        || !property("spark.sql.sources.schema.numBuckets").isEmpty()
        || storage.isStoredAsSubDirectories()) {
      throw notWritten("has buckets");
    } else if (!optionsOf(storage).isEmpty()) {
      throw notWritten("finds its columns by position");
    }
  }

  private HowdahException notWritten(String problem) {
    return HowdahException.invalid(
        "output.hive",
        Messages.quote(name.toString())
            + " "
            + problem
            + ". Howdah publishes only into plain external tables of Parquet.");
  }

  private HowdahException refusal(String problem) {
    return HowdahException.invalid(
        "hive", Messages.quote(name.toString()) + " " + problem + ", which Howdah does not read.");
  }

  List<SchemaField> dataFields() {
    return fieldsOf(stored.getSd().getCols());
  }

  List<SchemaField> partitionFields() {
    return fieldsOf(requireNonNullElse(stored.getPartitionKeys(), List.of()));
  }

  private List<SchemaField> fieldsOf(List<FieldSchema> columns) {
    return columns.stream().map(column -> HiveTypes.fieldOf(name.toString(), column)).toList();
  }

  /** {@code storage} is the table's own, or a partition's. */
  DeclaredFile.Format formatOf(StorageDescriptor storage) {
    String serde =
        String.valueOf(
            storage.isSetSerdeInfo() ? storage.getSerdeInfo().getSerializationLib() : null);
    DeclaredFile.Format format =
        FORMATS.get(List.of(serde, String.valueOf(storage.getInputFormat())));
    if (format == null) {
      throw refusal(
          "has files of the SerDe "
              + Messages.shorten(serde)
              + " and the input format "
              + Messages.shorten(String.valueOf(storage.getInputFormat())));
    }
    return format;
  }

  /**
   * See {@link DeclaredFile#options}. As in Hive, the table's properties win over those of a
   * partition's SerDe, and those over its own SerDe's.
   */
  Map<String, String> optionsOf(StorageDescriptor storage) {
    Map<String, String> all = new HashMap<>(serdeProperties(stored.getSd()));
    all.putAll(serdeProperties(storage));
    all.putAll(requireNonNullElse(stored.getParameters(), Map.of()));
    DeclaredFile.Format format = formatOf(storage);
    if (format != DeclaredFile.Format.TEXT) {
      boolean byPosition =
          Boolean.parseBoolean(
              all.get(
                  format == DeclaredFile.Format.ORC
                      ? "orc.force.positional.evolution"
                      : "parquet.column.index.access"));
      return byPosition ? Map.of(DeclaredFile.BY_POSITION, "") : Map.of();
    }
    UNHEEDED.forEach(
        (key, harmless) -> {
          if (all.containsKey(key) && !all.get(key).matches(harmless)) {
            throw refusal("has text with " + key + " = " + Messages.quote(all.get(key)));
          }
        });
    all.keySet().removeIf(key -> !TextOptions.NAMES.matcher(key).matches());
    return all;
  }

  private static Map<String, String> serdeProperties(StorageDescriptor storage) {
    return storage.isSetSerdeInfo() && storage.getSerdeInfo().isSetParameters()
        ? storage.getSerdeInfo().getParameters()
        : Map.of();
  }

  /**
   * The texts of a partition's values, from a name such as {@code a=1/b=x}. Hive's null is empty.
   */
  static List<String> valuesIn(String partitionName) {
    return List.copyOf(PartitionFolders.pairsIn(partitionName).values());
  }

  /**
   * The values of the partition columns {@code keys}, the first of which is the table's column
   * {@code firstColumn}.
   */
  static PartitionValues partitionOf(List<SchemaField> keys, int firstColumn, List<String> texts) {
    HiveValues spelled = new HiveValues();
    PartitionValues values = new PartitionValues();
    for (int i = 0; i < keys.size(); i++) {
      String text = texts.get(i);
      values.add(
          firstColumn + i,
          keys.get(i).kind.type,
          text.isEmpty() || text.equals(Partitioning.HIVE_NULL)
              ? new Value()
              : spelled.read(keys.get(i), text));
    }
    return values;
  }
}
