package howdah;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.DeltaTable;
import howdah.testing.DuckDb;
import howdah.testing.IcebergTable;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.UserFolder;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables of Iceberg and Delta Lake, by path. */
class LakesIT {
  private static final Schema SCHEMA =
      new Schema(
          Types.NestedField.optional(1, "id", Types.IntegerType.get()),
          Types.NestedField.optional(2, "shop", Types.StringType.get()));
  private static final StructType STRUCT =
      new StructType().add("id", IntegerType.INTEGER).add("shop", StringType.STRING);
  private static final String IDS = "{id: 1, shop: 2}";

  private final Client api = Replica.shared().client();
  private final String name = api.newName();
  @AutoClose private final UserFolder folder = new UserFolder(Sandbox.shared());

  private static String rows(int first, int end) {
    return "select range::int as id, 'a' as shop from range(%d, %d)".formatted(first, end);
  }

  private Client.Reply follow() {
    return api.putTable(name, "{path: '" + folder.path + "'}");
  }

  private List<String> ask(String query) {
    return api.answer(query.formatted(name));
  }

  private IcebergTable iceberg(int format) {
    return new IcebergTable(folder, SCHEMA, PartitionSpec.unpartitioned(), format);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void deletedRowsAreLeftOutOfJobsCountsAndPages(int format) throws IOException {
    IcebergTable lake = iceberg(format);
    DataFile file = lake.append(lake.file(rows(0, 5000), IDS));
    long[] deleted =
        LongStream.range(0, 5000)
            .filter(row -> row % 7 == 0 || (row >= 2000 && row < 4200))
            .toArray();
    lake.delete(file, deleted);
    List<String> left =
        LongStream.range(0, 5000)
            .filter(row -> Arrays.binarySearch(deleted, row) < 0)
            .mapToObj(String::valueOf)
            .toList();

    assertThat(follow().expect(201).json().get("rowCount").asInt()).isEqualTo(left.size());
    assertThat(ask("select id from %s")).isEqualTo(left);
    assertThat(
            api.lines(
                api.submit(
                    Client.statement("select count(*) from " + name + " where id > 4000")
                        .put("engine", format == 2 ? "yarn" : "local"))))
        .containsExactly("685");
    assertThat(api.pages("tables/" + name + "/rows?limit=700"))
        .extracting(row -> row.get(0))
        .isEqualTo(left);
    assertThat(api.preview(folder.dataset(api, "", ""))).hasSameSizeAs(left);
  }

  @Test
  void columnsGoByIdAndEachJobSeesTheLatestSnapshot() throws IOException {
    IcebergTable lake = iceberg(2);
    lake.append(lake.file(rows(1, 2), IDS));
    long first = follow().expect(201).json().get("version").asLong();
    JsonNode dataset = folder.dataset(api, "", "");
    assertThat(ask("select * from %s")).containsExactly("1,a");

    lake.table.updateSchema().renameColumn("id", "n").deleteColumn("shop").commit();
    lake.table
        .updateSchema()
        .updateColumn("n", Types.LongType.get())
        .addColumn("shop", Types.StringType.get())
        .commit();
    lake.append(lake.file("select 'b' as shop, 5000000000 as n", "{n: 1, shop: 3}"));

    assertThat(ask("select n, shop from %s order by n")).containsExactly("1,null", "5000000000,b");
    JsonNode table = api.get("tables/" + name).json();
    assertThat(Client.schema(table)).isEqualTo("n:integer shop:string");
    assertThat(table.get("version").asLong()).isEqualTo(first + 1);
    assertThat(api.preview(dataset)).hasToString("[[1, a]]");
  }

  @Test
  void aMetadataFileGivesItsOwnSnapshot() throws IOException {
    IcebergTable lake = iceberg(2);
    lake.append(lake.file(rows(1, 2), IDS));
    lake.append(lake.file(rows(2, 3), IDS));
    String committed = "00001-4f0c.metadata.json";
    folder.hdfs.rename(folder.at("metadata/v2.metadata.json"), folder.at("metadata/" + committed));

    follow().isProblem(422, "INVALID_PARAMETER", "the path of one such file");
    api.putTable(name, "{path: '" + folder.path + "/metadata/" + committed + "'}").expect(201);
    assertThat(ask("select * from %s")).containsExactly("1,a");
    assertThat(api.preview(folder.dataset(api, "/metadata/" + committed, "")))
        .hasToString("[[1, a]]");
  }

  @Test
  void aFileThatPartitionsOrStatisticsRuleOutIsNotNeeded() throws IOException {
    IcebergTable lake =
        new IcebergTable(
            folder, SCHEMA, PartitionSpec.builderFor(SCHEMA).identity("shop").build(), 2);
    lake.append(
        lake.file("select 1 as id", "{id: 1}")
            .withPartitionPath("shop=x")
            .withMetrics(boundsOfOneRow(1)));
    DataFile vacuumed =
        lake.append(
            lake.file("select 9 as id", "{id: 1}")
                .withPartitionPath("shop=y")
                .withMetrics(boundsOfOneRow(9)));
    follow().expect(201);
    folder.hdfs.delete(new org.apache.hadoop.fs.Path(vacuumed.location()), false);

    assertThat(ask("select * from %s where shop = 'x'")).containsExactly("1,x");
    assertThat(ask("select * from %s where id < 5")).containsExactly("1,x");
    for (String query :
        List.of(
            "select * from %s",
            "select id from %1$s where shop = 'x' union all select id from %1$s where shop = 'y'")) {
      api.post("jobs", Client.statement(query.formatted(name)).toString())
          .isProblem(409, "INPUT_CHANGED", "is gone");
    }
  }

  private static Metrics boundsOfOneRow(int id) {
    Map<Integer, ByteBuffer> bound =
        Map.of(1, Conversions.toByteBuffer(Types.IntegerType.get(), id));
    return new Metrics(1L, null, Map.of(1, 1L), Map.of(1, 0L), null, bound, bound);
  }

  @Test
  void equalityDeletesAreRefusedByName() throws IOException {
    IcebergTable lake = iceberg(2);
    lake.append(lake.file(rows(0, 3), IDS));
    lake.table
        .newRowDelta()
        .addDeletes(
            lake.deletes(DuckDb.parquet("select 1 as id", "{id: 1}"), 1)
                .ofEqualityDeletes(1)
                .build())
        .commit();

    follow().isProblem(422, "UNREADABLE_FILE", "equality deletes");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"/shared/store/a.parquet", "/data/../shared/a.parquet", "file:/tmp/a.parquet"})
  void aPathInMetadataNeedsAGrant(String path) throws IOException {
    IcebergTable lake = iceberg(2);
    lake.append(lake.file(rows(0, 1), IDS).withPath(path));
    follow().isProblem(403, "PATH_NOT_ALLOWED");

    try (UserFolder other = new UserFolder(Sandbox.shared())) {
      new DeltaTable(other, STRUCT, List.of(), Map.of())
          .commit(
              "{add: {path: '"
                  + path
                  + "', partitionValues: {}, size: 1, modificationTime: 0, dataChange: true}}");
      other.request(api, "", "").isProblem(403, "PATH_NOT_ALLOWED");
    }
  }

  @Test
  void aTableWithNoFilesHasItsColumns() {
    iceberg(2);
    assertThat(Client.schema(folder.dataset(api, "", ""))).isEqualTo("id:integer shop:string");
    assertThat(follow().expect(201).json().get("rowCount").asText()).isEqualTo("0");
    assertThat(ask("select count(*), max(shop) from %s")).containsExactly("0,null");
    api.append(name, "id\n1\n", "").isProblem(422, "INVALID_PARAMETER", "warehouse");
    folder.request(api, "", "&type=id:string").isProblem(422, "INVALID_PARAMETER", "type");
  }

  @Test
  void aDeltaLogSaysWhichFilesCountAndWhatTheirPartitionsAre() throws IOException {
    DeltaTable lake = new DeltaTable(folder, STRUCT, List.of("shop"), Map.of());
    lake.append(
        "shop=a b%25/1.parquet", "select 1 as id", Map.of("shop", Literal.ofString("a b%")));
    lake.append("2.parquet", "select 2 as id", Map.of("shop", Literal.ofNull(StringType.STRING)));
    lake.append("3.parquet", "select 3 as id", Map.of("shop", Literal.ofString("c")));
    lake.checkpoint();
    follow().expect(201);
    assertThat(ask("select * from %s order by id")).containsExactly("1,a b%", "2,null", "3,c");

    lake.commit("{remove: {path: '3.parquet', dataChange: true}}");
    assertThat(ask("select * from %s order by id")).containsExactly("1,a b%", "2,null");
    folder
        .request(api, "/shop=a b%25", "")
        .isProblem(422, "INVALID_PARAMETER", "not simply its rows");
  }

  @Test
  void aDeletionVectorIsHeededAndAnUnknownFeatureRefused() throws IOException {
    DeltaTable lake =
        new DeltaTable(folder, STRUCT, List.of(), Map.of("delta.enableDeletionVectors", "true"));
    lake.append("1.parquet", rows(0, 4), Map.of());
    follow().expect(201);
    assertThat(ask("select sum(id) from %s")).containsExactly("6");
    lake.delete("1.parquet", 0, 2);
    assertThat(ask("select sum(id) from %s")).containsExactly("4");

    lake.commit(
        "{protocol: {minReaderVersion: 3, minWriterVersion: 7, readerFeatures: ['rowShuffling'], writerFeatures: ['rowShuffling']}}");
    api.post("jobs", Client.statement("select * from " + name).toString())
        .isProblem(422, "UNREADABLE_FILE", "rowShuffling");
  }

  @Test
  void aReaderGetsTheRowsAndNoPath() throws IOException {
    new DeltaTable(folder, STRUCT, List.of(), Map.of()).append("1.parquet", rows(0, 2), Map.of());
    api.putTable(name, "{path: '" + folder.path + "', readers: ['other']}").expect(201);
    Client reader = Replica.shared().otherOwner();
    String query = "select count(*) from \"sandbox/" + name + "\"";
    assertThat(reader.answer(query)).containsExactly("2");

    folder.hdfs.delete(folder.at("1.parquet"), false);
    assertThat(reader.post("jobs", Client.statement(query).toString()).expect(409).text())
        .doesNotContain(folder.path);
    assertThat(reader.get("tables/" + name + "?owner=sandbox").expect(200).text())
        .contains("INPUT_CHANGED")
        .doesNotContain(folder.path);
  }

  @Test
  void damagedOrHugeMetadataIsRefused() throws IOException {
    iceberg(2);
    folder.put("metadata/v2.metadata.json", "{\"format-version\": 2,");
    follow().isProblem(422, "UNREADABLE_FILE", "cannot be read as an Iceberg table");
    folder.put("metadata/v3.metadata.json", " ".repeat(17 << 20));
    follow().isProblem(413, "LIMIT_EXCEEDED", "metadata file");
  }

  @Test
  void aSchemaThatCannotBeStoredIsRefused() {
    new IcebergTable(
        folder,
        new Schema(Types.NestedField.optional(1, "a\0", Types.IntegerType.get())),
        PartitionSpec.unpartitioned(),
        2);
    follow().isProblem(422, "UNREADABLE_FILE", "NUL");
  }
}
