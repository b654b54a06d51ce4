package howdah.dataset;

import howdah.read.input.FileFormat;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * A file as it was uploaded, or one of the first that were found by path.
 *
 * @param sha256 null unless it was uploaded
 * @param encoding the declared encoding, if any
 * @param tabular whether its name or content type says CSV
 * @param offset where it starts in {@code original-0}, in which an upload's files lie end to end.
 *     Null for a found file, and in storage format 1, where each has an HDFS file of its own.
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
