package howdah.sql.binding;

import com.google.re2j.PatternSyntaxException;
import howdah.error.HowdahException;
import howdah.error.Messages;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks users' RE2 expressions. RE2/J matches in linear time, but puts no bound on compiling. */
public final class Patterns {
  private static final int LONGEST = 4000;
  private static final int MOST_STEPS = 10_000;

  /** A counted repeat, or else one thing that can be repeated, or a bracket. */
  private static final Pattern PIECE =
      Pattern.compile(
          "(?s)\\{(?:\\d++,)?(?<times>\\d{1,4}+),?+\\}|\\\\Q.*?(?:\\\\E|\\z)|\\\\[pPx]\\{[^}]*+\\}|\\\\.|\\[\\^?+\\]?+(?:\\[:\\^?\\w++:\\]|\\\\.|[^\\]])*+\\]|.");

  private static final Pattern IGNORES_CASE = Pattern.compile("\\(\\?[a-zA-Z]*i");
  private static final Pattern HEXADECIMAL = Pattern.compile("\\\\x\\{0*+(\\p{XDigit}{1,6})\\}");

  /** Old Cyrillic letters on which RE2/J's case folding loops for ever, alone or in a range. */
  private static final Pattern ENDLESS_FOLD =
      Pattern.compile("[\\u1C80-\\u1C88]|[\\x00-\\u1C88]-\\\\?[^\\x00-\\u1C7F]");

  private Patterns() {}

  public static void check(String path, String pattern) {
    if (pattern.length() > LONGEST || steps(pattern) > MOST_STEPS) {
      throw HowdahException.overLimit(
          path,
          "the pattern is over the limit of "
              + LONGEST
              + " characters, or of "
              + MOST_STEPS
              + " with its repeats written out.");
    }
    if (IGNORES_CASE.matcher(pattern).find()
        && pieces(pattern).anyMatch(Patterns::foldsEndlessly)) {
      throw HowdahException.invalid(
          path,
          "with (?i), a pattern cannot name U+1C80 to U+1C88, even within a range. Use a class such as \\p{L}, or match in lower case.");
    }
    try {
      com.google.re2j.Pattern.compile(pattern);
    } catch (PatternSyntaxException e) {
      throw HowdahException.invalid(
          path,
          Messages.quote(pattern)
              + " is not an RE2 expression: "
              + e.getDescription()
              + ". RE2 has no look-around or back-references.");
    }
  }

  private static Stream<String> pieces(String pattern) {
    // A class that never closes is parsed, and folded, before that is noticed.
    return PIECE.matcher(pattern + "]").results().map(MatchResult::group);
  }

  private static boolean foldsEndlessly(String piece) {
    String literal =
        HEXADECIMAL
            .matcher(piece)
            .replaceAll(
                code ->
                    Matcher.quoteReplacement(
                        Character.toString(Math.min(Integer.parseInt(code.group(1), 16), 0xFFFF))));
    return ENDLESS_FOLD.matcher(literal).find();
  }

  /** An upper bound on the compiled size, or just enough to show that it is too large. */
  private static long steps(String pattern) {
    Deque<Long> groupStarts = new ArrayDeque<>();
    long steps = 0;
    long repeatable = 0;
    for (Matcher piece = PIECE.matcher(pattern); piece.find() && steps <= MOST_STEPS; ) {
      if (piece.group("times") != null) {
        long times = Math.max(1, Long.parseLong(piece.group("times")));
        steps += repeatable * (times - 1);
        repeatable *= times;
      } else if (piece.group().equals("(")) {
        groupStarts.push(steps++);
      } else if (piece.group().equals(")") && !groupStarts.isEmpty()) {
        // After an empty group, such as (?i), a repeat applies to what came before.
        repeatable = Math.max(repeatable, ++steps - groupStarts.pop());
      } else {
        steps++;
        repeatable = piece.group().matches("[*+?imsU-]|\\\\Q(\\\\E)?") ? repeatable + 1 : 1;
      }
    }
    return steps;
  }
}
