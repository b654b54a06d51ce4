package howdah.warehouse;

import io.trino.hive.thrift.metastore.AddPartitionsRequest;
import io.trino.hive.thrift.metastore.AlreadyExistsException;
import io.trino.hive.thrift.metastore.ClientCapabilities;
import io.trino.hive.thrift.metastore.ClientCapability;
import io.trino.hive.thrift.metastore.GetTableRequest;
import io.trino.hive.thrift.metastore.NoSuchObjectException;
import io.trino.hive.thrift.metastore.Partition;
import io.trino.hive.thrift.metastore.Table;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** The calls that Howdah makes to Hive's metastore. Each exists from Hive 2.3 on. */
@Singleton
class Metastore {
  private static final int MOST_PARTITIONS = 300_000;

  /** A partition comes with its own copy of the table's columns. */
  private static final int COLUMNS_IN_A_BATCH = 10_000;

  private static final int MOST_IN_A_BATCH = 500;

  private static final int MEMORY_PER_NAME = 250;

  private final MetastoreConnections connections;

  Metastore(MetastoreConnections connections) {
    this.connections = connections;
  }

  Optional<Table> table(HiveName name) {
    // Without the capability, the metastore refuses a transactional table in words of its own.
    GetTableRequest request = new GetTableRequest(name.database(), name.table());
    request.setCapabilities(new ClientCapabilities(List.of(ClientCapability.INSERT_ONLY_TABLES)));
    return connections.call(
        client -> {
          try {
            return Optional.of(client.getTableReq(request).getTable());
          } catch (NoSuchObjectException absent) {
            return Optional.empty();
          }
        });
  }

  boolean hasDatabase(String name) {
    return connections.call(client -> client.getDatabases(name).contains(name));
  }

  /** In the order of their text. {@code reserve} is given the memory that they will take. */
  List<String> partitionNames(Table table, LongConsumer reserve) {
    return connections.call(
        client -> {
          int count = client.getNumPartitionsByFilter(table.getDbName(), table.getTableName(), "");
          MetadataFiles.checkLimit(count, MOST_PARTITIONS, "partitions");
          reserve.accept((long) MEMORY_PER_NAME * count);
          return client
              .getPartitionNames(table.getDbName(), table.getTableName(), (short) -1)
              .stream()
              .sorted()
              .toList();
        });
  }

  /** Visits those of the named partitions that still exist. */
  void forEachPartition(Table table, List<String> names, Consumer<Partition> visitor) {
    for (List<String> some : batchesOf(table, names)) {
      connections
          .call(
              client -> client.getPartitionsByNames(table.getDbName(), table.getTableName(), some))
          .stream()
          .sorted(Comparator.comparing(partition -> String.join("\0", partition.getValues())))
          .forEach(visitor);
    }
  }

  /** It changes nothing if a table has the name. */
  void create(Table table) {
    connections.call(
        client -> {
          try {
            client.createTable(table);
            return true;
          } catch (AlreadyExistsException made) {
            return false;
          }
        });
  }

  void alter(Table table) {
    connections.call(
        client -> {
          client.alterTable(table.getDbName(), table.getTableName(), table);
          return true;
        });
  }

  /** It passes over those that exist. */
  void addPartitions(Table table, List<Partition> partitions) {
    for (List<Partition> some : batchesOf(table, partitions)) {
      AddPartitionsRequest request =
          new AddPartitionsRequest(table.getDbName(), table.getTableName(), some, true);
      request.setNeedResult(false);
      connections.call(client -> client.addPartitionsReq(request));
    }
  }

  void alterPartitions(Table table, List<Partition> partitions) {
    for (List<Partition> some : batchesOf(table, partitions)) {
      connections.call(
          client -> {
            client.alterPartitions(table.getDbName(), table.getTableName(), some);
            return true;
          });
    }
  }

  /** It leaves the partition's files. */
  void dropPartition(Table table, Partition partition) {
    connections.call(
        client ->
            client.dropPartition(
                table.getDbName(), table.getTableName(), partition.getValues(), false));
  }

  private static <T> List<List<T>> batchesOf(Table table, List<T> all) {
    int size =
        Math.max(
            1,
            Math.min(
                MOST_IN_A_BATCH, COLUMNS_IN_A_BATCH / Math.max(1, table.getSd().getColsSize())));
    return IntStream.iterate(0, first -> first < all.size(), first -> first + size)
        .mapToObj(first -> all.subList(first, Math.min(all.size(), first + size)))
        .toList();
  }
}
