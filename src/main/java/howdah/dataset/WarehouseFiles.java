package howdah.dataset;

import howdah.admission.Reservation;
import howdah.engine.pass.Scan;
import howdah.engine.spelling.Unicode;
import howdah.format.columnar.SchemaField;
import howdah.format.scan.DeclaredFile;
import howdah.format.text.Names;
import howdah.hadoop.Grants;
import howdah.hadoop.Hdfs;
import howdah.read.input.ReadingMemory;
import howdah.storage.Column;
import howdah.storage.FolderChanges;
import howdah.storage.ManifestEntry;
import howdah.text.Ids;
import howdah.warehouse.FileFilter;
import howdah.warehouse.Location;
import howdah.warehouse.Snapshot;
import howdah.warehouse.Warehouse;
import howdah.work.FileThreads;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the files in HDFS that hold the rows of a table in the warehouse. */
@Singleton
public class WarehouseFiles {
  /** The most files that one job reads. */
  public static final int MOST_FILES = FileSearch.MOST_FILES;

  private static final int BYTES_PER_LOCATION = 600;
  private static final int BYTES_PER_DELETES = 400;

  /**
   * The part of a table that a filter has kept.
   *
   * @param state changes when the table does, whatever the filter
   * @param places equal for listings of the same locations
   * @param fingerprint equal for listings that give the same rows
   */
  public record Listing(
      Snapshot snapshot,
      List<Location> locations,
      List<FileSearch.Entry> files,
      String state,
      String places,
      String fingerprint) {
    public boolean isEmpty() {
      return files.isEmpty();
    }

    /** The size of the files whose rows can be counted only by reading them through. */
    public long bytesOfText() {
      return files.stream()
          .filter(
              file -> locations.get(file.origin()).declared().format == DeclaredFile.Format.TEXT)
          .mapToLong(FileSearch.Entry::length)
          .sum();
    }
  }

  private final Warehouse warehouse;
  private final FileFinder finder;
  private final FolderChanges changes;
  private final Hdfs hdfs;
  private final Grants grants;

  WarehouseFiles(
      Warehouse warehouse, FileFinder finder, FolderChanges changes, Hdfs hdfs, Grants grants) {
    this.warehouse = warehouse;
    this.finder = finder;
    this.changes = changes;
    this.hdfs = hdfs;
    this.grants = grants;
  }

  public static List<Column> columnsOf(SchemaField schema) {
    List<String> names =
        Names.distinct(
            schema.columnNames().stream().map(name -> Unicode.normalize(name.strip())).toList());
    List<SchemaField> fields = schema.columns();
    return IntStream.range(0, names.size())
        .mapToObj(i -> Column.of(names.get(i), fields.get(i).kind.type))
        .toList();
  }

  /** The Iceberg or Delta Lake table at a user's path, if there is one. */
  public Optional<Snapshot> snapshotAt(String owner, String path, ReadingMemory memory) {
    List<Glob> globs = Glob.of(List.of(grants.pathOf(path))).get(0);
    return globs.size() == 1 && globs.get(0).rest().isEmpty()
        ? warehouse.atPath(owner, globs.get(0).start(), memory)
        : Optional.empty();
  }

  /** All files of the Iceberg or Delta Lake table, if the paths are just that of one. */
  Optional<FileFinder.Result> atPaths(String owner, List<String> paths, Reservation reserved) {
    ReadingMemory memory = new ReadingMemory(reserved::requireAtLeast);
    return paths.size() > 1
        ? Optional.empty()
        : snapshotAt(owner, paths.get(0), memory)
            .map(
                snapshot ->
                    entriesOf(
                        owner,
                        list(owner, snapshot, List.of(Scan.WHOLE), MOST_FILES, memory),
                        memory));
  }

  /**
   * Lists the files that any of the scans may need. It throws if those lie in over {@code
   * mostPlaces} files or partitions.
   */
  public Listing list(
      String owner, Snapshot snapshot, List<Scan> scans, int mostPlaces, ReadingMemory memory) {
    return changes.whileStill(
        List.of(snapshot.folder()),
        () -> {
          List<Location> locations = new ArrayList<>();
          long[] bytes = {0};
          String state =
              snapshot.list(
                  new FileFilter(scans, mostPlaces),
                  location -> {
                    locations.add(location);
                    bytes[0] +=
                        BYTES_PER_LOCATION
                            + location.path().length()
                            + location.partition().length()
                            + (long) BYTES_PER_DELETES * location.deletes().size();
                    memory.expect(ReadingMemory.Use.COLUMNS, bytes[0]);
                  });
          List<String> elsewhere =
              locations.stream()
                  .filter(Location::isFolder)
                  .map(Location::path)
                  .filter(path -> !path.startsWith(snapshot.folder() + "/"))
                  .toList();
          List<FileSearch.Entry> files =
              elsewhere.isEmpty()
                  ? filesAt(owner, locations, memory)
                  : changes.whileStill(elsewhere, () -> filesAt(owner, locations, memory));
          String places =
              Ids.hash(
                  snapshot.schema(),
                  Ids.hash(locations.stream().map(Location::fingerprint).toArray()));
          return new Listing(
              snapshot,
              locations,
              files,
              state,
              places,
              Ids.hash(
                  places, FileFinder.fingerprintOf(files.stream().map(file -> file.file(true)))));
        });
  }

  private List<FileSearch.Entry> filesAt(
      String owner, List<Location> locations, ReadingMemory memory) {
    List<String> paths = locations.stream().map(Location::path).toList();
    try (FileThreads threads = new FileThreads()) {
      FileSearch search = new FileSearch(hdfs, grants, owner, threads, memory);
      List<FileSearch.Entry> files =
          locations.stream().allMatch(Location::isFolder)
              ? search.filesIn(paths)
              : search.filesAt(paths);
      for (FileSearch.Entry file : files) {
        if (locations.get(file.origin()).length().orElse(file.length()) != file.length()) {
          throw file.file(false)
              .unreadable("does not have the length that its table's metadata gives it.");
        }
      }
      files.stream()
          .filter(FileSearch.Entry::isEncrypted)
          .findFirst()
          .ifPresent(finder::checkMayDecrypt);
      return files;
    }
  }

  /**
   * This reads the lists of deleted rows. A file that a partition's replacement moves aside is
   * still read.
   */
  FileFinder.Result entriesOf(String owner, Listing listing, ReadingMemory memory) {
    List<DeclaredFile> declared =
        warehouse.withDeletedRows(owner, listing.snapshot(), listing.locations(), memory);
    List<ManifestEntry> entries = new ArrayList<>();
    for (FileSearch.Entry file : listing.files()) {
      Location location = listing.locations().get(file.origin());
      entries.add(
          new ManifestEntry(
              file.file(location.isFolder()),
              List.of(),
              location.partition(),
              List.of(),
              declared.get(file.origin())));
    }
    return new FileFinder.Result(entries, List.of(), listing.snapshot().schema());
  }
}
