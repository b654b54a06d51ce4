package howdah.testing;

import io.trino.hive.thrift.metastore.FieldSchema;
import io.trino.hive.thrift.metastore.GetTableRequest;
import io.trino.hive.thrift.metastore.Partition;
import io.trino.hive.thrift.metastore.SerDeInfo;
import io.trino.hive.thrift.metastore.StorageDescriptor;
import io.trino.hive.thrift.metastore.Table;
import io.trino.hive.thrift.metastore.ThriftHiveMetastore;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;

/**
 * The sandbox's metastore, as Hive's users change it. Every table is in the database {@code
 * default}.
 */
public final class Hive implements AutoCloseable {
  public enum Format {
    TEXT("serde2.lazy.LazySimpleSerDe", "org.apache.hadoop.mapred.TextInputFormat"),
    PARQUET(
        "ql.io.parquet.serde.ParquetHiveSerDe",
        "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat"),
    ORC("ql.io.orc.OrcSerde", "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat"),
    CSV("serde2.OpenCSVSerde", "org.apache.hadoop.mapred.TextInputFormat");

    private final String serde;
    private final String input;

    Format(String serde, String input) {
      this.serde = "org.apache.hadoop.hive." + serde;
      this.input = input;
    }
  }

  private final TSocket socket;
  private final ThriftHiveMetastore.Client client;

  public Hive(Sandbox sandbox) {
    URI address = URI.create(sandbox.environment().get("HOWDAH_HIVE_METASTORE"));
    try {
      socket = new TSocket(address.getHost(), address.getPort());
      socket.open();
    } catch (TException e) {
      throw new AssertionError(e);
    }
    client = new ThriftHiveMetastore.Client(new TBinaryProtocol(socket));
  }

  /**
   * An external table that is not yet in the metastore. Columns and keys are such as {@code "a int;
   * b string"}.
   */
  public static Table define(
      String name, String location, Format format, String columns, String keys) {
    Table table = new Table();
    table.setDbName("default");
    table.setTableName(name);
    table.setTableType("EXTERNAL_TABLE");
    table.putToParameters("EXTERNAL", "TRUE");
    table.setSd(storage(location, format, fields(columns)));
    table.setPartitionKeys(fields(keys));
    return table;
  }

  private static List<FieldSchema> fields(String columns) {
    return Stream.of(StringUtils.split(columns, ';'))
        .map(column -> column.strip().split(" ", 2))
        .map(pair -> new FieldSchema(pair[0], pair[1], null))
        .toList();
  }

  private static StorageDescriptor storage(
      String location, Format format, List<FieldSchema> columns) {
    SerDeInfo serde = new SerDeInfo();
    serde.setSerializationLib(format.serde);
    serde.setParameters(Map.of());
    StorageDescriptor storage = new StorageDescriptor();
    storage.setCols(columns);
    storage.setLocation(location);
    storage.setInputFormat(format.input);
    storage.setSerdeInfo(serde);
    return storage;
  }

  public Table create(Table table) throws TException {
    client.createTable(table);
    return table;
  }

  public void alter(Table table) throws TException {
    client.alterTable("default", table.getTableName(), table);
  }

  /** The partition has a count of its rows among its statistics. */
  public void addPartition(Table table, String value, String location, Format format)
      throws TException {
    Partition partition = new Partition();
    partition.setDbName("default");
    partition.setTableName(table.getTableName());
    partition.setValues(List.of(value));
    partition.setSd(storage(location, format, table.getSd().getCols()));
    partition.putToParameters("numRows", "1");
    client.addPartition(partition);
  }

  public Table table(String name) throws TException {
    return client.getTableReq(new GetTableRequest("default", name)).getTable();
  }

  public List<String> partitionsOf(String table) throws TException {
    return client.getPartitionNames("default", table, (short) -1);
  }

  public Partition partition(String table, String name) throws TException {
    return client.getPartitionByName("default", table, name);
  }

  @Override
  public void close() {
    socket.close();
  }
}
