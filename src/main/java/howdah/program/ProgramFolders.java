package howdah.program;

import howdah.run.Staging;
import howdah.storage.Storages;
import org.apache.hadoop.fs.Path;

/** The folders in HDFS of one attempt at a program. They go once its rows have been read. */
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
   * The driver submits applications only while this file exists. It lies in the staging folder, so
   * deleting that folder stops both staged applications and future ones.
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
