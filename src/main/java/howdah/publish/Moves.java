package howdah.publish;

import howdah.error.HowdahException;
import howdah.hadoop.Hdfs;
import howdah.storage.DraftFolders;
import howdah.task.Mounts;
import howdah.work.Threads;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.Path;

/**
 * The renames that put a draft's folders in place, or take them back. Any replica can repeat them.
 *
 * <p>A replica may stall before any rename, and wake after others have finished. So no rename
 * overwrites, and none of the folders that are renamed into is made once the moves are recorded. A
 * late rename then finds its source gone, its destination taken, or its destination's parent gone.
 *
 * @param path the output's path
 * @param replacesFiles false if only empty folders may give way
 */
record Moves(FileSystem files, DraftFolders hidden, Path path, boolean replacesFiles) {
  /**
   * One folder's move.
   *
   * @param partition its path below the output's, which is empty if there are no partitions
   * @param firstPart the name of a part in it. That has the id of the draft's storage, and so shows
   *     whether a folder is this publication's.
   * @param replaces whether a folder stood at its target when that was checked
   */
  record Move(String partition, String firstPart, boolean replaces) {}

  /**
   * A replica that wakes late may make any of them just before this one does, which then looks
   * again.
   */
  private static final int RENAMES_IN_A_MOVE = 2;

  static Path within(Path folder, String partition) {
    return partition.isEmpty() ? folder : new Path(folder, partition);
  }

  /** Makes room for the folders that will be replaced. Call it before the moves are recorded. */
  void prepare(List<Move> moves) throws IOException {
    for (Path parent :
        moves.stream()
            .filter(Move::replaces)
            .map(move -> asideIn(hidden.replaced(), move).getParent())
            .distinct()
            .toList()) {
      files.mkdirs(parent, Hdfs.PRIVATE);
    }
  }

  void make(List<Move> moves) throws IOException {
    for (Move move : moves) {
      Threads.stopIfInterrupted();
      for (int tries = 1; !isMade(move); tries++) {
        try {
          make(move);
          break;
        } catch (FileNotFoundException | HowdahException e) {
          if (tries > RENAMES_IN_A_MOVE) {
            throw e;
          }
        }
      }
    }
    files.delete(hidden.written(), true);
  }

  boolean isMade(Move move) throws IOException {
    Path target = within(path, move.partition());
    return files.exists(target)
        && files.getFileStatus(target).isDirectory()
        && files.exists(new Path(target, move.firstPart()));
  }

  private void make(Move move) throws IOException {
    Path target = within(path, move.partition());
    Path source = within(hidden.written(), move.partition());
    Path aside = asideIn(hidden.replaced(), move);
    if (!files.exists(new Path(source, move.firstPart()))) {
      throw new FileNotFoundException(source + " is gone");
    } else if (move.replaces()) {
      if (!files.exists(aside)) {
        rename(target, aside);
      }
      // Someone may have put more into it since it was checked.
      Targets.checkHoldsOnlyData(files, aside, target);
      if (!replacesFiles && !Targets.isEmptyFolder(files, aside)) {
        throw Targets.exists(target);
      }
    } else if (move.partition().contains("/")) {
      files.mkdirs(target.getParent());
    }
    rename(source, target);
  }

  /** Leaves every target as it was before the moves. */
  void undo(List<Move> moves) throws IOException {
    // After these two steps, no replica that has stalled can move anything into place, or aside.
    files.delete(hidden.written(), true);
    if (files.exists(hidden.replaced())) {
      rename(hidden.replaced(), hidden.undone());
    } else if (!moves.isEmpty()) {
      files.mkdirs(hidden.undone(), Hdfs.PRIVATE);
    }
    for (int i = 0; i < moves.size(); i++) {
      Move move = moves.get(i);
      Path target = within(path, move.partition());
      if (isMade(move)) {
        rename(target, new Path(hidden.undone(), "_new-" + i));
      }
      if (move.replaces() && files.exists(asideIn(hidden.undone(), move))) {
        rename(asideIn(hidden.undone(), move), target);
      }
    }
  }

  private Path asideIn(Path folder, Move move) {
    return within(new Path(folder, path.getName()), move.partition());
  }

  /** Unlike the plain rename, this one never moves the source into a folder that exists. */
  private void rename(Path source, Path destination) throws IOException {
    try {
      FileUtil.rename(
          Mounts.holding(files, source),
          Mounts.resolve(files, source),
          Mounts.resolve(files, destination),
          Options.Rename.NONE);
    } catch (FileAlreadyExistsException | ParentNotDirectoryException e) {
      throw Targets.exists(destination);
    }
  }
}
