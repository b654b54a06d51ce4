package howdah.task;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A file of a task's output, which is written under a temporary name and renamed when it is whole.
 *
 * <p>Every run of a task writes the same rows, so the first to finish may win without asking the
 * application master. Asking, as Hadoop's committer does, mostly costs a task a second's sleep.
 */
public final class PendingFile implements Closeable {
  final FileSystem files;
  final Path target;
  private final Path temporary;
  private final OutputStream out;
  private boolean renamed;

  PendingFile(Workspace workspace, String name) throws IOException {
    target = new Path(workspace.assignment.folder(), name);
    files = target.getFileSystem(workspace.host.configuration());
    temporary = workspace.host.temporaryPathOf(target);
    out = DurableFiles.create(files, temporary);
  }

  public OutputStream out() {
    return out;
  }

  /** Returns false if another run's file was there first. */
  public boolean commit() throws IOException {
    out.close();
    renamed = files.rename(temporary, target);
    if (!renamed && !files.exists(target)) {
      throw new IOException("Could not rename " + temporary + " to " + target);
    }
    return renamed;
  }

  /**
   * Deletes the temporary file, unless it was renamed. If it has filled the HDFS quota, the
   * application master could otherwise not write the history file that says so.
   */
  @Override
  public void close() throws IOException {
    try {
      out.close();
    } finally {
      if (!renamed) {
        files.delete(temporary, false);
      }
    }
  }
}
