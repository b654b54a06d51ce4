package howdah.task;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumSet;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.fs.viewfs.ViewFileSystem;

/** Creates files that are on the DataNodes' disks, not just in their memory, once closed. */
public final class DurableFiles {
  private static final int BUFFER = 64 << 10;

  private DurableFiles() {}

  /**
   * Replaces the file if it exists. It is replicated even in a folder that asks for erasure coding,
   * whose streams cannot be synced and take nine times the memory.
   */
  public static OutputStream create(FileSystem files, Path file) throws IOException {
    if (files instanceof ViewFileSystem) {
      files.mkdirs(file.getParent());
      return create(Mounts.holding(files, file.getParent()), Mounts.resolve(files, file));
    }
    return new BufferedOutputStream(
        files.create(
            file,
            FsPermission.getFileDefault(),
            EnumSet.of(
                CreateFlag.CREATE,
                CreateFlag.OVERWRITE,
                CreateFlag.SYNC_BLOCK,
                CreateFlag.SHOULD_REPLICATE),
            BUFFER,
            files.getDefaultReplication(file),
            files.getDefaultBlockSize(file),
            null),
        BUFFER);
  }
}
