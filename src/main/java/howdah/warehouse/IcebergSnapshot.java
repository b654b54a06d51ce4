package howdah.warehouse;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.columnar.SchemaField;
import howdah.format.scan.DeclaredFile;
import howdah.hadoop.TableFormats;
import howdah.text.Ids;
import howdah.text.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.mapping.NameMappingParser;

/** The current snapshot of one of an Iceberg table's metadata files. */
final class IcebergSnapshot implements Snapshot {
  static final String KIND = "an Iceberg table";

  private static final Pattern METADATA_FILE = Pattern.compile(TableFormats.ICEBERG_VERSION);

  /** A table without a catalog commits by renaming a file to the next of these names. */
  private static final Pattern COMMITTED =
      Pattern.compile("v(\\d{1,18})(\\.gz)?\\.metadata\\.json(\\.gz)?");

  private static final int LONGEST_METADATA = 16 << 20;
  private static final int MOST_TOKENS = 2_000_000;
  private static final int MEMORY_PER_BYTE = 10;
  private static final int LATEST_FORMAT = 3;

  private final MetadataFiles files;
  private final String metadataFile;
  private final String folder;
  private final Table table;
  private final IcebergSchema schema;

  private IcebergSnapshot(MetadataFiles files, String metadataFile) throws IOException {
    this.files = files;
    this.metadataFile = metadataFile;
    folder =
        requireNonNullElse(new Path(metadataFile).getParent().getParent(), new Path("/"))
            .toUri()
            .getPath();
    IcebergFiles manifests = new IcebergFiles(files);
    TableMetadata metadata = TableMetadataParser.fromJson(metadataFile, readJson());
    if (metadata.formatVersion() > LATEST_FORMAT) {
      throw MetadataFiles.unsupported(
          folder, "version " + metadata.formatVersion() + " of Iceberg's format");
    } else if (!metadata.encryptionKeys().isEmpty()
        || metadata.properties().containsKey(TableProperties.ENCRYPTION_TABLE_KEY)) {
      throw MetadataFiles.unsupported(folder, "Iceberg's encryption");
    }
    table = new BaseTable(new StaticTableOperations(metadata, manifests), folder, report -> {});
    String mapping = metadata.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
    schema =
        new IcebergSchema(
            folder,
            metadata.schema(),
            mapping == null ? null : NameMappingParser.fromJson(mapping));
  }

  static Snapshot of(MetadataFiles files, String metadataFile) {
    return MetadataFiles.explaining(
        files.allowed(metadataFile),
        KIND,
        () -> new IcebergSnapshot(files, files.allowed(metadataFile)));
  }

  static boolean isMetadataFile(String name) {
    return METADATA_FILE.matcher(name).matches();
  }

  /** The table in the folder, if it is one. */
  static Optional<Snapshot> in(MetadataFiles files, String folder) {
    String metadata = folder + "/metadata";
    if (files.find(metadata).filter(FileStatus::isDirectory).isEmpty()) {
      return Optional.empty();
    }
    TreeMap<Long, String> latest = new TreeMap<>();
    boolean[] hasACatalog = {false};
    MetadataFiles.explaining(
        folder,
        KIND,
        () -> {
          files.list(
              metadata,
              file -> {
                String name = file.getPath().getName();
                Matcher committed = COMMITTED.matcher(name);
                if (committed.matches()) {
                  latest.put(Long.valueOf(committed.group(1)), name);
                  latest.headMap(latest.lastKey()).clear();
                }
                hasACatalog[0] |= name.matches("\\d+-.*") && isMetadataFile(name);
              });
          return latest;
        });
    if (hasACatalog[0]) {
      throw HowdahException.invalid(
          "path",
          Messages.fileName(folder)
              + " is an Iceberg table of a catalog, which alone knows which of its metadata files was committed. Give a table {\"hive\": \"db.table\"}, or give the path of one such file.");
    }
    return latest.values().stream().findFirst().map(name -> of(files, metadata + "/" + name));
  }

  private JsonNode readJson() throws IOException {
    byte[] json = files.read(metadataFile);
    if (metadataFile.endsWith(".gz") || metadataFile.endsWith(".gz.metadata.json")) {
      files.keep(2L * LONGEST_METADATA);
      json = new GZIPInputStream(new ByteArrayInputStream(json)).readNBytes(LONGEST_METADATA + 1);
    }
    MetadataFiles.checkLimit(json.length, LONGEST_METADATA, "bytes in its metadata file");
    files.keep((long) MEMORY_PER_BYTE * json.length);
    return new ObjectMapper(
            JsonFactory.builder()
                .streamReadConstraints(
                    StreamReadConstraints.builder().maxTokenCount(MOST_TOKENS).build())
                .build())
        .readTree(json);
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
          List<String> compared = filter.columns().stream().map(schema::nameOf).toList();
          try (CloseableIterable<FileScanTask> all =
              (compared.isEmpty() ? table.newScan() : table.newScan().includeColumnStats(compared))
                  .planFiles()) {
            for (FileScanTask task : all) {
              PartitionValues values = schema.partitionOf(task);
              if (filter.keeps(values, column -> schema.rangeOf(column, task.file()))) {
                sink.accept(locationOf(task, values));
              }
            }
          }
          return Ids.hash(
              metadataFile,
              table.currentSnapshot() == null ? null : table.currentSnapshot().snapshotId());
        });
  }

  private Location locationOf(FileScanTask task, PartitionValues values) {
    ContentFile<?> file = task.file();
    return Location.of(
        files.allowed(file.location()),
        OptionalLong.of(file.fileSizeInBytes()),
        formatOf(file),
        Map.of(),
        values,
        task.deletes().stream().map(deletes -> deletesOf(deletes, file)).toList());
  }

  private Deletes deletesOf(DeleteFile deletes, ContentFile<?> data) {
    if (deletes.content() != FileContent.POSITION_DELETES) {
      throw HowdahException.unreadable(
          Messages.fileName(folder)
              + " has equality deletes, which Howdah does not read. Apply them with Iceberg's rewrite_data_files.");
    }
    String path = files.allowed(deletes.location());
    return deletes.format() == FileFormat.PUFFIN
        ? new Deletes.Vector(path, deletes.contentOffset(), deletes.recordCount())
        : new Deletes.Positions(
            path, formatOf(deletes).columnar(), data.location(), deletes.recordCount());
  }

  private DeclaredFile.Format formatOf(ContentFile<?> file) {
    if (file.format() != FileFormat.PARQUET && file.format() != FileFormat.ORC) {
      throw MetadataFiles.unsupported(
          folder, "files in " + StringUtils.capitalize(Text.lower(file.format().name())));
    }
    return DeclaredFile.Format.valueOf(file.format().name());
  }
}
