package howdah.warehouse;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.columnar.SchemaField;
import howdah.format.file.Partitioning;
import howdah.format.hive.HiveValues;
import howdah.format.scan.DeclaredFile;
import howdah.hadoop.Grants;
import howdah.hadoop.Hdfs;
import howdah.text.Text;
import io.trino.hive.thrift.metastore.FieldSchema;
import io.trino.hive.thrift.metastore.Partition;
import io.trino.hive.thrift.metastore.SerDeInfo;
import io.trino.hive.thrift.metastore.StorageDescriptor;
import io.trino.hive.thrift.metastore.Table;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * Tells the metastore of the folders that Howdah publishes. Each call is safe to repeat. A
 * partition is given as its path below the table's folder.
 */
@Singleton
public class Registrar {
  /** The property of a new partition that says which publication added it. */
  private static final String ADDED_BY = "howdah.publication";

  /** Hive answers {@code count(*)} from these, and Spark plans by them. */
  private static final Pattern STATISTICS =
      Pattern.compile(
          "COLUMN_STATS_ACCURATE|numRows|rawDataSize|numFiles|totalSize|spark\\.sql\\.statistics\\..*");

  private final Metastore metastore;
  private final Grants grants;
  private final Hdfs hdfs;

  Registrar(Metastore metastore, Grants grants, Hdfs hdfs) {
    this.metastore = metastore;
    this.grants = grants;
    this.hdfs = hdfs;
  }

  /**
   * Empty if there is no such table yet. It throws if the owner may not publish into it, or Howdah
   * cannot.
   */
  public Optional<HiveLayout> layoutOf(String owner, HiveName name) {
    HiveTable table = find(name).orElse(null);
    if (table == null) {
      if (!metastore.hasDatabase(name.database())) {
        throw new HowdahException(
            ErrorCode.NOT_FOUND,
            "The metastore has no database " + Messages.quote(name.database()) + ".");
      }
      return Optional.empty();
    }
    String location = table.location();
    String folder;
    try {
      folder = grants.allowed(owner, Grants.Access.WRITE, "output.hive", location);
    } catch (HowdahException refusal) {
      throw Warehouse.notGranted(name, Grants.Access.WRITE);
    }
    table.checkTakesParquet();
    return Optional.of(
        new HiveLayout(
            folder,
            typesOf(table.stored.getSd().getCols()),
            typesOf(requireNonNullElse(table.stored.getPartitionKeys(), List.of()))));
  }

  private Optional<HiveTable> find(HiveName name) {
    return metastore.table(name).map(stored -> new HiveTable(name, stored));
  }

  private static Map<String, String> typesOf(List<FieldSchema> columns) {
    Map<String, String> types = new LinkedHashMap<>();
    columns.forEach(
        column ->
            types.put(
                Text.lower(column.getName()),
                StringUtils.deleteWhitespace(Text.lower(column.getType()))));
    return types;
  }

  private static List<FieldSchema> columnsOf(Map<String, String> types) {
    return types.entrySet().stream()
        .map(column -> new FieldSchema(column.getKey(), column.getValue(), null))
        .toList();
  }

  /**
   * Throws unless Hive would read the partitions' values as they are meant, any partition that
   * already has such values is Parquet in the same folder, and no other partition lies in one of
   * their folders.
   */
  public void check(HiveName name, HiveLayout layout, List<String> partitions) {
    if (layout.keys().isEmpty()) {
      return;
    }
    List<SchemaField> keys =
        columnsOf(layout.keys()).stream()
            .map(key -> HiveTypes.fieldOf(name.toString(), key))
            .toList();
    Map<String, String> byValues = new HashMap<>();
    for (String partition : partitions) {
      checkValues(keys, partition);
      byValues.put(valuesOf(keys, HiveTable.valuesIn(partition)), partition);
    }
    HiveTable table = find(name).orElse(null);
    if (table == null) {
      return;
    }
    List<String> names = metastore.partitionNames(table.stored, bytes -> {});
    Set<String> added = new HashSet<>(partitions);
    metastore.forEachPartition(
        table.stored,
        names.stream()
            .filter(known -> byValues.containsKey(valuesOf(keys, HiveTable.valuesIn(known))))
            .toList(),
        known -> {
          String partition = requireNonNull(byValues.get(valuesOf(keys, known.getValues())));
          added.remove(partition);
          if (!describes(table, known, layout.folder(), partition)) {
            throw new HowdahException(
                ErrorCode.PATH_EXISTS,
                "%s has the partition %s in another folder, spelling or format. Drop it from the metastore first."
                    .formatted(Messages.quote(name.toString()), Messages.quote(partition)));
          }
        });
    checkUnused(table, names, added.stream().map(each -> layout.folder() + "/" + each));
  }

  /**
   * A renamed partition keeps its folder, which a new one of its old name must not take over. This
   * fetches all partitions, so it is done only if one of the folders is already there.
   */
  private void checkUnused(HiveTable table, List<String> names, Stream<String> folders) {
    Set<String> present =
        folders
            .filter(folder -> hdfs.callAt(folder, files -> files.exists(new Path(folder))))
            .collect(toSet());
    metastore.forEachPartition(
        table.stored,
        present.isEmpty() ? List.of() : names,
        known -> {
          String folder = folderOf(known.getSd());
          if (present.contains(folder)) {
            throw new HowdahException(
                ErrorCode.PATH_EXISTS,
                "%s is the folder of another partition of %s, whose values are %s. Move that one first."
                    .formatted(
                        Messages.fileName(folder),
                        Messages.quote(table.name.toString()),
                        Messages.quote(String.join(", ", known.getValues()))));
          }
        });
  }

  /** Whether what the metastore knows of a partition is true of the one that Howdah publishes. */
  private boolean describes(HiveTable table, Partition known, String folder, String partition) {
    return known.getValues().equals(textsOf(partition))
        && folderOf(known.getSd()).equals(folder + "/" + partition)
        && table.formatOf(known.getSd()) == DeclaredFile.Format.PARQUET;
  }

  /** Empty if it is in another file system. */
  private String folderOf(StorageDescriptor storage) {
    try {
      return grants.pathOf(String.valueOf(storage.getLocation()));
    } catch (HowdahException inAnotherFileSystem) {
      return "";
    }
  }

  private static String valuesOf(List<SchemaField> keys, List<String> texts) {
    return HiveTable.partitionOf(keys, 0, texts).row();
  }

  private static void checkValues(List<SchemaField> keys, String partition) {
    List<String> folders = List.of(partition.split("/", -1));
    List<String> texts = textsOf(partition);
    for (int i = 0; i < keys.size(); i++) {
      Value read = new HiveValues().read(keys.get(i), texts.get(i));
      Type type = keys.get(i).kind.type;
      boolean isKept =
          !read.isNull()
              && (type.isNumber()
                  ? read.number().toBigDecimal().compareTo(new BigDecimal(texts.get(i))) == 0
                  : type != Type.STRING || read.text().equals(texts.get(i)));
      if (folders.get(i).endsWith("=")
          || !(isKept || texts.get(i).equals(Partitioning.HIVE_NULL))) {
        throw HowdahException.invalid(
            "output.hive",
            "the table's partition column cannot hold the value of "
                + Messages.quote(folders.get(i))
                + ".");
      }
    }
  }

  /** A partition's values as the metastore keeps them. */
  private static List<String> textsOf(String partition) {
    return HiveTable.valuesIn(partition).stream()
        .map(text -> text.isEmpty() ? Partitioning.HIVE_NULL : text)
        .toList();
  }

  /**
   * Makes the table if there is none, adds the partitions that it lacks, gives the others the
   * table's columns, and drops the statistics that no longer hold.
   */
  public void register(
      HiveName name, HiveLayout layout, List<String> partitions, String publication) {
    if (find(name).isEmpty()) {
      metastore.create(newTable(name, layout));
    }
    HiveTable found = find(name).orElseThrow(() -> Warehouse.notFound(name));
    Table table = found.stored;
    if (!folderOf(table.getSd()).equals(layout.folder())
        || !typesOf(requireNonNullElse(table.getPartitionKeys(), List.of()))
            .equals(layout.keys())) {
      throw changed(name);
    }
    if (!layout.keys().isEmpty()) {
      List<Partition> stale = new ArrayList<>();
      List<FieldSchema> columns = table.getSd().getCols();
      Map<List<String>, String> byTexts =
          partitions.stream().collect(toMap(Registrar::textsOf, partition -> partition));
      metastore.addPartitions(
          table,
          partitions.stream()
              .map(partition -> newPartition(table, partition, publication))
              .toList());
      metastore.forEachPartition(
          table,
          partitions,
          known -> {
            String partition = byTexts.get(known.getValues());
            if (partition != null && !describes(found, known, layout.folder(), partition)) {
              throw changed(name);
            }
            boolean hadStatistics = dropStatistics(known.getParameters());
            if (hadStatistics || !columns.equals(known.getSd().getCols())) {
              known.getSd().setCols(columns);
              stale.add(known);
            }
          });
      metastore.alterPartitions(table, stale);
    }
    // An alteration sends the whole table, which someone may have changed meanwhile.
    metastore
        .table(name)
        .filter(latest -> dropStatistics(latest.getParameters()))
        .ifPresent(metastore::alter);
  }

  public static HowdahException changed(HiveName name) {
    return new HowdahException(
        ErrorCode.INPUT_CHANGED,
        "The table "
            + Messages.quote(name.toString())
            + " has changed in the metastore since the job was submitted. Submit it again.");
  }

  /**
   * Drops those of the partitions that the publication has added. A table that it has made stays.
   */
  public void unregister(HiveName name, List<String> partitions, String publication) {
    find(name)
        .filter(table -> table.stored.getPartitionKeysSize() > 0)
        .ifPresent(
            table ->
                metastore.forEachPartition(
                    table.stored,
                    partitions,
                    known -> {
                      if (known.isSetParameters()
                          && publication.equals(known.getParameters().get(ADDED_BY))) {
                        metastore.dropPartition(table.stored, known);
                      }
                    }));
  }

  private static boolean dropStatistics(@Nullable Map<String, String> properties) {
    return properties != null
        && properties.keySet().removeIf(key -> STATISTICS.matcher(key).matches());
  }

  private Table newTable(HiveName name, HiveLayout layout) {
    SerDeInfo serde = new SerDeInfo();
    serde.setSerializationLib(HiveTable.PARQUET_SERDE);
    serde.setParameters(Map.of("serialization.format", "1"));
    StorageDescriptor storage = new StorageDescriptor();
    storage.setCols(columnsOf(layout.columns()));
    storage.setLocation(
        hdfs.call(files -> files.makeQualified(new Path(layout.folder()))).toString());
    storage.setInputFormat(HiveTable.PARQUET_INPUT);
    storage.setOutputFormat("org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat");
    storage.setSerdeInfo(serde);
    storage.setNumBuckets(-1);
    storage.setParameters(Map.of());
    Table table = new Table();
    table.setDbName(name.database());
    table.setTableName(name.table());
    table.setOwner(Uncheck.get(UserGroupInformation::getLoginUser).getShortUserName());
    table.setTableType(HiveTable.EXTERNAL);
    table.setParameters(Map.of("EXTERNAL", "TRUE"));
    table.setSd(storage);
    table.setPartitionKeys(columnsOf(layout.keys()));
    return table;
  }

  private static Partition newPartition(Table table, String path, String publication) {
    // Partitions share the table's columns and SerDe, which would take much memory to copy.
    StorageDescriptor storage = new StorageDescriptor();
    StorageDescriptor own = table.getSd();
    storage.setCols(own.getCols());
    storage.setSerdeInfo(own.getSerdeInfo());
    storage.setInputFormat(own.getInputFormat());
    storage.setOutputFormat(own.getOutputFormat());
    storage.setNumBuckets(own.getNumBuckets());
    storage.setParameters(own.getParameters());
    storage.setLocation(Strings.CS.appendIfMissing(own.getLocation(), "/") + path);
    Partition partition = new Partition();
    partition.setDbName(table.getDbName());
    partition.setTableName(table.getTableName());
    partition.setValues(textsOf(path));
    partition.setSd(storage);
    partition.setParameters(Map.of(ADDED_BY, publication));
    return partition;
  }
}
