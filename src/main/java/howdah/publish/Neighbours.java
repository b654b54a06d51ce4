package howdah.publish;

import static java.util.stream.Collectors.joining;

import howdah.error.Messages;
import howdah.format.columnar.ReaderMemory;
import howdah.format.file.DataFile;
import howdah.format.file.FileException;
import howdah.format.file.OpenFile;
import howdah.format.parquet.ParquetType;
import howdah.format.parquet.UnwritableValueException;
import howdah.format.scan.ColumnarFormat;
import howdah.format.scan.Footer;
import howdah.format.text.Names;
import howdah.hadoop.Hdfs;
import howdah.storage.Integrity;
import howdah.storage.PartitionFolders;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.BlockMissingException;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/** The column types of an output path's sibling partitions, read from their Parquet footers. */
public final class Neighbours {
  /** The last partitions by name are read: this many, and more while a column is all null. */
  private static final int FEWEST_PARTITIONS = 32;

  private static final int MOST_FOLDERS_AND_FILES = 2000;
  private static final int MOST_FILES_OF_A_PARTITION = 32;
  private static final int MOST_FOOTER_MEMORY = 16 << 20;

  /** A column as the partition in {@code folder} has it. If all null, others need not match. */
  public record Neighbour(
      ParquetType type, boolean hasValues, boolean followsValues, String folder) {}

  private final FileSystem files;
  private final Integrity integrity;
  private final Set<String> wanted;
  private final Predicate<String> isReplaced;
  private final Map<String, Neighbour> columns = new HashMap<>();
  private int partitions;
  private int foldersAndFilesRead;

  /**
   * {@code isReplaced} says of a partition's path whether it is about to go, so that its types bind
   * nothing.
   */
  Neighbours(
      FileSystem files, Integrity integrity, List<String> names, Predicate<String> isReplaced) {
    this.isReplaced = isReplaced;
    this.integrity = integrity;
    this.files = files;
    wanted = names.stream().map(Names::key).collect(Collectors.toCollection(HashSet::new));
  }

  /** The folders named {@code key=value} that the path ends in, from the top. */
  private static List<Path> partitionFoldersOf(Path path) {
    List<Path> levels = new ArrayList<>();
    for (Path folder = path;
        PartitionFolders.isPartition(folder.getName());
        folder = folder.getParent()) {
      levels.add(0, folder);
    }
    return levels;
  }

  /** The names of the {@code key=value} folders that the path ends in, joined by slashes. */
  static String partitionOf(Path path) {
    return partitionFoldersOf(path).stream().map(Path::getName).collect(joining("/"));
  }

  /** Reads the partitions of the path's table, under its top folder that {@code maySee} allows. */
  Neighbours around(Path path, Predicate<Path> maySee) throws IOException {
    PartitionFolders.pairsIn(partitionOf(path))
        .keySet()
        .forEach(key -> wanted.remove(Names.key(key)));
    List<Path> levels =
        partitionFoldersOf(path).stream()
            .dropWhile(level -> !maySee.test(level.getParent()))
            .toList();
    if (!levels.isEmpty()) {
      search(levels.get(0).getParent(), levels);
    }
    return this;
  }

  public Optional<Neighbour> of(String column) {
    return Optional.ofNullable(columns.get(Names.key(column)));
  }

  private void search(Path folder, List<Path> levels) throws IOException {
    if (levels.isEmpty()) {
      if (!isReplaced.test(folder.toUri().getPath())) {
        add(folder, folder);
      }
      return;
    }
    String key = StringUtils.substringBefore(levels.get(0).getName(), '=') + "=";
    List<Path> children =
        list(folder)
            .filter(
                each -> each.isDirectory() && Strings.CI.startsWith(each.getPath().getName(), key))
            .map(FileStatus::getPath)
            .sorted(Comparator.reverseOrder())
            .toList();
    for (int i = 0; i < children.size() && needsMore(); i++) {
      search(children.get(i), levels.subList(1, levels.size()));
    }
  }

  private boolean needsMore() {
    return foldersAndFilesRead < MOST_FOLDERS_AND_FILES
        && (partitions < FEWEST_PARTITIONS || hasAnEmptyColumn());
  }

  private boolean hasAnEmptyColumn() {
    return columns.values().stream().anyMatch(each -> !each.hasValues());
  }

  /**
   * Adds the columns of the files in {@code folder}, as those of the partition at {@code path}. It
   * throws if a type disagrees with a partition that was added before. The largest file is enough,
   * if all its columns have values.
   */
  void add(Path folder, Path path) throws IOException {
    List<FileStatus> largestFirst =
        list(folder)
            .filter(each -> each.isFile() && !Hdfs.isHidden(each.getPath().getName()))
            .sorted(Comparator.comparingLong(FileStatus::getLen).reversed())
            .limit(MOST_FILES_OF_A_PARTITION)
            .toList();
    partitions += largestFirst.isEmpty() ? 0 : 1;
    for (FileStatus file : largestFirst) {
      Footer footer = footerOf(file);
      if (footer == null || add(footer, path)) {
        return;
      }
    }
  }

  /** Adds one file's {@link #wanted} columns, and returns whether all of them have values. */
  private boolean add(Footer footer, Path path) {
    boolean allHaveValues = true;
    for (int i = 0; i < footer.names.size(); i++) {
      String name = footer.names.get(i);
      boolean hasValues =
          !footer.nulls.get(i).equals(OptionalLong.of(LongStream.of(footer.rows).sum()));
      if (wanted.contains(Names.key(name))) {
        allHaveValues &= hasValues;
        columns.merge(
            Names.key(name),
            new Neighbour(
                footer.parquetTypes.get(i),
                hasValues,
                footer.typesFollowValues,
                path.toUri().getPath()),
            (known, next) -> agreed(name, known, next));
      }
    }
    return allHaveValues;
  }

  private static Neighbour agreed(String name, Neighbour known, Neighbour next) {
    if (known.hasValues() && next.hasValues() && !known.type().agreesWith(next.type())) {
      throw new UnwritableValueException(
          name,
          "it is %s in %s and %s in %s, which other engines read wrongly as one table. Publish the table's partitions again with one type, which output.columns can declare"
              .formatted(
                  known.type(),
                  Messages.fileName(known.folder()),
                  next.type(),
                  Messages.fileName(next.folder())));
    }
    return next.hasValues() && !known.hasValues() ? next : known;
  }

  /** Returns null if the file cannot be read as Parquet. */
  private @Nullable Footer footerOf(FileStatus status) throws IOException {
    foldersAndFilesRead++;
    String path = status.getPath().toUri().getPath();
    DataFile file = new DataFile(path, path, 0, status.getLen(), status.getModificationTime());
    try (OpenFile opened = file.open(files)) {
      return Footer.read(
          ColumnarFormat.PARQUET,
          opened,
          new ReaderMemory(
              0,
              bytes -> {
                if (bytes > MOST_FOOTER_MEMORY) {
                  throw file.unreadable("has a very large footer.");
                }
              }));
    } catch (BlockMissingException missing) {
      throw integrity.explain(missing, List.of());
    } catch (FileException notParquet) {
      return null;
    }
  }

  private Stream<FileStatus> list(Path folder) throws IOException {
    foldersAndFilesRead++;
    try {
      return Stream.of(files.listStatus(folder));
    } catch (FileNotFoundException | AccessControlException absentOrClosed) {
      return Stream.empty();
    }
  }
}
