package howdah.format.file;

import java.io.EOFException;
import java.io.IOException;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of an open {@link DataFile}, as if they were a whole file. It remembers a failure of
 * HDFS, which a library that reads from it would otherwise make look like damage.
 */
public final class OpenFile extends FSInputStream {
  private final DataFile file;
  private final FileSystem files;
  private final FSDataInputStream in;
  private long position;
  private @Nullable IOException outage;

  /** {@code in} is open on the whole HDFS file at {@code file.path}, and is closed with this. */
  public OpenFile(DataFile file, FileSystem files, FSDataInputStream in) {
    this.file = file;
    this.files = files;
    this.in = in;
  }

  public DataFile file() {
    return file;
  }

  @Override
  public int read() throws IOException {
    return BulkInputStream.readOne(this);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = fetch(position, into, offset, length, true);
    position += Math.max(count, 0);
    return count;
  }

  @Override
  public int read(long from, byte[] into, int offset, int length) throws IOException {
    return fetch(from, into, offset, length, false);
  }

  private int fetch(long from, byte[] into, int offset, int length, boolean streaming)
      throws IOException {
    if (from < 0 || from >= file.length) {
      return length == 0 ? 0 : -1;
    }
    int wanted = (int) Math.min(length, file.length - from);
    try {
      if (streaming && in.getPos() != file.offset + from) {
        in.seek(file.offset + from);
      }
      int count =
          streaming
              ? in.read(into, offset, wanted)
              : in.read(file.offset + from, into, offset, wanted);
      if (count < 0) {
        throw new EOFException(file.path + " ends too soon");
      }
      return count;
    } catch (IOException e) {
      outage = e;
      file.checkUnchanged(files);
      // HDFS throws this only once it has tried every copy.
      if (e instanceof ChecksumException && !file.isOwn()) {
        throw file.refusal(
            FileException.Reason.DATA_DAMAGED, "in HDFS is damaged: a block of it is corrupt.");
      }
      throw e;
    }
  }

  public byte[] bytesAt(long from, int length) throws IOException {
    byte[] bytes = new byte[length];
    readFully(from, bytes);
    return bytes;
  }

  /**
   * The exception to throw when the bytes could not be parsed. {@code problem} continues a sentence
   * that starts with the file's name.
   *
   * @throws IOException if the real cause is that HDFS could not deliver the bytes
   */
  public FileException explain(Throwable failure, String problem) throws IOException {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof FileException) {
        return (FileException) cause;
      }
    }
    throwIfHdfsFailed();
    return file.unreadable(problem);
  }

  public void throwIfHdfsFailed() throws IOException {
    if (outage != null) {
      throw outage;
    }
  }

  @Override
  public void seek(long to) {
    position = to;
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public boolean seekToNewSource(long target) {
    return false;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
