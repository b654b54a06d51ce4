package howdah.hadoop;

import static java.util.Objects.requireNonNullElse;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.settings.Settings;
import howdah.task.DurableFiles;
import howdah.task.Mounts;
import howdah.text.Ids;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LeaseRecoverable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnresolvedLinkException;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.protocol.QuotaExceededException;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.AccessControlException;
import org.jboss.logging.Logger;

/** The cluster's HDFS, and Howdah's folder in it, whose paths are made of ids alone. */
@Singleton
public class Hdfs {
  private static final Logger LOG = Logger.getLogger(Hdfs.class);

  /** A failure of HDFS that is not known to be temporary. See {@link Outages}. */
  public static final class UnclassifiedFailure extends IOException {
    private static final long serialVersionUID = 1;

    public UnclassifiedFailure(Exception cause) {
      super(cause);
    }
  }

  /** What the stack trace of a lost node, a restarting daemon or a broken network has in it. */
  public static final Pattern OUTAGE =
      Pattern.compile(
          "ConnectException|ConnectTimeout|SocketException|SocketTimeout|UnknownHost|NoRouteToHost|EOFException|BlockMissing|SafeMode|StandbyException"
              + "|RetriableException|All datanodes|could only be written|Could not get block|Unable to close file|Broken pipe|Connection reset");

  /** The folders directly in Howdah's own. Nobody else may enter them. */
  public static final String STORE = "store";

  public static final String FLAT_STORE = "data";
  public static final String JARS = "jars";

  public static final FsPermission PRIVATE = new FsPermission("700");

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

  /** The inverse of {@link #path}. A path outside Howdah's folder is returned unchanged. */
  public String relative(String path) {
    return Strings.CS.removeStart(path, root.toUri().getPath() + "/");
  }

  /** Like {@link #call}, for a user's folder, where denied access is final and not an outage. */
  public <T> T callAt(String path, IOFunction<FileSystem, T> call) {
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

  public <T> T call(IOFunction<FileSystem, T> call) {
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

  /** Fails unless a file can be written and read back, which takes DataNodes, room and any key. */
  public void checkByWriting() {
    Path probe = path(STORE + "/probes/" + Ids.next("probe"));
    call(
        files -> {
          try {
            try (OutputStream out = DurableFiles.create(files, probe)) {
              out.write(0);
            }
            try (InputStream in = files.open(probe)) {
              return in.read();
            }
          } finally {
            files.delete(probe, false);
          }
        });
  }

  /** Deletes the probe files of replicas that died during {@link #checkByWriting}. */
  public void deleteOldProbes() {
    long before = Instant.now().minus(Duration.ofHours(1)).toEpochMilli();
    for (FileStatus probe :
        call(
            files ->
                requireNonNullElse(
                    files.globStatus(path(STORE + "/probes/*")), new FileStatus[0]))) {
      if (probe.getModificationTime() < before) {
        call(files -> files.delete(probe.getPath(), false));
      }
    }
  }

  /** What a failure of HDFS means to a user. Hosts and paths go only to the log. */
  public static HowdahException explain(IOException failure) {
    if (failure.getCause() instanceof HowdahException explained) {
      return explained;
    }
    LOG.warnf("HDFS: %s", failure.toString().lines().findFirst().orElse(""));
    String trace = ExceptionUtils.getStackTrace(failure);
    boolean outage = OUTAGE.matcher(trace).find();
    String detail;
    if (isOutOfSpace(failure)) {
      detail =
          "HDFS has no room: Howdah's folder, or the output's, has used up its quota or has too many entries. Delete what is not needed, or ask for more.";
    } else if (trace.contains("org.apache.hadoop.crypto.key.")) {
      detail = "The cluster's key server (KMS) is unavailable, or refuses Howdah.";
    } else if (failure instanceof AccessControlException) {
      detail = "HDFS denies Howdah access to its folder.";
    } else {
      detail =
          outage
              ? "HDFS is unavailable."
              : "HDFS is unavailable, or refuses Howdah: " + kindOf(failure) + ".";
    }
    return HowdahException.unavailable(detail, outage ? failure : new UnclassifiedFailure(failure));
  }

  private static String kindOf(IOException failure) {
    return failure instanceof RemoteException remote
        ? StringUtils.substringAfterLast(remote.getClassName(), '.')
        : ExceptionUtils.getRootCause(failure).getClass().getSimpleName();
  }

  /** Hadoop's client has no exception class for a full folder, so that one is matched by name. */
  static boolean isOutOfSpace(Throwable failure) {
    return ExceptionUtils.getThrowableList(failure).stream()
        .anyMatch(
            cause ->
                cause instanceof QuotaExceededException
                    || (cause instanceof RemoteException remote
                        && remote.getClassName().endsWith("MaxDirectoryItemsExceededException")));
  }

  /** Whether Hadoop, Hive and Spark pass over a file or a folder of this name. */
  public static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }

  /** The listed length of an open file lags. {@code hdfs dfs -put} renames its file when done. */
  public static boolean isBeingWritten(FileSystem files, Path file) throws IOException {
    Path path = Mounts.resolve(files, file);
    return file.getName().endsWith("._COPYING_")
        || (path.getFileSystem(files.getConf()) instanceof LeaseRecoverable leases
            && !leases.isFileClosed(path));
  }
}
