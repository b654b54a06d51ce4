package howdah.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Small files that unpack to large ones. */
public final class Packed {
  private Packed() {}

  /** A zip of names and contents in turn. A content is text or bytes. */
  public static byte[] zip(Object... entries) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(file)) {
      for (int i = 0; i < entries.length; i += 2) {
        out.putNextEntry(new ZipEntry((String) entries[i]));
        out.write(
            entries[i + 1] instanceof byte[] bytes
                ? bytes
                : ((String) entries[i + 1]).getBytes(UTF_8));
      }
    }
    return file.toByteArray();
  }

  public static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(content);
    }
    return packed.toByteArray();
  }

  /** The text so many times over, which must be a multiple of a thousand. */
  public static byte[] gzip(String text, int times) throws IOException {
    byte[] member = gzip(text.repeat(times / 1000).getBytes(UTF_8));
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (int i = 0; i < 1000; i++) {
      file.write(member);
    }
    return file.toByteArray();
  }
}
