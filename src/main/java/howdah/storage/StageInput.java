package howdah.storage;

import howdah.task.Source;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** What a stage reads as one of its inputs, before that is divided among tasks. */
public interface StageInput {
  /** The work of reading the input, as bytes of the row format. */
  long bytes();

  /** Returns the source that tasks read. Splits that must be stored go into {@code file}. */
  Source divide(long splitBytes, FileSystem files, Path file) throws IOException;

  /** Throws unless every file of a user's that would be read is as it was listed. */
  default void checkUnchanged(FileSystem files) throws IOException {}
}
