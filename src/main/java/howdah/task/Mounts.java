package howdah.task;

import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.viewfs.ViewFileSystem;

/** Looks behind ViewFs, which drops {@code create}'s flags and {@code rename}'s options. */
public final class Mounts {
  private Mounts() {}

  /** The path on the file system that holds it. Under ViewFs, its parent must exist. */
  public static Path resolve(FileSystem files, Path path) throws IOException {
    return files instanceof ViewFileSystem
        ? new Path(files.resolvePath(path.getParent()), path.getName())
        : files.makeQualified(path);
  }

  /** The file system that holds a path that exists. */
  public static FileSystem holding(FileSystem files, Path path) throws IOException {
    return files instanceof ViewFileSystem
        ? files.resolvePath(path).getFileSystem(files.getConf())
        : files;
  }
}
