package howdah.catalog.sql;

import com.google.re2j.PatternSyntaxException;
import howdah.web.HowdahException;
import howdah.web.Words;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks users' RE2 expressions before a task gets them. */
public final class Patterns {
  private static final int LONGEST = 4000;
  private static final long MOST_STEPS = 200_000;
  private static final Pattern REPEAT = Pattern.compile("\\{(?:\\d*+,)?+(\\d{1,4}+),?+\\}");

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
    try {
      com.google.re2j.Pattern.compile(pattern);
    } catch (PatternSyntaxException e) {
      throw HowdahException.invalid(
          path,
          Words.quote(pattern)
              + " is not an RE2 expression: "
              + e.getDescription()
              + ". RE2 has no look-around or back-references.");
    }
  }

  /**
   * An upper bound on the compiled size. RE2/J writes counted repeats out with no bound of its own,
   * so a repeat after a bracket is taken to repeat everything before it.
   */
  private static long steps(String pattern) {
    long steps = 0;
    int counted = 0;
    for (Matcher repeat = REPEAT.matcher(pattern);
        repeat.find() && steps <= MOST_STEPS;
        counted = repeat.end()) {
      steps += repeat.start() - counted;
      long times = Math.max(1, Long.parseLong(repeat.group(1)));
      boolean ofGroup =
          repeat.start() > 0 && ")}?*+E".indexOf(pattern.charAt(repeat.start() - 1)) >= 0;
      steps = ofGroup ? steps * times : steps + times;
    }
    return steps;
  }
}
