package howdah.format.text;

import io.airlift.compress.zstd.ZstdInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** The ways in which a file may be packed, each known by its first bytes. */
public enum Compression {
  GZIP("1f8b.*"),
  BZIP2("425a683.(314159265359|177245385090).*"),
  ZSTD("28b52ffd.*");

  @SuppressWarnings("ImmutableEnumChecker") // Pattern is immutable.
  private final Pattern signature;

  Compression(String signature) {
    this.signature = Pattern.compile(signature);
  }

  /** The file name's extension, by which Hadoop chooses a codec. */
  public String suffix() {
    return this == GZIP ? ".gz" : this == BZIP2 ? ".bz2" : ".zst";
  }

  /** {@code beginning} is a file's first bytes in hexadecimal. Null means no compression. */
  public static @Nullable Compression of(String beginning) {
    return Stream.of(values())
        .filter(each -> each.signature.matcher(beginning).matches())
        .findFirst()
        .orElse(null);
  }

  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * Unpacks every member of the file, and refuses the file wherever it is damaged. A failure to
   * read {@code bytes} is thrown unchanged.
   */
  InputStream unpack(InputStream bytes, TextFault.Refuser refuser) {
    return new CheckedUnpacking(
        bytes,
        this::open,
        () -> refuser.refuse(new TextFault(TextFault.Kind.DAMAGED, 0, spelling())));
  }

  /** The JDK's own gzip stream would end quietly at a damaged member. */
  private InputStream open(InputStream packed) throws IOException {
    switch (this) {
      case GZIP:
        return GzipCompressorInputStream.builder()
            .setInputStream(packed)
            .setDecompressConcatenated(true)
            .get();
      case BZIP2:
        return new BZip2CompressorInputStream(packed, true);
      default:
        return new ZstdInputStream(packed);
    }
  }
}
