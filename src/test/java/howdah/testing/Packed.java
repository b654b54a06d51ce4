package howdah.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;

/** Small files that unpack to large ones. */
public final class Packed {
  private Packed() {}

  /** The text so many times over, which must be a multiple of a thousand. */
  public static byte[] gzip(String text, int times) throws IOException {
    ByteArrayOutputStream member = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(member)) {
      out.write(text.repeat(times / 1000).getBytes(UTF_8));
    }
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (int i = 0; i < 1000; i++) {
      member.writeTo(file);
    }
    return file.toByteArray();
  }
}
