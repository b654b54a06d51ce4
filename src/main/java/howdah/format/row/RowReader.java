package howdah.format.row;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows that start within a range of a part file. Ranges may be cut anywhere: a row
 * belongs to the range that holds its first byte.
 */
public final class RowReader implements Closeable {
  private static final int BLOCK = 128 << 10;

  private final InputStream in;
  private final long end;
  private final long longestRow;
  private final Row row = new Row();
  private byte[] buffer;

  /** The offset in the file of the buffer's first byte. */
  private long base;

  private int next;
  private int wholeRowsEnd;
  private int filled;
  private boolean inEarlierRow;

  /** A row does not end where it must, so the file is not as it was written. */
  public static final class UnendingRowException extends IOException {
    private static final long serialVersionUID = 1;

    private UnendingRowException(long offset) {
      super("The row at byte " + offset + " of a part file has no end");
    }
  }

  /** Closing the reader closes the stream. */
  public RowReader(FSDataInputStream in, long start, long end, long longestRow) throws IOException {
    this.in = in;
    this.end = end;
    this.longestRow = longestRow;
    inEarlierRow = start > 0;
    base = inEarlierRow ? start - 1 : 0;
    in.seek(base);
    buffer = new byte[(int) Math.min(BLOCK, end - base + 4096)];
  }

  /** The next row, which is good until the next call, or null after the last. */
  public @Nullable Row next() throws IOException {
    if (inEarlierRow) {
      inEarlierRow = false;
      fill();
      while (buffer[next] != '\n') {
        next++;
      }
      next++;
    }
    if (position() >= end) {
      return null;
    }
    if (next == wholeRowsEnd) {
      fill();
    }
    next = row.parse(buffer, next).end();
    return row;
  }

  /** The offset in the file at which the next row starts. */
  public long position() {
    return base + next;
  }

  /** Reads on until the buffer holds the end of a row. */
  private void fill() throws IOException {
    System.arraycopy(buffer, next, buffer, 0, filled - next);
    base += next;
    filled -= next;
    next = 0;
    while (true) {
      if (filled > longestRow) {
        throw new UnendingRowException(base);
      }
      if (filled == buffer.length) {
        buffer = Arrays.copyOf(buffer, filled + (filled >> 1));
      }
      int searched = filled;
      int count = in.read(buffer, filled, buffer.length - filled);
      if (count < 0) {
        throw new UnendingRowException(base);
      }
      filled += count;
      for (wholeRowsEnd = filled; wholeRowsEnd > searched; wholeRowsEnd--) {
        if (buffer[wholeRowsEnd - 1] == '\n') {
          return;
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
