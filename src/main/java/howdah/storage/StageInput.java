package howdah.storage;

import howdah.task.Source;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** What a stage reads as one of its inputs, before that is divided among tasks. */
public interface StageInput {
  /** The work of reading the input, as the bytes that it takes unpacked. */
  long bytes();

  /**
   * The size from which limits follow. For a table of Howdah's own, it counts unread columns too.
   */
  default long wholeBytes() {
    return bytes();
  }

  /** Returns the source that tasks read. Splits that must be stored go into {@code file}. */
  Source divide(long splitBytes, FileSystem files, Path file) throws IOException;

  /** Throws unless every file of a user's that would be read is as it was listed. */
  default void checkUnchanged(FileSystem files) throws IOException {}
}
