package howdah.program;

import org.apache.hadoop.fs.Path;

/** A dataset or a job's rows, as the one folder that a program is given. */
public interface ProgramInput {
  /** Roughly the heap that providing it takes. */
  long memory();

  /**
   * Fills a folder, which exists and is empty, and returns it; or returns one that has the files
   * already.
   */
  Path provide(Path folder);

  /** Throws unless every file of a user's that would be provided is as it was listed. */
  default void checkFiles() {}

  /** Whether a folder that is not Howdah's own still has what it had when it was provided. */
  default boolean isUnchanged() {
    return true;
  }
}
