package howdah.warehouse;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.scan.DeclaredFile;
import howdah.hadoop.Grants;
import howdah.hadoop.Hdfs;
import howdah.read.input.ReadingMemory;
import howdah.settings.Settings;
import howdah.text.Text;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Opens the tables that other engines keep, for an owner. */
@Singleton
public class Warehouse {
  private static final int LONGEST_SCHEMA = 1_000_000;

  private final Hdfs hdfs;
  private final Grants grants;
  private final Metastore metastore;
  private final Settings settings;

  Warehouse(Hdfs hdfs, Grants grants, Metastore metastore, Settings settings) {
    this.settings = settings;
    this.hdfs = hdfs;
    this.grants = grants;
    this.metastore = metastore;
  }

  /**
   * The Iceberg or Delta Lake table whose folder this is, or the Iceberg table of this metadata
   * file, if there is one.
   */
  public Optional<Snapshot> atPath(String owner, String path, ReadingMemory memory) {
    MetadataFiles files = new MetadataFiles(hdfs, grants, owner, memory);
    return files
        .find(path)
        .flatMap(
            found ->
                found.isDirectory()
                    ? DeltaSnapshot.in(files, path).or(() -> IcebergSnapshot.in(files, path))
                    : Optional.of(path)
                        .filter(file -> IcebergSnapshot.isMetadataFile(found.getPath().getName()))
                        .map(file -> IcebergSnapshot.of(files, file)))
        .map(this::checked);
  }

  public Snapshot inMetastore(String owner, HiveName name, ReadingMemory memory) {
    MetadataFiles files = new MetadataFiles(hdfs, grants, owner, memory);
    HiveTable table = new HiveTable(name, metastore.table(name).orElseThrow(() -> notFound(name)));
    if (!files.isAllowed(table.location())) {
      throw notGranted(name, Grants.Access.READ);
    }
    if (table.isIceberg()) {
      return checked(IcebergSnapshot.of(files, table.property("metadata_location")));
    }
    return checked(
        table.isDelta()
            ? DeltaSnapshot.of(files, table.location())
            : new HiveSnapshot(metastore, files, table));
  }

  /** A schema is stored with each job, and goes to each task. */
  private Snapshot checked(Snapshot snapshot) {
    String whole = snapshot.schema().toString();
    int mostColumns = settings.limits().columns();
    if (snapshot.schema().columns().size() > mostColumns || whole.length() > LONGEST_SCHEMA) {
      throw new HowdahException(
          ErrorCode.LIMIT_EXCEEDED,
          "The table is over the limit of %d columns, or of %d characters in its schema."
              .formatted(mostColumns, LONGEST_SCHEMA));
    }
    List<String> names = snapshot.schema().columnNames();
    if (names.isEmpty()
        || names.stream().anyMatch(String::isBlank)
        || !Text.storable(whole).equals(whole)) {
      throw MetadataFiles.unsupported(
          snapshot.folder(), "no columns, a column with no name, or a NUL in its schema");
    }
    return snapshot;
  }

  static HowdahException notFound(HiveName name) {
    return new HowdahException(
        ErrorCode.NOT_FOUND, "The metastore has no table " + Messages.quote(name.toString()) + ".");
  }

  /** It does not say where the table lies. */
  static HowdahException notGranted(HiveName name, Grants.Access access) {
    return Grants.refusal(
        "The table " + Messages.quote(name.toString()),
        "is not within the folders of this cluster's HDFS that you may "
            + Text.lower(access.name())
            + ". The administrator grants those.");
  }

  /** For each of a snapshot's locations, what is declared of its files, with their deleted rows. */
  public List<DeclaredFile> withDeletedRows(
      String owner, Snapshot snapshot, List<Location> locations, ReadingMemory memory) {
    return MetadataFiles.explaining(
        snapshot.folder(),
        "a table with deleted rows",
        () -> new DeletedRows(new MetadataFiles(hdfs, grants, owner, memory)).read(locations));
  }

  /** The refusal for a data file that metadata names, and that is not in HDFS. */
  public static HowdahException gone(String path) {
    return MetadataFiles.gone(path);
  }
}
