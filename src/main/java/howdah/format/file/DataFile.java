package howdah.format.file;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/**
 * One of a dataset's files: all of a file that a user keeps in HDFS, or a part of one of Howdah's
 * own, in which an upload's files lie end to end.
 */
public final class DataFile implements Serializable {
  private static final long serialVersionUID = 1;

  /** The {@link #modified} of Howdah's own files, whose times a restored backup need not keep. */
  public static final long OWN = -1;

  /** The file's name in messages. */
  public final String name;

  public final String path;
  public final long offset;
  public final long length;

  /** When it was last changed before it was listed, or {@link #OWN}. */
  public final long modified;

  /**
   * HDFS's own number for the file, by which it is still read if it has been moved, or 0 if it is
   * not to be.
   */
  public final long inode;

  public DataFile(String name, String path, long offset, long length, long modified) {
    this(name, path, offset, length, modified, 0);
  }

  public DataFile(String name, String path, long offset, long length, long modified, long inode) {
    this.inode = inode;
    this.name = name;
    this.path = path;
    this.offset = offset;
    this.length = length;
    this.modified = modified;
  }

  public boolean isOwn() {
    return modified == OWN;
  }

  public OpenFile open(FileSystem files) throws IOException {
    try {
      return openAtItsPath(files);
    } catch (FileException changed) {
      if (inode == 0 || changed.reason != FileException.Reason.INPUT_CHANGED) {
        throw changed;
      }
      return new DataFile(name, "/.reserved/.inodes/" + inode, offset, length, modified)
          .openAtItsPath(files);
    }
  }

  /** Checks the file after opening it, so that the bytes are those of the file that was listed. */
  private OpenFile openAtItsPath(FileSystem files) throws IOException {
    FSDataInputStream in;
    try {
      in = files.open(new Path(path));
    } catch (AccessControlException denied) {
      if (isOwn()) {
        throw denied;
      }
      throw refusal(FileException.Reason.PATH_NOT_ALLOWED, "is closed to Howdah's Hadoop user.");
    } catch (IOException e) {
      checkUnchanged(files);
      throw e;
    }
    try {
      checkUnchanged(files);
      return new OpenFile(this, files, in);
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  /** Throws unless the file is as it was listed. */
  public void checkUnchanged(FileSystem files) throws IOException {
    FileStatus status;
    try {
      status = files.getFileStatus(new Path(path));
    } catch (FileNotFoundException gone) {
      throw changed("is gone");
    }
    boolean same =
        isOwn()
            ? status.getLen() >= offset + length
            : status.getLen() == length && status.getModificationTime() == modified;
    if (!same) {
      throw changed("has changed");
    }
  }

  private FileException changed(String how) {
    return isOwn()
        ? refusal(
            FileException.Reason.DATA_DAMAGED,
            "is damaged: " + path + " in HDFS, which holds it, " + how + ". Upload it again.")
        : refusal(
            FileException.Reason.INPUT_CHANGED,
            how
                + " since it was listed. Make a new dataset from its path or, if a table follows its folder, submit the job again.");
  }

  /** {@code problem} continues a sentence that starts with the file's name. */
  public FileException refusal(FileException.Reason reason, String problem) {
    return new FileException(reason, (name + " " + problem).replaceAll("\\R", " "));
  }

  public FileException unreadable(String problem) {
    return refusal(FileException.Reason.UNREADABLE_FILE, problem);
  }

  public FileException overLimit(String problem) {
    return refusal(FileException.Reason.LIMIT_EXCEEDED, problem);
  }
}
