package howdah.task;

import howdah.format.row.RowReader;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A stretch of a file. */
public final class ByteRange implements Serializable {
  private static final long serialVersionUID = 1;

  private final String file;
  private final long start;
  private final long end;
  private final long fileLength;

  /** A stretch that is taken to end its file. */
  public ByteRange(String file, long start, long end) {
    this(file, start, end, end);
  }

  private ByteRange(String file, long start, long end, long fileLength) {
    this.fileLength = fileLength;
    this.file = file;
    this.start = start;
    this.end = end;
  }

  /** Another stretch of the same file. */
  ByteRange between(long from, long to) {
    return new ByteRange(file, from, to, fileLength);
  }

  long fileLength() {
    return fileLength;
  }

  public Path file() {
    return new Path(file);
  }

  public long start() {
    return start;
  }

  public long length() {
    return end - start;
  }

  /** The bytes between the offsets, which may begin and end inside a row. */
  public byte[] bytes(FileSystem files) throws IOException {
    byte[] bytes = new byte[Math.toIntExact(length())];
    try (FSDataInputStream in = files.open(file())) {
      in.readFully(start, bytes);
    }
    return bytes;
  }

  /**
   * Reads the rows of text that start within it. It refuses a row longer than {@code longestRow},
   * which only damage can make.
   */
  public RowReader open(Configuration configuration, long longestRow) throws IOException {
    return new RowReader(file().getFileSystem(configuration).open(file()), start, end, longestRow);
  }
}
