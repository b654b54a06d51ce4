package howdah.dataset;

import static java.util.Objects.requireNonNull;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.file.DataFile;
import howdah.hadoop.Grants;
import howdah.hadoop.Hdfs;
import howdah.hadoop.TableFormats;
import howdah.read.input.ReadingMemory;
import howdah.storage.PartitionFolders;
import howdah.warehouse.Warehouse;
import howdah.work.FileThreads;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
 * One search for files. It walks the folders itself, since Hadoop's own search has no limit, and so
 * that every path that it meets is checked against the owner's grants.
 */
final class FileSearch {
  static final int MOST_FILES = 100_000;
  private static final int MOST_ENTRIES = 1_000_000;
  private static final int MOST_CHARACTERS = 30_000_000;
  private static final int BYTES_PER_ENTRY = 300;

  /**
   * A file or folder. {@code partition} has its key=value folders below the path that it was found
   * under, and {@code origin} is that path's number.
   */
  record Entry(
      String path,
      boolean isFolder,
      long length,
      long modified,
      long inode,
      boolean isEncrypted,
      String partition,
      int origin) {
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

  private final Hdfs hdfs;
  private final Grants grants;
  private final String owner;
  private final FileThreads threads;
  private final ReadingMemory memory;
  private final TableFormats tableFormats =
      new TableFormats(
          problem ->
              HowdahException.invalid(
                  "path",
                  problem
                      + " Give the top folder of a Delta Lake or Iceberg table as the only path. Copy the rows of any other to a plain folder first."));
  private int entries;
  private int kept;
  private int files;
  private long characters;

  FileSearch(Hdfs hdfs, Grants grants, String owner, FileThreads threads, ReadingMemory memory) {
    this.hdfs = hdfs;
    this.grants = grants;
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
        && last.equals(FileFinder.fingerprintOf(filled.stream().map(file -> file.file(true))))) {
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
        this::isBeingWritten,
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
    List<Entry> matches = lookUp(glob.start(), 0).stream().toList();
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
    return filesBelow(matches);
  }

  private List<Entry> filesBelow(List<Entry> starts) {
    List<Entry> found = new ArrayList<>();
    for (List<Entry> level = starts;
        !level.isEmpty();
        level = childrenOf(level, child -> !child.isHidden())) {
      level.stream().filter(each -> !each.isFolder()).forEach(found::add);
    }
    return found;
  }

  /**
   * The complete files in folders whose names are no globs, folder by folder. A folder that is not
   * there has none.
   */
  List<Entry> filesIn(List<String> folders) {
    List<Entry> starts = new ArrayList<>();
    threads.forEach(
        numbersOf(folders),
        number -> lookUp(folders.get(number), number),
        (number, start) -> start.ifPresent(starts::add));
    List<Entry> complete = new ArrayList<>();
    threads.forEach(
        filesBelow(starts).stream()
            .filter(file -> file.length() > 0)
            .sorted(Comparator.comparing(Entry::origin).thenComparing(Entry::path))
            .toList(),
        this::isBeingWritten,
        (file, open) -> {
          if (!open) {
            complete.add(file);
          }
        });
    return complete;
  }

  /** The files that a table's log names, in order. It throws if one is not there. */
  List<Entry> filesAt(List<String> paths) {
    List<Entry> found = new ArrayList<>();
    threads.forEach(
        numbersOf(paths),
        number ->
            at(
                paths.get(number),
                Optional.<Entry>empty(),
                system -> Optional.of(statusOf(system, paths.get(number), number))),
        (number, file) -> {
          found.add(
              file.filter(entry -> !entry.isFolder())
                  .orElseThrow(() -> Warehouse.gone(paths.get(number))));
          count(found.get(number), true);
        });
    return found;
  }

  private static List<Integer> numbersOf(List<String> paths) {
    return IntStream.range(0, paths.size()).boxed().toList();
  }

  private boolean isBeingWritten(Entry file) {
    return at(file.path(), false, system -> Hdfs.isBeingWritten(system, new Path(file.path())));
  }

  private Entry statusOf(FileSystem system, String path, int origin) throws IOException {
    return entryOf(path, system.getFileStatus(new Path(path)), "", origin);
  }

  private Optional<Entry> lookUp(String path, int origin) {
    return at(
        path,
        Optional.empty(),
        system -> {
          Entry start = statusOf(system, path, origin);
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
              isPartition ? folder.partition() + "/" + name : folder.partition(),
              folder.origin());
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

  private Entry entryOf(String path, FileStatus status, String partition, int origin) {
    return new Entry(
        path,
        status.isDirectory(),
        status.getLen(),
        status.getModificationTime(),
        status instanceof HdfsFileStatus own ? own.getFileId() : 0,
        status.isEncrypted(),
        partition,
        origin);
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

  static HowdahException beingWritten(Entry file) {
    return HowdahException.invalid(
        "path",
        Messages.fileName(file.path())
            + " is still being written. Try again once it is closed. If its writer has died, hdfs debug recoverLease closes it.");
  }
}
