package howdah.publish;

import howdah.engine.pass.Stage;
import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.file.PartFormat;
import howdah.format.parquet.ExtremesPass;
import howdah.format.parquet.UnwritableValueException;
import howdah.format.row.RowFormat;
import howdah.hadoop.Grants;
import howdah.hadoop.Hdfs;
import howdah.hadoop.Outages;
import howdah.result.FileFormats;
import howdah.run.Query;
import howdah.run.Workload;
import howdah.storage.Column;
import howdah.storage.Integrity;
import howdah.storage.Storages;
import howdah.storage.StoredParts;
import howdah.storage.StoredTable;
import howdah.task.Assignment;
import howdah.task.Mounts;
import jakarta.inject.Singleton;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;

/**
 * Publishes results in users' folders. Tasks write a draft, which is a hidden folder beside the
 * path. There it takes on the parent's group, ACL and encryption and the cluster's umask. One
 * rename then makes it appear. The parts' names hold the id of the draft's storage, which shows
 * whether a folder at the path is this publication's.
 */
@Singleton
public class Publisher {
  /** Up to this size, the service finds a result's extremes sooner than a stage would. */
  private static final long SMALL_RESULT = 64 << 20;

  private static final String SUCCESS = "_SUCCESS";

  private final Hdfs hdfs;
  private final Outages outages;
  private final Integrity integrity;
  private final Grants grants;
  private final Storages storages;
  private final StoredParts storedParts;

  Publisher(
      Hdfs hdfs,
      Outages outages,
      Integrity integrity,
      Grants grants,
      Storages storages,
      StoredParts storedParts) {
    this.hdfs = hdfs;
    this.outages = outages;
    this.integrity = integrity;
    this.grants = grants;
    this.storages = storages;
    this.storedParts = storedParts;
  }

  /** Throws unless the owner may make this folder, and it is not there yet. */
  public void check(String owner, OutputRequest output) {
    Path path = allowed(owner, output);
    hdfs.callAt(
        path.toString(),
        files -> {
          if (files.exists(path)) {
            throw exists(path);
          }
          Path above = path.getParent();
          // The draft lies in the parent, so that must be granted too.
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

  private Path allowed(String owner, OutputRequest output) {
    return new Path(grants.allowed(owner, Grants.Access.WRITE, "output.path", output.path()));
  }

  private static HowdahException exists(Path path) {
    return new HowdahException(
        ErrorCode.PATH_EXISTS,
        Messages.fileName(path.toString())
            + " exists, and Howdah overwrites nothing. Give a new path.");
  }

  /** The work that comes next. Call it within the transaction that records {@code storage}. */
  public Workload nextWork(Publication publication, String storage) {
    StoredTable result = publication.result;
    boolean large =
        result.logicalBytes() > SMALL_RESULT || result.longestRow() > RowFormat.LONG_ROW;
    if (publication.output.hasParquet() && large && publication.step instanceof Publication.Begun) {
      Stage measure = Stage.of("measure", new ExtremesPass(Column.types(result.columns())));
      return new Query(
          publication.owner,
          publication.jobId,
          storage,
          List.of(measure),
          List.of(result),
          List.of());
    }
    String draft = storages.addDraftBeside(storage, grants.pathOf(publication.output.path()));
    return new Workload.Publishing(
        publication.owner,
        publication.jobId,
        storage,
        result,
        draft,
        suffix(storage, publication.output),
        () -> prepare(publication, draft));
  }

  /** Checks the path again, chooses the parts' format, and makes the draft's folder. */
  private PartFormat prepare(Publication publication, String draft) {
    check(publication.owner, publication.output);
    PartFormat format =
        publication.output.hasParquet()
            ? parquet(publication)
            : FileFormats.csv(publication.result.columns(), true, false);
    hdfs.callAt(draft, files -> files.mkdirs(new Path(draft)));
    return format;
  }

  private PartFormat parquet(Publication publication) {
    List<Column> columns = publication.result.columns();
    Path path = allowed(publication.owner, publication.output);
    StoredTable widest =
        publication.step instanceof Publication.Measured measured
            ? measured.extremes()
            : publication.result;
    return new PublishedSchema(
            columns, FileFormats.extremesOf(columns, () -> storedParts.read(widest, 0)))
        .format(
            publication.output.declaredTypes(columns),
            hdfs.callAt(
                path.toString(), files -> neighbours(files, publication.owner, path, columns)),
            Neighbours.partitionOf(path));
  }

  private Neighbours neighbours(FileSystem files, String owner, Path path, List<Column> columns)
      throws IOException {
    return new Neighbours(files, integrity, Column.names(columns))
        .around(path, folder -> grants.allows(owner, Grants.Access.WRITE, folder.toString()));
  }

  private static String suffix(String storage, OutputRequest output) {
    return "-" + storage + "." + output.format().spelling();
  }

  /** Renames a drafted publication's folder to its path. It can be repeated, by any replica. */
  public void publish(Publication publication) {
    Publication.Drafted written = (Publication.Drafted) publication.step;
    String owner = publication.owner;
    OutputRequest output = publication.output;
    Path path = new Path(grants.pathOf(output.path()));
    Path draft = new Path(written.folder());
    Path firstPart = new Path(path, Assignment.partName(0) + suffix(written.storage(), output));
    Supplier<Boolean> published =
        () -> hdfs.callAt(path.toString(), files -> isPublished(files, firstPart));
    try {
      if (!published.get()) {
        allowed(owner, output);
        hdfs.callAt(
            path.toString(),
            files -> {
              if (output.hasParquet()) {
                // Another partition may have been published since the draft's types were chosen.
                neighbours(files, owner, path, publication.result.columns()).add(draft, path);
              }
              return rename(files, draft, path, written.parts());
            });
      }
    } catch (HowdahException | UnwritableValueException e) {
      Failure failure = outages.failureOf(written.storage(), e);
      if (failure.code() == ErrorCode.BACKEND_UNAVAILABLE) {
        // Outages looks for an UnclassifiedFailure among the causes, and would give the job up
        // while its
        // draft is still there. So the cause is left out.
        throw new HowdahException(failure, null);
      }
      // Once the draft is gone, no replica that has stalled can publish it for a job that failed.
      hdfs.callAt(path.toString(), files -> files.delete(draft, true));
      if (!published.get()) {
        throw new HowdahException(failure, null);
      }
    }
  }

  private static Path rename(FileSystem files, Path draft, Path path, int expectedParts)
      throws IOException {
    try {
      finish(files, draft, expectedParts);
      // Unlike the plain rename, this one never moves the draft into a folder that exists.
      FileUtil.rename(
          Mounts.holding(files, draft),
          Mounts.resolve(files, draft),
          Mounts.resolve(files, path),
          Options.Rename.NONE);
      return path;
    } catch (FileAlreadyExistsException | ParentNotDirectoryException e) {
      throw exists(path);
    } catch (FileNotFoundException e) {
      throw vanished(path);
    }
  }

  private static boolean isPublished(FileSystem files, Path firstPart) throws IOException {
    Path folder = firstPart.getParent();
    return files.exists(folder)
        && files.getFileStatus(folder).isDirectory()
        && files.exists(firstPart);
  }

  private static HowdahException vanished(Path path) {
    return new HowdahException(
        ErrorCode.CLUSTER_FAULT,
        "Someone removed the files for %s while they were being published, or just after. They are not written twice."
            .formatted(Messages.fileName(path.toString())));
  }

  /** Leaves the draft with its parts and {@code _SUCCESS}, and nothing else. */
  private static void finish(FileSystem files, Path draft, int expectedParts) throws IOException {
    int parts = 0;
    for (FileStatus file : files.listStatus(draft)) {
      String name = file.getPath().getName();
      if (name.matches("part-\\d+-\\w+\\.\\w+")) {
        parts++;

      } else if (!name.equals(SUCCESS)) {
        files.delete(file.getPath(), true);
      }
    }
    if (parts != expectedParts) {
      throw new FileNotFoundException("A part of " + draft + " is gone");
    }
    Path success = new Path(draft, SUCCESS);
    try {
      files
          .createNonRecursive(
              success,
              false,
              4096,
              files.getDefaultReplication(success),
              files.getDefaultBlockSize(success),
              null)
          .close();
    } catch (FileAlreadyExistsException e) {
      // Hadoop has made it, or another replica has.
    }
  }
}
