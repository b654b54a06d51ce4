package howdah.task;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A file of a task's output, which is written under a name of its own and renamed when it is whole.
 *
 * <p>Every run of a task writes the same, so the first to finish may win without asking the master.
 * Asking, as Hadoop's committer does, mostly costs a task a second's sleep.
 */
public final class PendingFile implements Closeable {
  final FileSystem files;
  final Path target;
  private final Path draft;
  private final OutputStream out;
  private boolean renamed;

  PendingFile(Workspace workspace, String name) throws IOException {
    target = new Path(workspace.assignment.folder(), name);
    files = target.getFileSystem(workspace.host.configuration());
    draft = workspace.host.draftOf(target);
    out = DurableFiles.create(files, draft);
  }

  public OutputStream out() {
    return out;
  }

  /** Returns false if another run's file was there first. */
  public boolean commit() throws IOException {
    out.close();
    renamed = files.rename(draft, target);
    if (!renamed && !files.exists(target)) {
      throw new IOException("Could not rename " + draft + " to " + target);
    }
    return renamed;
  }

  /**
   * Deletes a draft that did not become the file. If it has filled the quota, the master could
   * otherwise not write the history file that says so.
   */
  @Override
  public void close() throws IOException {
    try {
      out.close();
    } finally {
      if (!renamed) {
        files.delete(draft, false);
      }
    }
  }
}
