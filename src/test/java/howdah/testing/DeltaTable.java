package howdah.testing;

import static java.util.stream.Collectors.joining;

import io.delta.kernel.Operation;
import io.delta.kernel.Table;
import io.delta.kernel.Transaction;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import io.delta.kernel.utils.DataFileStatus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * A Delta Lake table in a user's folder. Delta Lake's kernel writes its log, but for the changes
 * that it cannot make, and DuckDB its Parquet files.
 */
public final class DeltaTable {
  private static final int PORTABLE_BITMAP = 1681511377;

  private final UserFolder folder;
  private final Engine engine;
  private final Table table;
  private long version;

  public DeltaTable(
      UserFolder folder,
      StructType schema,
      List<String> partitions,
      Map<String, String> properties) {
    this.folder = folder;
    engine = DefaultEngine.create(folder.hdfs.getConf());
    table = Table.forPath(engine, folder.hdfs.getUri() + folder.path);
    table
        .createTransactionBuilder(engine, "tests", Operation.CREATE_TABLE)
        .withSchema(engine, schema)
        .withPartitionColumns(engine, partitions)
        .withTableProperties(engine, properties)
        .build(engine)
        .commit(engine, CloseableIterable.emptyIterable());
  }

  public void append(String name, String query, Map<String, Literal> partition) throws IOException {
    byte[] bytes = DuckDb.parquet(query);
    folder.put(name, bytes);
    Transaction change =
        table.createTransactionBuilder(engine, "tests", Operation.WRITE).build(engine);
    Row state = change.getTransactionState(engine);
    DataFileStatus file =
        new DataFileStatus(
            folder.hdfs.makeQualified(folder.at(name)).toString(),
            bytes.length,
            0,
            Optional.empty());
    version =
        change
            .commit(
                engine,
                CloseableIterable.inMemoryIterable(
                    Transaction.generateAppendActions(
                        engine,
                        state,
                        Utils.singletonCloseableIterator(file),
                        Transaction.getWriteContext(engine, state, partition))))
            .getVersion();
  }

  /** Commits actions that are written as JSON with single quotes. */
  public void commit(String... actions) throws IOException {
    folder.put(
        "_delta_log/%020d.json".formatted(++version),
        Stream.of(actions).map(action -> Client.parse(action) + "\n").collect(joining()));
  }

  /** Deletes rows of a file that has no partition, with a deletion vector in the log. */
  public void delete(String name, int... rows) throws IOException {
    RoaringBitmap bitmap = RoaringBitmap.bitmapOf(rows);
    ByteBuffer bytes =
        ByteBuffer.allocate(16 + bitmap.serializedSizeInBytes())
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(PORTABLE_BITMAP)
            .putLong(1)
            .putInt(0);
    bitmap.serialize(bytes);
    commit(
        "{remove: {path: '%s', dataChange: true}}".formatted(name),
        "{add: {path: '%s', partitionValues: {}, size: %d, modificationTime: 0, dataChange: true, deletionVector: {storageType: 'i', pathOrInlineDv: '%s', sizeInBytes: %d, cardinality: %d}}}"
            .formatted(
                name,
                folder.hdfs.getFileStatus(folder.at(name)).getLen(),
                Base85Codec.encodeBytes(bytes.array()),
                bytes.capacity(),
                rows.length));
  }

  public void checkpoint() throws IOException {
    table.checkpoint(engine, version);
  }
}
