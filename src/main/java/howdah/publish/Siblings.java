package howdah.publish;

import static java.util.Objects.requireNonNullElse;

import howdah.engine.expression.Cast;
import howdah.engine.value.Type;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.text.Names;
import howdah.hadoop.Grants;
import howdah.hadoop.Hdfs;
import howdah.storage.PartitionFolders;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.AclEntryScope;

/**
 * Checks that new partitions can be read as one table with whatever lies beside them, and no row
 * twice.
 */
final class Siblings {
  private static final Pattern TABLE_FILE =
      Pattern.compile(
          "(?is)part-.*|\\d{6}_\\d+.*|[^_.].*\\.(parquet|orc|avro|csv|tsv|json|jsonl|ndjson)(\\.\\w+)?");

  private Siblings() {}

  /**
   * Throws if {@code parent} is divided by another key, to another depth or not at all, or has one
   * of the new values in another spelling.
   *
   * @param path the output's path, which is {@code parent} or lies above it
   * @param types the types of the new folders' key, and of the keys below it
   */
  static void check(
      FileSystem files, Path path, Path parent, Set<String> newFolders, List<Type> types)
      throws IOException {
    if (!files.exists(parent)) {
      return;
    } else if (!inheritedIn(files, parent).equals(inheritedIn(files, path))) {
      throw Grants.refusal(
          parent.toUri().getPath(),
          "has another group or default ACL than the output's path, whose access the new folders would get. Give it as the path.");
    }
    Map<String, String> byValue = new HashMap<>();
    newFolders.forEach(name -> byValue.put(meaningOf(name, types.get(0)), name));
    String example = newFolders.iterator().next();
    boolean depthIsKnown = false;
    for (FileStatus sibling : files.listStatus(parent)) {
      String name = sibling.getPath().getName();
      Targets.tableFormats().checkEntry(files, sibling);
      refuseIf(isTableFile(sibling), sibling, example);
      if (isPartition(sibling) && !newFolders.contains(name)) {
        String sameValue = byValue.get(meaningOf(name, types.get(0)));
        refuseIf(
            !keyOf(name).equals(keyOf(example)) || sameValue != null,
            sibling,
            requireNonNullElse(sameValue, example));
        for (FileStatus below :
            depthIsKnown ? new FileStatus[0] : files.listStatus(sibling.getPath())) {
          refuseIf(types.size() == 1 ? isPartition(below) : isTableFile(below), below, example);
        }
        depthIsKnown = true;
      }
    }
  }

  /** What a folder that is made in this one takes from it. */
  private static List<Object> inheritedIn(FileSystem files, Path folder) throws IOException {
    FileStatus status = files.getFileStatus(folder);
    List<AclEntry> entries = status.hasAcl() ? files.getAclStatus(folder).getEntries() : List.of();
    return List.of(
        status.getGroup(),
        entries.stream().filter(entry -> entry.getScope() == AclEntryScope.DEFAULT).toList());
  }

  private static boolean isTableFile(FileStatus entry) {
    return entry.isFile() && TABLE_FILE.matcher(entry.getPath().getName()).matches();
  }

  private static boolean isPartition(FileStatus entry) {
    String name = entry.getPath().getName();
    return entry.isDirectory() && !Hdfs.isHidden(name) && PartitionFolders.isPartition(name);
  }

  private static String keyOf(String folder) {
    return Names.key(PartitionFolders.pairsIn(folder).keySet().iterator().next());
  }

  /** Equal for folders such as {@code month=1} and {@code Month=01}. */
  private static String meaningOf(String folder, Type type) {
    String value = PartitionFolders.pairsIn(folder).values().iterator().next();
    return type == Type.STRING || type == Type.NULL
        ? value
        : requireNonNullElse(Cast.literal(value, type.isNumber() ? Type.DECIMAL : type), value);
  }

  private static void refuseIf(boolean clashes, FileStatus existing, String newFolder) {
    if (clashes) {
      throw new HowdahException(
          ErrorCode.PATH_EXISTS,
          "%s exists, and could not be read as one table with folders such as %s. Move it, or give another path."
              .formatted(
                  Messages.fileName(existing.getPath().toUri().getPath()),
                  Messages.quote(newFolder)));
    }
  }
}
