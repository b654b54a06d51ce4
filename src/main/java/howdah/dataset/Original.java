package howdah.dataset;

import howdah.text.Text;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * An uploaded file, kept as it came.
 *
 * @param encoding as declared, if it was
 * @param tabular whether its name or content type says CSV
 */
record Original(
    String name, long bytes, String sha256, @Nullable String encoding, boolean tabular) {
  /** The name of a dataset's file in the folder of its originals. */
  static String fileName(int number) {
    return "original-" + number;
  }

  static boolean isTabularName(String name) {
    return Text.lower(name).matches("(?s).*\\.[ct]sv(\\.gz)?");
  }

  Original withEncoding(@Nullable Charset given) {
    return given == null ? this : new Original(name, bytes, sha256, given.name(), tabular);
  }
}
