package howdah.engine.expression;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Knows the RE2 expressions that mean the same to the JDK's matcher. */
final class JdkPatterns {

  private static final String ESCAPE = "\\\\[dDwW\\p{Punct}]";
  private static final String IN_CLASS =
      "(?:[a-zA-Z0-9](?:-[a-zA-Z0-9])?+|[ !-%'-,./:-@_`{-~]|" + ESCAPE + ")";
  private static final String CHARACTER =
      "(?:[ !-#%-',-/0-9:->@A-Z_`a-z~]|" + ESCAPE + "|\\[\\^?+" + IN_CLASS + "++-?+\\])";

  /**
   * Single characters that may repeat, plain groups that may not, and anchors. That leaves out all
   * on which the two differ, such as flags, {@code \s}, {@code \b} and groups that repeat.
   */
  private static final Pattern COMMON =
      Pattern.compile(
          "(?:"
              + CHARACTER
              + "(?:(?:[*+?]|\\{[1-9]\\d?+(?:,(?:[1-9]\\d?+)?+)?+\\})\\??+)?+|\\((?:\\?:)?+|[)|^])*+\\$?+");

  private static final int LONGEST_PATTERN = 200;

  private JdkPatterns() {}

  /** Null unless the pattern, which RE2 takes, means the same to the JDK. */
  static @Nullable Pattern sameAs(String pattern) {
    // Empty branches can make the matcher work without reading, so their number is bounded too.
    if (pattern.length() > LONGEST_PATTERN
        || pattern.chars().filter(next -> next == '|').count() > 8
        || !COMMON.matcher(pattern).matches()) {
      return null;
    }
    boolean endsInAnchor = pattern.matches("(?:[^\\\\]|\\\\.)*\\$");
    // The JDK's $ also matches before a last line break.
    return Pattern.compile(
        endsInAnchor ? pattern.substring(0, pattern.length() - 1) + "\\z" : pattern,
        Pattern.UNIX_LINES);
  }
}
