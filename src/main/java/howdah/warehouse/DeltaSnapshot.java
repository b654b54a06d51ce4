package howdah.warehouse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import howdah.error.Messages;
import howdah.format.columnar.SchemaField;
import howdah.format.scan.DeclaredFile;
import howdah.text.Ids;
import io.delta.kernel.Table;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.MetricsReporter;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;

/** The latest version of a Delta Lake table. */
final class DeltaSnapshot implements Snapshot {
  static final int MOST_FILES = 2_000_000;

  private static final String KIND = "a Delta Lake table";
  private static final String LOG = "/_delta_log";

  /**
   * The features that bear on reading and that Howdah heeds. The kernel takes others too, and
   * leaves them to its caller.
   */
  private static final Set<String> KNOWN_FEATURES =
      Set.of(
          "columnMapping",
          "deletionVectors",
          "timestampNtz",
          "typeWidening",
          "typeWidening-preview",
          "v2Checkpoint",
          "vacuumProtocolCheck",
          // A column of this type is refused by itself, and Spark lists these where there is none.
          "variantType",
          "variantType-preview",
          "variantShredding",
          "variantShredding-preview");

  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private final MetadataFiles files;
  private final String folder;
  private final Engine engine;
  private final io.delta.kernel.Snapshot latest;
  private final DeltaSchema schema;

  private DeltaSnapshot(MetadataFiles files, String folder) {
    this.files = files;
    this.folder = folder;
    engine =
        new DefaultEngine(new DeltaFiles(files)) {
          @Override
          public List<MetricsReporter> getMetricsReporters() {
            return List.of();
          }
        };
    latest = Table.forPath(engine, folder).getLatestSnapshot(engine);
    for (String feature : latest.getProtocol().getReaderFeatures()) {
      if (!KNOWN_FEATURES.contains(feature)) {
        throw MetadataFiles.unsupported(folder, "the feature " + Messages.quote(feature));
      }
    }
    schema =
        new DeltaSchema(
            folder,
            latest.getSchema(),
            ColumnMapping.getColumnMappingMode(latest.getTableProperties()),
            latest.getPartitionColumnNames());
  }

  static Snapshot of(MetadataFiles files, String location) {
    String folder = files.allowed(location);
    return MetadataFiles.explaining(folder, KIND, () -> new DeltaSnapshot(files, folder));
  }

  /** The table in the folder, if it is one. */
  static Optional<Snapshot> in(MetadataFiles files, String folder) {
    return files.find(folder + LOG).map(log -> of(files, folder));
  }

  @Override
  public SchemaField schema() {
    return schema.struct;
  }

  @Override
  public String folder() {
    return folder;
  }

  @Override
  public String list(FileFilter filter, Consumer<Location> sink) {
    return MetadataFiles.explaining(
        folder,
        KIND,
        () -> {
          int seen = 0;
          try (CloseableIterator<FilteredColumnarBatch> batches =
              latest.getScanBuilder().build().getScanFiles(engine, !filter.columns().isEmpty())) {
            while (batches.hasNext()) {
              try (CloseableIterator<Row> rows = batches.next().getRows()) {
                while (rows.hasNext()) {
                  MetadataFiles.checkLimit(++seen, MOST_FILES, "data files");
                  offer(rows.next(), filter, sink);
                }
              }
            }
          }
          return Ids.hash(latest.getMetadata().getId(), latest.getVersion());
        });
  }

  private void offer(Row row, FileFilter filter, Consumer<Location> sink) throws IOException {
    AddFile file = new AddFile(row.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL));
    PartitionValues values = schema.partitionOf(InternalScanFileUtils.getPartitionValues(row));
    JsonNode statistics = statisticsOf(file);
    if (filter.keeps(values, column -> schema.rangeOf(column, statistics))) {
      sink.accept(
          Location.of(
              files.allowed(InternalScanFileUtils.getAddFileStatus(row).getPath()),
              OptionalLong.of(file.getSize()),
              DeclaredFile.Format.PARQUET,
              Map.of(),
              values,
              file.getDeletionVector().map(this::deletesOf).stream().toList()));
    }
  }

  private static JsonNode statisticsOf(AddFile file) {
    try {
      return JSON.readTree(file.getStatsJson().orElse("{}"));
    } catch (JsonProcessingException notJson) {
      return JSON.missingNode();
    }
  }

  private Deletes deletesOf(DeletionVectorDescriptor vector) {
    if (vector.getStorageType().equals(DeletionVectorDescriptor.INLINE_DV_MARKER)) {
      return new Deletes.Inline(
          Base64.getEncoder()
              .encodeToString(Base85Codec.decodeAlignedBytes(vector.getPathOrInlineDv())),
          vector.getCardinality());
    }
    return new Deletes.Vector(
        files.allowed(vector.getAbsolutePath(folder)),
        vector.getOffset().orElse(1),
        vector.getCardinality());
  }
}
