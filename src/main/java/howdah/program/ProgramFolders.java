package howdah.program;

import howdah.run.Staging;
import howdah.storage.Storages;
import org.apache.hadoop.fs.Path;

/**
 * The places in HDFS where one attempt at a program works. They go once its rows have been read.
 */
record ProgramFolders(Path root) {
  static ProgramFolders of(Storages storages, String storage) {
    return new ProgramFolders(storages.file(storage, "program"));
  }

  Path input(int number) {
    return new Path(root, "input-" + number);
  }

  Path output() {
    return new Path(root, "output");
  }

  /** Relative paths start in a folder within this one. */
  Path home() {
    return new Path(root, "home");
  }

  Path staging() {
    return new Path(root, Staging.FOLDER);
  }

  /**
   * It lies among the staged files, so that deleting those stops both what is staged and what is
   * not.
   */
  Path permit() {
    return new Path(staging(), "permit");
  }

  Path history() {
    return new Path(root, Staging.HISTORY);
  }

  /** Without the cluster's address, as a user would write it. */
  static String plain(Path path) {
    return path.toUri().getPath();
  }
}
