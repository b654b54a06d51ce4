package howdah.publish;

import static java.util.Objects.requireNonNull;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.hadoop.Grants;
import howdah.hadoop.Hdfs;
import howdah.hadoop.TableFormats;
import howdah.warehouse.Registrar;
import howdah.work.FileThreads;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.permission.FsAction;

/** Checks the folders that a result is to be published as. In doubt, nothing is replaced. */
@Singleton
public class Targets {
  /** Hadoop's tools give their part files no suffix, or one that names a format or a codec. */
  private static final Pattern DATA_FILE =
      Pattern.compile(
          "(?is)[_.].*|[^.]*|part-.*|.*\\._COPYING_|.*\\.(parquet|parq|orc|avro|csv|tsv|psv|txt|dat|log|json|jsonl|ndjson|seq|gz|bz2|zst|zstd|snappy|deflate|lz4|lzo)");

  private final Hdfs hdfs;
  private final Grants grants;
  private final Registrar registrar;

  Targets(Hdfs hdfs, Grants grants, Registrar registrar) {
    this.registrar = registrar;
    this.hdfs = hdfs;
    this.grants = grants;
  }

  /** Throws unless the owner may publish there, as far as can be said without the result's rows. */
  public void check(String owner, OutputRequest output) {
    Path path = allowed(owner, output);
    hdfs.callAt(
        path.toString(),
        files -> {
          if (output.partitionBy().isEmpty()) {
            mustBeReplaced(files, path, output);
          }
          if (output.replaces() || !output.partitionBy().isEmpty()) {
            tableFormats().checkAbove(files, new Path(path, "part"));
          }
          Path above = homeOfDraft(path, output);
          grants.check(owner, Grants.Access.WRITE, above.toString());
          while (!files.exists(above)) {
            above = above.getParent();
          }
          if (!files.getFileStatus(above).isDirectory()) {
            throw exists(above);
          }
          files.access(above, FsAction.WRITE_EXECUTE);
          return path;
        });
  }

  /** Looks up the table of an output that has {@code hive}. */
  public HiveTarget inMetastore(String owner, OutputRequest output) {
    return new HiveTarget(
        output,
        output.path() == null ? null : allowed(owner, output).toString(),
        registrar.layoutOf(owner, output.hiveName()).orElse(null));
  }

  Path allowed(String owner, OutputRequest output) {
    return new Path(grants.allowed(owner, Grants.Access.WRITE, "output.path", output.folder()));
  }

  /**
   * The draft lies where the new folders will, so that it takes on their parent's group, ACL and
   * encryption.
   */
  static Path homeOfDraft(Path path, OutputRequest output) {
    return output.partitionBy().isEmpty() ? path.getParent() : path;
  }

  /**
   * Whether a folder stands at the target. It throws if the output may not take that folder's
   * place.
   */
  boolean mustBeReplaced(FileSystem files, Path target, OutputRequest output) throws IOException {
    if (!files.exists(target)) {
      return false;
    } else if (!output.replaces() && !(output.hive() != null && isEmptyFolder(files, target))) {
      throw exists(target);
    } else if (grants.isGrantedFolder(target.toUri().getPath())) {
      throw notReplaced(target, "it is a granted folder itself");
    }
    checkHoldsOnlyData(files, target, target);
    files.access(target, FsAction.ALL);
    return true;
  }

  /** The metastore makes one for each new table and partition. */
  static boolean isEmptyFolder(FileSystem files, Path path) throws IOException {
    return !files.listStatusIterator(path).hasNext();
  }

  /** {@code folder} is the target, or where that has been moved to. */
  static void checkHoldsOnlyData(FileSystem files, Path folder, Path target) throws IOException {
    if (!files.getFileLinkStatus(folder).isDirectory()) {
      throw notReplaced(target, "it is not a folder");
    }
    List<Path> data = new ArrayList<>();
    for (RemoteIterator<FileStatus> all = files.listStatusIterator(folder); all.hasNext(); ) {
      FileStatus entry = all.next();
      String name = Messages.quote(entry.getPath().getName());
      tableFormats().checkEntry(files, entry);
      if (!entry.isFile()) {
        throw notReplaced(target, "it has the folder " + name + " in it");
      } else if (!DATA_FILE.matcher(entry.getPath().getName()).matches()) {
        throw notReplaced(target, name + " in it is not named as a file of data");
      }
      data.add(entry.getPath());
    }
    try (FileThreads threads = new FileThreads()) {
      threads.forEach(
          data,
          file -> Hdfs.isBeingWritten(files, file),
          (file, isOpen) -> {
            if (isOpen) {
              throw notReplaced(
                  target, Messages.quote(file.getName()) + " in it is still being written");
            }
          });
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  static TableFormats tableFormats() {
    return new TableFormats(
        problem -> new HowdahException(ErrorCode.PATH_EXISTS, problem + " Give another path."));
  }

  static HowdahException exists(Path path) {
    return new HowdahException(
        ErrorCode.PATH_EXISTS,
        Messages.fileName(path.toUri().getPath())
            + " exists. Give a new path or, to replace a folder of data files, the mode replace.");
  }

  private static HowdahException notReplaced(Path target, String reason) {
    return new HowdahException(
        ErrorCode.PATH_EXISTS,
        "%s is not replaced, since %s."
            .formatted(Messages.fileName(target.toUri().getPath()), reason));
  }
}
