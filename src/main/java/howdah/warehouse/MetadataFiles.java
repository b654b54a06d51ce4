package howdah.warehouse;

import howdah.admission.Reservation;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.file.DataFile;
import howdah.format.file.FileException;
import howdah.format.file.OpenFile;
import howdah.hadoop.Grants;
import howdah.hadoop.Hdfs;
import howdah.read.input.ReadingMemory;
import howdah.text.Text;
import howdah.work.Lease;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOBiFunction;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/**
 * The only way by which one table's metadata reaches HDFS: within the owner's grants, the limits
 * and the reserved memory.
 */
final class MetadataFiles {
  private static final int LONGEST_FILE = 64 << 20;
  private static final int MOST_NAMES = 1_000_000;

  /** A file is held as its bytes, and a part of it as what a library has made of them. */
  private static final int MEMORY_PER_BYTE = 2;

  private final Hdfs hdfs;
  private final Grants grants;
  private final String owner;
  private final ReadingMemory memory;

  /** What the libraries keep of the files that they have read. */
  private long kept;

  private long longest;

  MetadataFiles(Hdfs hdfs, Grants grants, String owner, ReadingMemory memory) {
    this.hdfs = hdfs;
    this.grants = grants;
    this.owner = owner;
    this.memory = memory;
  }

  /**
   * The path of a location that metadata gives. It throws unless that is in this cluster's HDFS,
   * and the owner may read it.
   */
  String allowed(String location) {
    return grants.allowed(owner, Grants.Access.READ, "path", location);
  }

  boolean isAllowed(String location) {
    try {
      allowed(location);
      return true;
    } catch (HowdahException refusal) {
      return false;
    }
  }

  Optional<FileStatus> find(String location) {
    try {
      return Optional.of(at(location, FileSystem::getFileStatus));
    } catch (FileNotFoundException absent) {
      return Optional.empty();
    }
  }

  FileStatus status(String location) throws FileNotFoundException {
    return at(location, FileSystem::getFileStatus);
  }

  /** Visits a folder's entries in the order of their names. */
  void list(String location, Consumer<FileStatus> visitor) throws FileNotFoundException {
    at(
        location,
        (files, folder) -> {
          int seen = 0;
          for (RemoteIterator<FileStatus> all = files.listStatusIterator(folder); all.hasNext(); ) {
            checkLimit(++seen, MOST_NAMES, "names in its folder of metadata");
            visitor.accept(all.next());
          }
          return seen;
        });
  }

  byte[] read(String location) throws FileNotFoundException {
    return open(
        location,
        opened -> {
          if (opened.file().length > LONGEST_FILE) {
            throw opened
                .file()
                .overLimit(
                    "is over the limit of "
                        + Messages.size(LONGEST_FILE)
                        + " for a file of metadata.");
          }
          longest = Math.max(longest, opened.file().length);
          keep(0);
          return opened.bytesAt(0, (int) opened.file().length);
        });
  }

  <T> T open(String location, IOFunction<OpenFile, T> reader) throws FileNotFoundException {
    FileStatus status = status(location);
    String path = allowed(location);
    if (!status.isFile()) {
      throw new FileNotFoundException(path);
    }
    return at(
        location,
        (files, file) -> {
          try (OpenFile opened =
              new DataFile(path, path, 0, status.getLen(), status.getModificationTime())
                  .open(files)) {
            return reader.apply(opened);
          }
        });
  }

  /** Reserves memory that stays in use until the table has been listed. */
  void keep(long bytes) {
    kept += bytes;
    memory.expect(ReadingMemory.Use.INDEX, kept + MEMORY_PER_BYTE * longest);
  }

  private <T> T at(String location, IOBiFunction<FileSystem, Path, T> call)
      throws FileNotFoundException {
    String path = allowed(location);
    return hdfs.callAt(
            path,
            files -> {
              try {
                return Optional.of(call.apply(files, new Path(path)));
              } catch (FileNotFoundException absent) {
                return Optional.<T>empty();
              }
            })
        .orElseThrow(() -> new FileNotFoundException(path));
  }

  /** {@code what} is a plural, such as "manifests". */
  static void checkLimit(long count, long most, String what) {
    if (count > most) {
      throw new HowdahException(
          ErrorCode.LIMIT_EXCEEDED,
          "The table is over the limit of "
              + most
              + " "
              + what
              + ". Have its own engine compact it, or clear out its history.");
    }
  }

  static HowdahException unsupported(String table, String feature) {
    return HowdahException.unreadable(
        Messages.fileName(table) + " has " + feature + ", which Howdah does not read.");
  }

  /**
   * Runs a library on a table's metadata, and explains whatever it throws. {@code kind} is such as
   * "an Iceberg table".
   */
  static <T> T explaining(String table, String kind, IOSupplier<T> work) {
    try {
      return work.get();
    } catch (IOException | RuntimeException | StackOverflowError | LinkageError e) {
      for (Throwable cause : ExceptionUtils.getThrowableList(e)) {
        if (cause instanceof HowdahException
            || cause instanceof FileException
            || cause instanceof Reservation.OutgrownException
            || cause instanceof Lease.LostException) {
          throw (RuntimeException) cause;
        } else if (cause instanceof FileNotFoundException) {
          throw gone(String.valueOf(cause.getMessage()));
        }
      }
      Throwable root = ExceptionUtils.getRootCause(e);
      String reason =
          root instanceof LinkageError
              ? "its metadata is in a codec that Howdah lacks"
              : root.getMessage() == null
                  ? "its metadata is damaged"
                  : root.getMessage().lines().findFirst().orElse("");
      throw HowdahException.unreadable(
          Messages.fileName(table)
              + " cannot be read as "
              + kind
              + ": "
              + Text.storable(StringUtils.abbreviate(reason, 400)));
    }
  }

  static HowdahException gone(String path) {
    return new HowdahException(
        ErrorCode.INPUT_CHANGED,
        Messages.fileName(path)
            + " is gone, though its table's metadata names it. If the snapshot has just been expired or vacuumed, try again.");
  }
}
