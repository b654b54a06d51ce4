package howdah.engine.expression;

import java.util.Arrays;

/**
 * Makes a pattern's classes of letters match those of every script, as in PostgreSQL. RE2's own are
 * ASCII.
 */
final class Letters {
  private static final String WORD = "\\pL\\pM\\p{Nd}\\p{Pc}";

  /**
   * Every other category, since a class cannot be negated within another, and the emoji that are
   * newer than RE2's tables.
   */
  private static final String NOT_WORD =
      "\\p{Nl}\\p{No}\\p{Pd}\\p{Ps}\\p{Pe}\\p{Pi}\\p{Pf}\\p{Po}\\pS\\pZ\\pC\\x{2190}-\\x{2BFF}\\x{1F000}-\\x{1FAFF}";

  /** What stands within brackets, each followed by what takes its place. */
  private static final String[] IN_CLASS = {
    "\\w",
    WORD,
    "\\W",
    NOT_WORD,
    "[:word:]",
    WORD,
    "[:alpha:]",
    "\\pL\\pM",
    "[:alnum:]",
    "\\pL\\pM\\p{Nd}",
    "[:upper:]",
    "\\p{Lu}",
    "[:lower:]",
    "\\p{Ll}"
  };

  private Letters() {}

  /** The pattern must be one that RE2 takes. */
  static String ofAllScripts(String pattern) {
    StringBuilder wide = new StringBuilder();
    int classStart = -1;
    for (int at = 0; at < pattern.length(); ) {
      String piece = pieceAt(pattern, at, classStart >= 0);
      int known = Arrays.asList(IN_CLASS).indexOf(piece);
      if (known < 0) {
        wide.append(piece);
      } else {
        wide.append(
            classStart >= 0
                ? IN_CLASS[known + 1]
                : piece.equals("\\w") ? "[" + WORD + "]" : "[^" + WORD + "]");
      }
      // A bracket that comes first in a class does not close it.
      classStart =
          classStart < 0 && piece.startsWith("[")
              ? at + piece.length()
              : piece.equals("]") && at > classStart ? -1 : classStart;
      at += piece.length();
    }
    return wide.toString();
  }

  private static String pieceAt(String pattern, int at, boolean inClass) {
    int end =
        at + (pattern.startsWith("\\", at) || (!inClass && pattern.startsWith("[^", at)) ? 2 : 1);
    if (!inClass && pattern.startsWith("\\Q", at)) {
      end = pattern.indexOf("\\E", at) < 0 ? pattern.length() : pattern.indexOf("\\E", at) + 2;
    } else if (inClass && pattern.startsWith("[:", at) && pattern.indexOf(":]", at + 2) >= 0) {
      end = pattern.indexOf(":]", at + 2) + 2;
    }
    return pattern.substring(at, Math.min(end, pattern.length()));
  }
}
