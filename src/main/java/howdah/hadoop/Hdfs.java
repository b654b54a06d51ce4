package howdah.hadoop;

import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.Failures;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.settings.Settings;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnresolvedLinkException;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.protocol.QuotaExceededException;
import org.apache.hadoop.security.AccessControlException;
import org.jboss.logging.Logger;

/** The cluster's HDFS, and Howdah's folder in it, whose paths are made of ids alone. */
@Singleton
public class Hdfs {
  private static final Logger LOG = Logger.getLogger(Hdfs.class);

  /** Work on the file system. */
  public interface Call<T> {
    T apply(FileSystem files) throws IOException;
  }

  /** The folders directly in Howdah's own. Nobody else may enter them. */
  public static final String STORE = "store";

  public static final String FLAT_STORE = "data";
  public static final String JARS = "jars";

  private static final FsPermission PRIVATE = new FsPermission("700");

  private final Cluster cluster;
  private final Path root;
  private volatile boolean hasPrivateFolders;

  Hdfs(Cluster cluster, Settings settings) {
    this.cluster = cluster;
    root =
        new Path(settings.hadoop().root())
            .makeQualified(FileSystem.getDefaultUri(cluster.client()), new Path("/"));
  }

  public Path path(String relative) {
    return new Path(root, relative);
  }

  /** What {@link #path} takes to give this path. One outside Howdah's folder stays as it is. */
  public String relative(String path) {
    return Strings.CS.removeStart(path, root.toUri().getPath() + "/");
  }

  /** For work in a user's folder, where a denial is final. */
  public <T> T callAt(String path, Call<T> call) {
    return call(
        files -> {
          try {
            return call.apply(files);
          } catch (AccessControlException denied) {
            // HDFS also reports a file where a folder should be in this way.
            if (String.valueOf(denied.getMessage()).contains("is not a directory")) {
              throw new HowdahException(
                  ErrorCode.PATH_EXISTS,
                  "A file stands where " + Messages.fileName(path) + " needs a folder.");
            } else if (!String.valueOf(denied.getMessage()).startsWith("Permission denied")) {
              throw denied;
            }
            throw Grants.refusal(path, "is closed to Howdah's Hadoop user.");
          } catch (IOException e) {
            if (ExceptionUtils.indexOfType(e, UnresolvedLinkException.class) >= 0) {
              throw Grants.refusal(path, "leads through a symbolic link.");
            }
            throw e;
          }
        });
  }

  public <T> T call(Call<T> call) {
    try {
      FileSystem files = FileSystem.get(cluster.client());
      if (!hasPrivateFolders) {
        makePrivateFolders(files);
        hasPrivateFolders = true;
      }
      return call.apply(files);
    } catch (IOException e) {
      throw explain(e);
    } catch (IllegalArgumentException e) {
      // Hadoop's way of saying that the NameNode's name does not resolve.
      throw e.getCause() instanceof IOException cause ? explain(cause) : e;
    }
  }

  /**
   * Under an inherited default ACL, HDFS ignores the umask. A mode that is given outright holds,
   * and becomes the ACL's mask.
   */
  private void makePrivateFolders(FileSystem files) throws IOException {
    if (!files.exists(root)) {
      files.mkdirs(root, PRIVATE);
    }
    files.mkdirs(path(STORE), PRIVATE);
    files.mkdirs(path(JARS), PRIVATE);
    for (FileStatus folder : files.listStatus(root)) {
      if (List.of(STORE, FLAT_STORE, JARS).contains(folder.getPath().getName())
          && !folder.getPermission().equals(PRIVATE)) {
        files.setPermission(folder.getPath(), PRIVATE);
      }
    }
  }

  /** Fails if HDFS is away or in safe mode, where making a folder fails even if it exists. */
  public void checkWritable() {
    call(files -> files.mkdirs(path(STORE), PRIVATE));
  }

  /** What a failure of HDFS means to a user. Hosts and paths go only to the log. */
  public static HowdahException explain(IOException failure) {
    if (failure.getCause() instanceof HowdahException explained) {
      return explained;
    }
    LOG.warnf("HDFS: %s", failure.toString().lines().findFirst().orElse(""));
    String detail = "HDFS is unavailable.";
    if (isOutOfSpace(failure)) {
      detail =
          "HDFS has no room: the quota of Howdah's folder, or of the output's, is used up. Delete what is not needed, or ask for more.";
    } else if (ExceptionUtils.getStackTrace(failure).contains("org.apache.hadoop.crypto.key.")) {
      detail = "The cluster's key server (KMS) is unavailable, or refuses Howdah.";
    } else if (failure instanceof AccessControlException) {
      detail = "HDFS denies Howdah access to its folder.";
    }
    return HowdahException.unavailable(detail, failure);
  }

  /**
   * What an exception means for work in the background, which waits out an outage but not a full
   * quota.
   */
  public static Failure failureOf(Throwable thrown) {
    Failure failure = Failures.explain(thrown);
    return isOutOfSpace(thrown) ? Failure.of(ErrorCode.OUT_OF_SPACE, failure.detail()) : failure;
  }

  /** Whether the failure will pass by itself. */
  public static boolean isOutage(Failure failure, Throwable thrown) {
    return failure.code() == ErrorCode.BACKEND_UNAVAILABLE && !isOutOfSpace(thrown);
  }

  private static boolean isOutOfSpace(Throwable failure) {
    return ExceptionUtils.indexOfType(failure, QuotaExceededException.class) >= 0;
  }
}
