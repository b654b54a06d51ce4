package howdah.dataset;

import static java.util.Objects.requireNonNull;

import howdah.admission.Reservation;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.columnar.SchemaField;
import howdah.format.file.DataFile;
import howdah.hadoop.Grants;
import howdah.hadoop.Hdfs;
import howdah.read.Conversion;
import howdah.read.input.ReadingMemory;
import howdah.settings.Settings;
import howdah.storage.FolderChanges;
import howdah.storage.ManifestEntry;
import howdah.text.Ids;
import howdah.work.FileThreads;
import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the files under users' paths. */
@Singleton
class FileFinder {
  private static final int MOST_PATHS = 1000;

  /**
   * The files are in the order of the paths, and under each by name. Each is listed once.
   *
   * @param schema null unless the files are a table's in the warehouse
   */
  record Result(
      List<ManifestEntry> files, List<Found.Skipped> skipped, @Nullable SchemaField schema) {
    String fingerprint() {
      return fingerprintOf(files.stream().map(ManifestEntry::file));
    }
  }

  private final Hdfs hdfs;
  private final Grants grants;
  private final FolderChanges changes;
  private final boolean allowsEncrypted;

  FileFinder(Hdfs hdfs, Grants grants, FolderChanges changes, Settings settings) {
    allowsEncrypted = settings.hadoop().allowEncrypted();
    this.hdfs = hdfs;
    this.grants = grants;
    this.changes = changes;
  }

  Result find(String owner, List<String> paths, Reservation memory) {
    return find(owner, paths, null, memory);
  }

  /**
   * For a table, whose jobs go on reading a file that is moved after it was listed.
   *
   * @param last the fingerprint of the table's last listing, whose files need not be asked again
   *     whether they are closed
   */
  Result follow(String owner, String path, String last, Reservation memory) {
    return find(owner, List.of(path), last, memory);
  }

  static String fingerprintOf(Stream<DataFile> files) {
    return Ids.hash(files.map(FileIndex::keyOf).toArray());
  }

  private Result find(String owner, List<String> paths, @Nullable String last, Reservation memory) {
    if (paths.size() > MOST_PATHS) {
      throw HowdahException.overLimit(
          "path", "there are over the limit of " + MOST_PATHS + ". Use a folder or a glob.");
    }
    List<List<Glob>> globs = Glob.of(paths.stream().map(grants::pathOf).toList());
    globs.stream()
        .flatMap(List::stream)
        .forEach(glob -> grants.check(owner, Grants.Access.READ, glob.start()));
    return changes.whileStill(
        globs.stream().flatMap(List::stream).map(Glob::start).distinct().toList(),
        () -> search(owner, paths, globs, last, memory));
  }

  private Result search(
      String owner,
      List<String> paths,
      List<List<Glob>> globs,
      @Nullable String last,
      Reservation memory) {
    Map<String, ManifestEntry> found = new LinkedHashMap<>();
    Set<String> unfinished = new LinkedHashSet<>();
    try (FileThreads threads = new FileThreads()) {
      FileSearch search =
          new FileSearch(hdfs, grants, owner, threads, new ReadingMemory(memory::requireAtLeast));
      for (int i = 0; i < paths.size(); i++) {
        Map<Boolean, List<FileSearch.Entry>> byBeingOpen = search.byBeingOpen(globs.get(i), last);
        List<FileSearch.Entry> open = requireNonNull(byBeingOpen.get(true));
        List<FileSearch.Entry> files = requireNonNull(byBeingOpen.get(false));
        if (files.isEmpty()) {
          throw open.isEmpty()
              ? HowdahException.invalid(
                  "path",
                  "no file matches %s. Empty files, and names that start with _ or a dot, are left out."
                      .formatted(Messages.quote(paths.get(i))))
              : FileSearch.beingWritten(open.get(0));
        }
        files.stream()
            .filter(FileSearch.Entry::isEncrypted)
            .findFirst()
            .ifPresent(this::checkMayDecrypt);
        open.forEach(file -> unfinished.add(file.path()));
        for (FileSearch.Entry file : files) {
          found.putIfAbsent(
              file.path(), ManifestEntry.found(file.file(last != null), file.partition()));
        }
      }
    }
    return new Result(
        List.copyOf(found.values()),
        unfinished.stream()
            .filter(path -> !found.containsKey(path))
            .limit(Conversion.FILES_SHOWN)
            .map(path -> new Found.Skipped(path, "It is still being written."))
            .toList(),
        null);
  }

  /** Refuses an encrypted file if its rows would end up unencrypted in Howdah's own folder. */
  void checkMayDecrypt(FileSearch.Entry file) {
    if (!allowsEncrypted
        && !hdfs.call(files -> files.getFileStatus(hdfs.path(Hdfs.STORE)).isEncrypted())) {
      throw Grants.refusal(
          file.path(),
          "is in an encryption zone, and Howdah would keep its rows unencrypted. The administrator can put Howdah's folder in a zone, or set HOWDAH_HADOOP_ALLOW_ENCRYPTED.");
    }
  }
}
