package howdah.storage;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.hadoop.Hdfs;
import howdah.task.Mounts;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.hdfs.BlockMissingException;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsConstants.DatanodeReportType;
import org.apache.hadoop.security.AccessControlException;
import org.jboss.logging.Logger;

/**
 * Tells lasting damage to stored files, which is a final error, from an outage of HDFS, which is
 * waited out. It asks only the NameNode, so it is cheap. Checksums are for whoever reads the bytes.
 */
@Singleton
public class Integrity {
  private static final Logger LOG = Logger.getLogger(Integrity.class);

  /** Fired when damage is found. */
  public record Damaged(String storage) {}

  private final Storages storages;
  private final Hdfs hdfs;
  private final Event<Damaged> damage;

  Integrity(Storages storages, Hdfs hdfs, Event<Damaged> damage) {
    this.storages = storages;
    this.hdfs = hdfs;
    this.damage = damage;
  }

  /** Throws if a file is gone, has the wrong length or lacks a block. All share one folder. */
  public void check(List<StoredFile> files) {
    if (files.isEmpty()) {
      return;
    }
    Path first = pathOf(files.get(0));
    Map<String, LocatedFileStatus> found =
        hdfs.call(system -> list(system, files.size() == 1 ? first : first.getParent()));
    for (StoredFile file : files) {
      LocatedFileStatus status = found.get(pathOf(file).getName());
      if (status == null) {
        throw damaged(file, "it is gone");
      } else if (status.getLen() != file.bytes()) {
        throw damaged(
            file, "it has " + status.getLen() + " bytes, and should have " + file.bytes());
      } else if (hdfs.call(system -> lacksABlock(system, status))) {
        throw damaged(file, "a block of it is corrupt or missing");
      }
    }
  }

  /** Explains a failed read. If a block is bad, that read has told the NameNode so. */
  public HowdahException explain(IOException failure, List<StoredFile> files) {
    if (failure instanceof BlockMissingException
        || failure instanceof ChecksumException
        || failure instanceof FileNotFoundException) {
      check(files);
    }
    if (failure instanceof BlockMissingException missing) {
      checkBlocks(missing.getFile());
    }
    return Hdfs.explain(failure);
  }

  /** Throws if the file has lost a block. It may lie in any folder, such as a user's own. */
  private void checkBlocks(String path) {
    for (LocatedFileStatus file : hdfs.call(system -> list(system, new Path(path))).values()) {
      if (hdfs.call(system -> lacksABlock(system, file))) {
        throw new HowdahException(
            ErrorCode.DATA_DAMAGED,
            Messages.fileName(path) + " in HDFS is damaged: a block of it is corrupt or missing.");
      }
    }
  }

  public HowdahException damaged(StoredFile file, String how) {
    String path = pathOf(file).toUri().getPath();
    LOG.errorf("%s is damaged: %s", path, how);
    damage.fire(new Damaged(file.storage()));
    return new HowdahException(
        ErrorCode.DATA_DAMAGED,
        "%s in HDFS, which holds %s, is damaged: %s. Restore it from a backup, or upload or compute the data again."
            .formatted(path, file.contents(), how));
  }

  private Path pathOf(StoredFile file) {
    return storages.file(file.storage(), file.name());
  }

  private static Map<String, LocatedFileStatus> list(FileSystem system, Path path)
      throws IOException {
    Map<String, LocatedFileStatus> found = new HashMap<>();
    try {
      for (RemoteIterator<LocatedFileStatus> all = system.listLocatedStatus(path);
          all.hasNext(); ) {
        LocatedFileStatus status = all.next();
        found.put(status.getPath().getName(), status);
      }
      return found;
    } catch (FileNotFoundException gone) {
      return Map.of();
    }
  }

  /**
   * Whether a block is lost for good. It throws if the block may come back: while the NameNode is
   * in safe mode, or a DataNode is away.
   */
  private boolean lacksABlock(FileSystem system, LocatedFileStatus file) throws IOException {
    List<BlockLocation> blocks = List.of(file.getBlockLocations());
    if (blocks.stream().anyMatch(BlockLocation::isCorrupt)) {
      return true;
    } else if (blocks.stream().noneMatch(block -> block.getStorageIds().length == 0)) {
      return false;
    }
    hdfs.checkWritable();
    if (!allDataNodesHaveReported(Mounts.holding(system, file.getPath()))) {
      throw HowdahException.unavailable(
          "HDFS is unavailable: a block is on no DataNode that is running. If it does not come back, hdfs fsck names its file.",
          null);
    }
    return true;
  }

  /** Also false if the cluster shows its DataNodes only to its superuser. */
  private static boolean allDataNodesHaveReported(FileSystem system) throws IOException {
    try {
      return system instanceof DistributedFileSystem cluster
          && cluster.getDataNodeStats(DatanodeReportType.DEAD).length == 0
          && Stream.of(cluster.getDataNodeStats(DatanodeReportType.LIVE))
              .map(node -> node.getNumBlocks() > 0)
              .reduce(Boolean::logicalAnd)
              .orElse(false);
    } catch (AccessControlException denied) {
      return false;
    }
  }
}
