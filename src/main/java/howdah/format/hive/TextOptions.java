package howdah.format.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** The properties of a table or a partition by which Hive's {@code LazySimpleSerDe} reads it. */
public final class TextOptions {
  /** The properties that are heeded. Hive 2 misspells the separator of collections. */
  public static final Pattern NAMES =
      Pattern.compile(
          "(field|collection|colelction|mapkey|escape)\\.delim|serialization\\.(format|null\\.format|last\\.column\\.takes\\.rest)|skip\\.(header|footer)\\.line\\.count");

  static final int NO_ESCAPE = Integer.MIN_VALUE;

  /** For each level of nesting. The line's fields are level 0. */
  final byte[] separators = {
    1, 2, 3, 4, 5, 6, 7, 8, 11, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 28, 29
  };

  final int escape;
  final byte[] nullText;
  final boolean lastColumnTakesRest;
  final int headerLines;
  final int footerLines;

  public TextOptions(Map<String, String> given) {
    separators[0] =
        byteOf(given.getOrDefault("field.delim", given.get("serialization.format")), separators[0]);
    separators[1] =
        byteOf(
            given.getOrDefault("collection.delim", given.get("colelction.delim")), separators[1]);
    separators[2] = byteOf(given.get("mapkey.delim"), separators[2]);
    escape =
        given.containsKey("escape.delim")
            ? byteOf(given.get("escape.delim"), (byte) '\\')
            : NO_ESCAPE;
    nullText = given.getOrDefault("serialization.null.format", "\\N").getBytes(UTF_8);
    lastColumnTakesRest = Boolean.parseBoolean(given.get("serialization.last.column.takes.rest"));
    headerLines = Math.max(0, NumberUtils.toInt(given.get("skip.header.line.count")));
    footerLines = Math.max(0, NumberUtils.toInt(given.get("skip.footer.line.count")));
  }

  /** Hive takes a number for the byte that has it, and any other text for its first character. */
  private static byte byteOf(@Nullable String text, byte usual) {
    return text == null || text.isEmpty() ? usual : NumberUtils.toByte(text, (byte) text.charAt(0));
  }
}
