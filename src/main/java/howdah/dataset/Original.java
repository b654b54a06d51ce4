package howdah.dataset;

import howdah.read.input.FileFormat;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * A file as it was uploaded, or one of the first that were found by path.
 *
 * @param sha256 null unless it was uploaded
 * @param encoding as declared, if it was
 * @param tabular whether its name or content type says CSV
 * @param offset where it starts in the first file of its storage, in which an upload's files lie
 *     end to end. In format 1 each has a file of its own, and this is null.
 */
record Original(
    String name,
    long bytes,
    @Nullable String sha256,
    @Nullable String encoding,
    boolean tabular,
    @Nullable Long offset) {

  static String fileName(int number) {
    return "original-" + number;
  }

  FileFormat namedFormat() {
    return tabular ? FileFormat.CSV : FileFormat.ofName(name);
  }

  Original withEncoding(@Nullable Charset given) {
    return given == null ? this : new Original(name, bytes, sha256, given.name(), tabular, offset);
  }
}
