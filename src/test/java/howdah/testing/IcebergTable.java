package howdah.testing;

import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import java.util.stream.LongStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.DVFileWriter;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.OutputFileFactory;

/**
 * An Iceberg table in a user's folder. Iceberg's library writes its metadata, and DuckDB its
 * Parquet files.
 */
public final class IcebergTable {
  public final Table table;
  private final UserFolder folder;

  public IcebergTable(UserFolder folder, Schema schema, PartitionSpec partitions, int format) {
    this.folder = folder;
    table =
        new HadoopTables(folder.hdfs.getConf())
            .create(
                schema,
                partitions,
                Map.of("format-version", String.valueOf(format)),
                folder.hdfs.getUri() + folder.path);
  }

  /** Describes a new file of the query's rows, whose columns have these ids. */
  public DataFiles.Builder file(String query, String fieldIds) throws IOException {
    byte[] bytes = DuckDb.parquet(query, fieldIds);
    return DataFiles.builder(table.spec())
        .withPath(put(bytes))
        .withFormat(FileFormat.PARQUET)
        .withFileSizeInBytes(bytes.length)
        .withRecordCount(
            Long.parseLong(DuckDb.run("select count(*) from (" + query + ")").get(0).get(0)));
  }

  public DataFile append(DataFiles.Builder described) {
    DataFile file = described.build();
    table.newAppend().appendFile(file).commit();
    return file;
  }

  private String put(byte[] bytes) throws IOException {
    String name = "data/" + UUID.randomUUID() + ".parquet";
    folder.put(name, bytes);
    return table.location() + "/" + name;
  }

  /**
   * Deletes rows by their numbers: with a file of positions in format 2, and a deletion vector in
   * format 3.
   */
  public void delete(DataFile file, long... rows) throws IOException {
    RowDelta change = table.newRowDelta();
    if (org.apache.iceberg.TableUtil.formatVersion(table) == 2) {
      byte[] bytes =
          DuckDb.parquet(
              "select '%s' as file_path, unnest(%s)::bigint as pos"
                  .formatted(file.location(), Arrays.toString(rows)),
              "{file_path: 2147483546, pos: 2147483545}");
      change.addDeletes(
          deletes(bytes, rows.length).ofPositionDeletes().withPartition(file.partition()).build());
    } else {
      DVFileWriter vector =
          new BaseDVFileWriter(
              OutputFileFactory.builderFor(table, 1, 1).format(FileFormat.PUFFIN).build(),
              path -> null);
      LongStream.of(rows)
          .forEach(row -> vector.delete(file.location(), row, table.spec(), file.partition()));
      vector.close();
      vector.result().deleteFiles().forEach(change::addDeletes);
    }
    change.commit();
  }

  public FileMetadata.Builder deletes(byte[] parquet, long rows) throws IOException {
    return FileMetadata.deleteFileBuilder(table.spec())
        .withPath(put(parquet))
        .withFormat(FileFormat.PARQUET)
        .withFileSizeInBytes(parquet.length)
        .withRecordCount(rows);
  }
}
