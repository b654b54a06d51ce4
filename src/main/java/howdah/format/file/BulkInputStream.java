package howdah.format.file;

import java.io.IOException;
import java.io.InputStream;

/** A stream that only needs to say how it reads many bytes at once. */
public abstract class BulkInputStream extends InputStream {
  @Override
  public abstract int read(byte[] into, int offset, int length) throws IOException;

  @Override
  public final int read() throws IOException {
    return readOne(this);
  }

  static int readOne(InputStream bulk) throws IOException {
    byte[] one = new byte[1];
    return bulk.read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }
}
