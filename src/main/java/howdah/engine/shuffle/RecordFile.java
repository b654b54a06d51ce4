package howdah.engine.shuffle;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Records spilled to local disk: all written, then read in the same order. */
final class RecordFile {
  private static final int BUFFER = 32 << 10;

  private final Scratch scratch;
  private final File file;

  /** Null once it is sealed. */
  private @Nullable DataOutputStream out;

  private long count;
  private long bytes;

  RecordFile(Scratch scratch) throws IOException {
    this.scratch = scratch;
    file = scratch.newFile();
    out =
        new DataOutputStream(
            new BufferedOutputStream(Files.newOutputStream(file.toPath()), BUFFER));
  }

  void add(byte[] record) throws IOException {
    scratch.spilled((long) Integer.BYTES + record.length);
    Objects.requireNonNull(out).writeInt(record.length);
    out.write(record);
    count++;
    bytes += (long) Integer.BYTES + record.length;
  }

  /** Ends the writing, which lets go of the file's descriptor and buffer. */
  void seal() throws IOException {
    if (out != null) {
      out.close();
      out = null;
    }
  }

  Cursor open() throws IOException {
    seal();
    return new Cursor(file, count);
  }

  void delete() throws IOException {
    seal();
    Files.delete(file.toPath());
    scratch.spilled(-bytes);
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
