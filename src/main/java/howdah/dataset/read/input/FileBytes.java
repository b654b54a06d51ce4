package howdah.dataset.read.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import howdah.error.Remedy;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file's bytes, unpacked and without a byte-order mark, and the encoding to read them in.
 *
 * @param marked whether the file has such a mark
 * @param startsWithNuls whether several of its first bytes are zero
 */
record FileBytes(
    InputStream stream, Charset charset, boolean gzip, boolean marked, boolean startsWithNuls) {
  private static final int BUFFER = 64 << 10;
  private static final int BEGINNING = 64;
  private static final String GZIP = "1f8b";
  private static final String WORKBOOK =
      "a workbook or an archive. Save the sheet as CSV, or unpack the archive, and upload that.";
  private static final String PACKED =
      "packed in a way other than gzip. Unpack it, or pack it with gzip.";
  private static final String BINARY = "a binary file, not text. Export its data as CSV.";

  /**
   * By their first bytes: ZIP and Office, old Office; bzip2, xz, zstd; PDF, Parquet, PNG, JPEG,
   * SQLite.
   */
  private static final Map<String, String> NOT_TEXT =
      Map.of(
          "504b0304",
          WORKBOOK,
          "d0cf11e0",
          WORKBOOK,
          "425a68..314159",
          PACKED,
          "fd377a585a",
          PACKED,
          "28b52ffd",
          PACKED,
          "255044462d",
          BINARY,
          "5041523115",
          BINARY,
          "89504e47",
          BINARY,
          "ffd8ff",
          BINARY,
          "53514c69746520666f726d6174203300",
          BINARY);

  static FileBytes open(SourceFile file) throws IOException {
    InputStream in = new BufferedInputStream(file.bytes().open(), BUFFER);
    try {
      boolean gzip = beginning(in).startsWith(GZIP);
      if (gzip) {
        in = new BufferedInputStream(new Gzip(file, in), BUFFER);
      }
      String beginning = beginning(in);
      for (Map.Entry<String, String> kind : NOT_TEXT.entrySet()) {
        if (beginning.matches(kind.getKey() + ".*")) {
          throw file.question("is %s", kind.getValue()).refusal();
        }
      }
      long nuls =
          IntStream.range(0, beginning.length() / 2)
              .filter(i -> beginning.startsWith("00", 2 * i))
              .count();
      BOMInputStream marked =
          BOMInputStream.builder()
              .setInputStream(in)
              .setByteOrderMarks(
                  ByteOrderMark.UTF_8,
                  ByteOrderMark.UTF_16LE,
                  ByteOrderMark.UTF_16BE,
                  ByteOrderMark.UTF_32LE,
                  ByteOrderMark.UTF_32BE)
              .get();
      return new FileBytes(
          marked, charsetOf(file, marked.getBOMCharsetName()), gzip, marked.hasBOM(), nuls > 1);
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  private static String beginning(InputStream in) throws IOException {
    in.mark(BEGINNING);
    String hex = HexFormat.of().formatHex(in.readNBytes(BEGINNING));
    in.reset();
    return hex;
  }

  private static Charset charsetOf(SourceFile file, @Nullable String marked) {
    Charset declared = file.declared();
    if (marked == null) {
      return requireNonNullElse(declared, UTF_8);
    }
    // UTF-16 and UTF-32 without an order agree with a mark of either order.
    if (declared != null && !marked.startsWith(declared.name())) {
      throw file.question(
              "starts with the byte-order mark of %s, but its encoding is given as %s.",
              marked, declared)
          .answer("to go by the mark", Remedy.of("encoding", marked))
          .refusal();
    }
    return Charset.forName(marked);
  }
}
