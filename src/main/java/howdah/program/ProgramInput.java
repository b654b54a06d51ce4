package howdah.program;

import org.apache.hadoop.fs.Path;

/** A dataset or a job's rows, as the one folder that a program is given. */
public interface ProgramInput {
  /** Roughly the heap that providing it takes. */
  long memory();

  /** Fills and returns the empty {@code folder}, or returns another that already has the files. */
  Path provide(Path folder);

  /** Throws unless every file of a user's that would be provided is as it was listed. */
  default void checkFiles() {}

  /** Whether a user's folder, if {@link #provide} returned one, has stayed unchanged since. */
  default boolean isUnchanged() {
    return true;
  }
}
