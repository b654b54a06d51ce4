package howdah.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** A file's bytes, unpacked and without a byte-order mark, and the encoding to read them in. */
public final class FileBytes implements Closeable {
  private static final int BUFFER = 32 << 10;
  private static final int BEGINNING = 64;

  public final InputStream stream;
  public final Charset charset;
  public final @Nullable Compression compression;

  /** Whether the file has a byte-order mark. */
  public final boolean marked;

  /** Its first bytes once it is unpacked, in hexadecimal. */
  public final String beginning;

  private FileBytes(
      InputStream stream,
      Charset charset,
      @Nullable Compression compression,
      boolean marked,
      String beginning) {
    this.stream = stream;
    this.charset = charset;
    this.compression = compression;
    this.marked = marked;
    this.beginning = beginning;
  }

  /** Bytes from the middle of a file that is not packed, where nothing is a mark or a signature. */
  public static FileBytes within(InputStream bytes, Charset charset) {
    return new FileBytes(new BufferedInputStream(bytes, BUFFER), charset, null, false, "");
  }

  public static FileBytes open(
      InputStream bytes, @Nullable Charset declared, TextFault.Refuser refuser) throws IOException {
    InputStream in = new BufferedInputStream(bytes, BUFFER);
    try {
      Compression compression = Compression.of(beginningOf(in));
      if (compression != null) {
        in = new BufferedInputStream(compression.unpack(in, refuser), BUFFER);
      }
      String beginning = beginningOf(in);
      BOMInputStream unmarked =
          BOMInputStream.builder()
              .setInputStream(in)
              .setByteOrderMarks(
                  ByteOrderMark.UTF_8,
                  ByteOrderMark.UTF_16LE,
                  ByteOrderMark.UTF_16BE,
                  ByteOrderMark.UTF_32LE,
                  ByteOrderMark.UTF_32BE)
              .get();
      String mark = unmarked.getBOMCharsetName();
      // UTF-16 and UTF-32 without an order agree with a mark of either order.
      if (mark != null && declared != null && !mark.startsWith(declared.name())) {
        throw refuser.refuse(new TextFault(TextFault.Kind.CONTRARY_MARK, 0, mark));
      }
      Charset charset = mark != null ? Charset.forName(mark) : declared != null ? declared : UTF_8;
      return new FileBytes(unmarked, charset, compression, mark != null, beginning);
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  private static String beginningOf(InputStream in) throws IOException {
    byte[] bytes = new byte[BEGINNING];
    in.mark(BEGINNING);
    int count = IOUtils.read(in, bytes);
    in.reset();
    return Hex.encodeHexString(Arrays.copyOf(bytes, count));
  }

  /** Whether every line feed byte ends a line, so that a piece can start after one. */
  public boolean canBeSplit() {
    boolean oneByte = charset.canEncode() && charset.newEncoder().maxBytesPerChar() == 1;
    return compression == null
        && (charset.equals(UTF_8) || (oneByte && "\n".getBytes(charset)[0] == '\n'));
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }
}
