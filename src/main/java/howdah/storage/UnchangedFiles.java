package howdah.storage;

import howdah.format.file.DataFile;
import howdah.hadoop.Grants;
import howdah.hadoop.Hdfs;
import howdah.work.FileThreads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.AccessControlException;

/** Checks that users' files are as they were listed, several at a time. It throws if one is not. */
public final class UnchangedFiles implements AutoCloseable {
  private static final int BATCH = 1000;

  private final FileSystem files;
  private final FileThreads threads = new FileThreads();
  private final List<DataFile> waiting = new ArrayList<>();

  public UnchangedFiles(FileSystem files) {
    this.files = files;
  }

  public void add(DataFile file) {
    waiting.add(file);
    if (waiting.size() == BATCH) {
      finish();
    }
  }

  /** Checks the files that are still waiting. */
  public void finish() {
    threads.forEach(waiting, this::check, (file, same) -> {});
    waiting.clear();
  }

  private DataFile check(DataFile file) {
    try {
      file.checkUnchanged(files);
      return file;
    } catch (AccessControlException denied) {
      throw Grants.refusal(file.path, "is closed to Howdah's Hadoop user.");
    } catch (IOException e) {
      throw Hdfs.explain(e);
    }
  }

  @Override
  public void close() {
    threads.close();
  }
}
