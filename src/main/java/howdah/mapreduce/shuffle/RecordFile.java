package howdah.mapreduce.shuffle;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;

/** Records spilled to local disk: all written, then read in the same order. */
final class RecordFile {
  private static final int BUFFER = 32 << 10;

  private final File file;
  private final DataOutputStream out;
  private long count;

  RecordFile(File file) throws IOException {
    this.file = file;
    out =
        new DataOutputStream(
            new BufferedOutputStream(Files.newOutputStream(file.toPath()), BUFFER));
  }

  void add(byte[] record) throws IOException {
    out.writeInt(record.length);
    out.write(record);
    count++;
  }

  Cursor open() throws IOException {
    out.close();
    return new Cursor(file, count);
  }

  void delete() throws IOException {
    out.close();
    Files.delete(file.toPath());
  }

  static final class Cursor implements Closeable {
    private final DataInputStream in;
    private long remaining;
    private byte[] current = {};

    private Cursor(File file, long count) throws IOException {
      in =
          new DataInputStream(new BufferedInputStream(Files.newInputStream(file.toPath()), BUFFER));
      remaining = count;
    }

    boolean advance() throws IOException {
      if (remaining == 0) {
        return false;
      }
      remaining--;
      current = new byte[in.readInt()];
      in.readFully(current);
      return true;
    }

    byte[] current() {
      return current;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
