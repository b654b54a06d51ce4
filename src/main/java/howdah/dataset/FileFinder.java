package howdah.dataset;

import static java.util.Objects.requireNonNull;

import howdah.admission.Reservation;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.file.DataFile;
import howdah.hadoop.Grants;
import howdah.hadoop.Hdfs;
import howdah.hadoop.TableFormats;
import howdah.read.Conversion;
import howdah.read.input.ReadingMemory;
import howdah.settings.Settings;
import howdah.storage.FolderChanges;
import howdah.storage.ManifestEntry;
import howdah.storage.PartitionFolders;
import howdah.text.Ids;
import howdah.work.FileThreads;
import jakarta.inject.Singleton;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files under users' paths. It walks the folders itself, since Hadoop's own search has no
 * limit, and so that every path that it meets is checked against the owner's grants.
 */
@Singleton
class FileFinder {
  static final int MOST_FILES = 100_000;
  private static final int MOST_ENTRIES = 1_000_000;
  private static final int MOST_PATHS = 1000;
  private static final int MOST_CHARACTERS = 30_000_000;
  private static final int BYTES_PER_ENTRY = 300;

  /** A file or folder. {@code partition} has its key=value folders below the given path. */
  private record Entry(
      String path,
      boolean isFolder,
      long length,
      long modified,
      long inode,
      boolean isEncrypted,
      String partition) {
    DataFile file(boolean followsMoves) {
      return new DataFile(path, path, 0, length, modified, followsMoves ? inode : 0);
    }

    String name() {
      return StringUtils.substringAfterLast(path, '/');
    }

    boolean isHidden() {
      return Hdfs.isHidden(name());
    }
  }

  /** The files are in the order of the paths, and under each by name. Each is listed once. */
  record Result(List<ManifestEntry> files, List<Found.Skipped> skipped) {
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

  private static String fingerprintOf(Stream<DataFile> files) {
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
      Search search = new Search(owner, threads, new ReadingMemory(memory::requireAtLeast));
      for (int i = 0; i < paths.size(); i++) {
        Map<Boolean, List<Entry>> byBeingOpen = search.byBeingOpen(globs.get(i), last);
        List<Entry> open = requireNonNull(byBeingOpen.get(true));
        List<Entry> files = requireNonNull(byBeingOpen.get(false));
        if (files.isEmpty()) {
          throw open.isEmpty()
              ? HowdahException.invalid(
                  "path",
                  "no file matches %s. Empty files, and names that start with _ or a dot, are left out."
                      .formatted(Messages.quote(paths.get(i))))
              : beingWritten(open.get(0));
        }
        files.stream().filter(Entry::isEncrypted).findFirst().ifPresent(this::checkMayDecrypt);
        open.forEach(file -> unfinished.add(file.path()));
        for (Entry file : files) {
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
            .toList());
  }

  /** Refuses an encrypted file if its rows would end up unencrypted in Howdah's own folder. */
  private void checkMayDecrypt(Entry file) {
    if (!allowsEncrypted
        && !hdfs.call(files -> files.getFileStatus(hdfs.path(Hdfs.STORE)).isEncrypted())) {
      throw Grants.refusal(
          file.path(),
          "is in an encryption zone, and Howdah would keep its rows unencrypted. The administrator can put Howdah's folder in a zone, or set HOWDAH_HADOOP_ALLOW_ENCRYPTED.");
    }
  }

  private static HowdahException beingWritten(Entry file) {
    return HowdahException.invalid(
        "path",
        Messages.fileName(file.path())
            + " is still being written. Try again once it is closed. If its writer has died, hdfs debug recoverLease closes it.");
  }

  private final class Search {
    private final String owner;
    private final FileThreads threads;
    private final ReadingMemory memory;
    private final TableFormats tableFormats =
        new TableFormats(
            problem ->
                HowdahException.invalid(
                    "path", problem + " Copy its rows to a plain folder first."));
    private int entries;
    private int kept;
    private int files;
    private long characters;

    Search(String owner, FileThreads threads, ReadingMemory memory) {
      this.owner = owner;
      this.threads = threads;
      this.memory = memory;
    }

    /** One path's files by name, keyed by whether they are open. Omits closed, empty files. */
    Map<Boolean, List<Entry>> byBeingOpen(List<Glob> globs, @Nullable String last) {
      List<Entry> matches =
          globs.stream()
              .flatMap(glob -> filesOf(glob).stream())
              .sorted(Comparator.comparing(Entry::path))
              .toList();
      List<Entry> filled = matches.stream().filter(file -> file.length() > 0).toList();
      if (last != null
          && last.equals(fingerprintOf(filled.stream().map(file -> file.file(true))))) {
        return Map.of(true, List.of(), false, filled);
      }
      Set<String> named =
          globs.stream()
              .filter(glob -> glob.rest().isEmpty())
              .map(Glob::start)
              .collect(Collectors.toSet());
      Map<Boolean, List<Entry>> sorted = Map.of(true, new ArrayList<>(), false, new ArrayList<>());
      threads.forEach(
          matches,
          file ->
              at(file.path(), false, system -> Hdfs.isBeingWritten(system, new Path(file.path()))),
          (file, open) -> {
            if (open && named.contains(file.path())) {
              throw beingWritten(file);
            } else if (open || file.length() > 0) {
              requireNonNull(sorted.get(open)).add(file);
            }
          });
      return sorted;
    }

    private List<Entry> filesOf(Glob glob) {
      Grants.checkSpelling("path", glob.start());
      List<Entry> matches = lookUp(glob.start()).stream().toList();
      for (int depth = 0; depth < glob.rest().size(); depth++) {
        String name = glob.rest().get(depth);
        Predicate<String> matcher = Glob.matcher(name);
        boolean last = depth == glob.rest().size() - 1;
        matches =
            childrenOf(
                matches,
                child ->
                    (!child.isHidden() || !Glob.hasWildcard(name))
                        && matcher.test(child.name())
                        && (last || child.isFolder()));
      }
      List<Entry> found = new ArrayList<>();
      for (; !matches.isEmpty(); matches = childrenOf(matches, child -> !child.isHidden())) {
        matches.stream().filter(each -> !each.isFolder()).forEach(found::add);
      }
      return found;
    }

    private Optional<Entry> lookUp(String path) {
      return at(
          path,
          Optional.empty(),
          system -> {
            Entry start = entryOf(path, system.getFileStatus(new Path(path)), "");
            tableFormats.checkAbove(system, new Path(path));
            return Optional.of(start);
          });
    }

    private List<Entry> childrenOf(List<Entry> parents, Predicate<Entry> wanted) {
      List<Entry> children = new ArrayList<>();
      threads.forEach(
          parents.stream().filter(Entry::isFolder).toList(),
          folder -> at(folder.path(), List.<Entry>of(), system -> list(system, folder, wanted)),
          (folder, some) -> children.addAll(some));
      return children;
    }

    /** Runs {@code call}, or returns {@code ifAbsent} if the path is not there or has just gone. */
    private <T> T at(String path, T ifAbsent, IOFunction<FileSystem, T> call) {
      try {
        return hdfs.callAt(
            path,
            system -> {
              try {
                return call.apply(system);
              } catch (FileNotFoundException gone) {
                return ifAbsent;
              }
            });
      } catch (HowdahException e) {
        if (e.failure().code() == ErrorCode.PATH_EXISTS) {
          return ifAbsent;
        }
        throw e;
      }
    }

    private List<Entry> list(FileSystem system, Entry folder, Predicate<Entry> wanted)
        throws IOException {
      List<Entry> children = new ArrayList<>();
      for (RemoteIterator<FileStatus> all = system.listStatusIterator(new Path(folder.path()));
          all.hasNext(); ) {
        FileStatus status = all.next();
        tableFormats.checkEntry(system, status);
        String name = status.getPath().getName();
        boolean isPartition = !status.isFile() && PartitionFolders.isPartition(name);
        Entry child =
            entryOf(
                Strings.CS.appendIfMissing(folder.path(), "/") + name,
                status,
                isPartition ? folder.partition() + "/" + name : folder.partition());
        boolean keep = wanted.test(child);
        count(child, keep);
        if (keep) {
          grants.check(owner, Grants.Access.READ, child.path());
          if (status.isSymlink()) {
            throw Grants.refusal(child.path(), "is a symbolic link.");
          }
          children.add(child);
        }
      }
      return children;
    }

    private Entry entryOf(String path, FileStatus status, String partition) {
      return new Entry(
          path,
          status.isDirectory(),
          status.getLen(),
          status.getModificationTime(),
          status instanceof HdfsFileStatus own ? own.getFileId() : 0,
          status.isEncrypted(),
          partition);
    }

    private synchronized void count(Entry entry, boolean keep) {
      entries++;
      kept += keep ? 1 : 0;
      characters += keep ? entry.path().length() : 0;
      files += (keep && !entry.isFolder() && entry.length() > 0) ? 1 : 0;
      if (files > MOST_FILES) {
        throw HowdahException.overLimit(
            "path",
            "it has over the limit of " + MOST_FILES + " files. Narrow it, or merge small files.");
      } else if (entries > MOST_ENTRIES || kept > 3 * MOST_FILES || characters > MOST_CHARACTERS) {
        throw HowdahException.overLimit(
            "path",
            "the search is over the limit of %d names looked at, %d kept, or %d characters in their paths. Narrow it."
                .formatted(MOST_ENTRIES, 3 * MOST_FILES, MOST_CHARACTERS));
      }
      memory.expect(ReadingMemory.Use.FILES, (long) BYTES_PER_ENTRY * kept + characters);
    }
  }
}
