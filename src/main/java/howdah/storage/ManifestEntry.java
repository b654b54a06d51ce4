package howdah.storage;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import howdah.engine.value.Value;
import howdah.format.file.DataFile;
import howdah.format.row.Row;
import howdah.format.scan.DeclaredFile;
import howdah.format.scan.RowGroups;
import howdah.hadoop.Hdfs;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One file of a manifest, which is a list of files kept in HDFS, since it may be too long for a row
 * in PostgreSQL. The path of a file of Howdah's own is stored relative to Howdah's folder.
 *
 * @param groups its row groups, once its footer has been read
 * @param partition its key=value folders or, once those have types, their values as a row
 * @param keysInFile the positions in {@code partition} of keys that the file gives, and no folder
 * @param declared null unless the file belongs to a table in the warehouse
 */
public record ManifestEntry(
    DataFile file,
    List<RowGroup> groups,
    String partition,
    List<Integer> keysInFile,
    @Nullable DeclaredFile declared) {
  /** The last cells of a row, which storage format 2 does not have. */
  private static final int KEYS = 7;

  private static final int INODE = 8;
  private static final int DECLARED = 9;

  private static final ObjectMapper JSON = new ObjectMapper();

  /** A file that has been found, and not yet opened. */
  public static ManifestEntry found(DataFile file, String folders) {
    return new ManifestEntry(file, List.of(), folders, List.of(), null);
  }

  /**
   * {@code rows} leaves deleted ones out. {@code bytes} is roughly what the group takes unpacked,
   * and exactly that in text.
   */
  public record RowGroup(long rows, long bytes) {
    public static String spellAll(List<RowGroup> groups) {
      return groups.stream().map(group -> group.rows() + ":" + group.bytes()).collect(joining(" "));
    }

    public static List<RowGroup> parseAll(String text) {
      return Stream.of(StringUtils.split(text, ' '))
          .map(group -> group.split(":", 2))
          .map(group -> new RowGroup(Long.parseLong(group[0]), Long.parseLong(group[1])))
          .toList();
    }
  }

  public List<String> toRow(Hdfs hdfs) {
    String sizes = RowGroup.spellAll(groups);
    String keys = keysInFile.stream().map(String::valueOf).collect(joining(" "));
    return Stream.of(
            file.name,
            hdfs.relative(file.path),
            file.offset,
            file.length,
            file.modified,
            sizes,
            partition,
            keys,
            file.inode,
            declared == null ? "" : JSON.valueToTree(declared))
        .map(String::valueOf)
        .toList();
  }

  static ManifestEntry of(Row row, Hdfs hdfs) {
    Value cell = new Value();
    IntFunction<String> text = column -> row.read(column, cell).text();
    String path = text.apply(1);
    String name = text.apply(0);
    String declared = row.size() > DECLARED ? text.apply(DECLARED) : "";
    return new ManifestEntry(
        new DataFile(
            name,
            path.startsWith("/")
                ? (name.equals(path) ? name : path)
                : hdfs.path(path).toUri().getPath(),
            Long.parseLong(text.apply(2)),
            Long.parseLong(text.apply(3)),
            Long.parseLong(text.apply(4)),
            row.size() > INODE ? Long.parseLong(text.apply(INODE)) : 0),
        RowGroup.parseAll(text.apply(5)),
        text.apply(6),
        IntStream.range(KEYS, Math.min(INODE, row.size()))
            .mapToObj(text)
            .flatMap(keys -> Stream.of(StringUtils.split(keys, ' ')))
            .map(Integer::valueOf)
            .toList(),
        declared.isEmpty()
            ? null
            : Uncheck.get(() -> JSON.readValue(declared, DeclaredFile.class)));
  }

  long rows() {
    return groups.stream().mapToLong(RowGroup::rows).sum();
  }

  RowGroups groups(int firstGroup, int endGroup) {
    long rows = groups.subList(firstGroup, endGroup).stream().mapToLong(RowGroup::rows).sum();
    long bytesBefore = groups.subList(0, firstGroup).stream().mapToLong(RowGroup::bytes).sum();
    return new RowGroups(
        file, partition, keysInFile, firstGroup, endGroup, rows, bytesBefore, declared);
  }
}
