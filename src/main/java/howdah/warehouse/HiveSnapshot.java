package howdah.warehouse;

import howdah.format.columnar.SchemaField;
import howdah.format.columnar.ValueRange;
import howdah.text.Ids;
import io.trino.hive.thrift.metastore.StorageDescriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A plain table of the metastore. It has no snapshots of its own, so its partitions are those that
 * exist when it is listed.
 */
final class HiveSnapshot implements Snapshot {
  private static final String KIND = "a Hive table";

  private final Metastore metastore;
  private final MetadataFiles files;
  private final HiveTable table;
  private final String folder;
  private final List<SchemaField> keys;
  private final SchemaField schema;
  private final int firstKey;

  HiveSnapshot(Metastore metastore, MetadataFiles files, HiveTable table) {
    this.metastore = metastore;
    this.files = files;
    this.table = table;
    table.checkIsPlain();
    table.optionsOf(table.stored.getSd());
    folder = files.allowed(table.location());
    keys = table.partitionFields();
    schema = SchemaField.struct(Stream.concat(table.dataFields().stream(), keys.stream()).toList());
    firstKey = schema.columns().size() - keys.size();
  }

  @Override
  public SchemaField schema() {
    return schema;
  }

  @Override
  public String folder() {
    return folder;
  }

  @Override
  public String list(FileFilter filter, Consumer<Location> sink) {
    return MetadataFiles.explaining(
        table.name.toString(),
        KIND,
        () -> {
          List<String> names =
              keys.isEmpty() ? List.of("") : metastore.partitionNames(table.stored, files::keep);
          List<String> needed = new ArrayList<>();
          for (String name : names) {
            if (filter.keeps(
                HiveTable.partitionOf(keys, firstKey, HiveTable.valuesIn(name)),
                column -> ValueRange.UNKNOWN)) {
              needed.add(name);
            }
          }
          if (keys.isEmpty()) {
            needed.forEach(whole -> sink.accept(locationOf(table.stored.getSd(), List.of())));
          } else {
            metastore.forEachPartition(
                table.stored,
                needed,
                partition -> sink.accept(locationOf(partition.getSd(), partition.getValues())));
          }
          return Ids.hash(schema, folder, Ids.hash(names.toArray()));
        });
  }

  private Location locationOf(StorageDescriptor storage, List<String> values) {
    return Location.of(
        files.allowed(String.valueOf(storage.getLocation())),
        OptionalLong.empty(),
        table.formatOf(storage),
        table.optionsOf(storage),
        HiveTable.partitionOf(keys, firstKey, values),
        List.of());
  }
}
