package howdah.read.input;

import howdah.format.text.FileBytes;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a file's first bytes show it to be, once it is unpacked. */
public enum Signature {
  /** An xlsx workbook is a zip too. */
  ZIP("504b(0304|0506).*"),
  PARQUET("5041523115.*"),
  /** Text may start with "ORC" too, but then no control character follows. */
  ORC("4f5243(..)*(0[02-8bce]|1.).*"),
  TEXT(".*");

  private static final String PACKED =
      "packed in a way other than gzip, bzip2, zstd or zip. Unpack it, or pack it in one of those.";

  /** Old Office; xz, LZ4, LZO, 7-Zip; PDF, PNG, JPEG, SQLite, Avro, Hadoop's sequence files. */
  private static final Map<Pattern, String> UNREAD =
      Map.of(
          Pattern.compile("d0cf11e0.*"),
          "an old workbook, or one with a password. Save it as xlsx without one, or as CSV.",
          Pattern.compile("(fd377a585a|04224d18|894c5a4f|377abcaf).*"),
          PACKED,
          Pattern.compile(
              "(255044462d|89504e47|ffd8ff|53514c69746520666f726d6174203300|4f626a01|53455106).*"),
          "a binary file, not text. Export its data as CSV or Parquet.");

  @SuppressWarnings("ImmutableEnumChecker") // Error Prone does not know that a Pattern is.
  private final Pattern beginning;

  Signature(String beginning) {
    this.beginning = Pattern.compile(beginning);
  }

  /** {@code firstBytes} is in hexadecimal. */
  public boolean matches(String firstBytes) {
    return beginning.matcher(firstBytes).matches();
  }

  /** Refuses kinds that Howdah does not read. Hadoop's codecs are known only by their suffix. */
  public static Signature of(SourceFile file, FileBytes bytes) {
    UNREAD.forEach(
        (pattern, what) -> {
          if (pattern.matcher(bytes.beginning).matches()) {
            throw file.question("is %s", what).refusal();
          }
        });
    Signature found =
        Stream.of(values()).filter(each -> each.matches(bytes.beginning)).findFirst().orElseThrow();
    if (found == TEXT && file.name().matches("(?is).*\\.(snappy|lz4|deflate|lzo)")) {
      throw file.question("is %s", PACKED).refusal();
    }
    return found;
  }
}
