package howdah.engine.expression;

import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tries the JDK's matcher on patterns that mean the same to it as to RE2. It is many times as fast
 * on ordinary text, but can take exponential time. So it gets only a few readings of a text, and
 * RE2 answers if it has not by then.
 */
final class Backtracking {
  private static final int READINGS = 16;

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

  /** Thrown once the matcher has had its readings. */
  private static final class GaveUpException extends RuntimeException {
    private static final long serialVersionUID = 1;

    GaveUpException() {
      super(null, null, false, false);
    }
  }

  private final Matcher matcher;
  private final Metered text = new Metered();

  private Backtracking(Pattern pattern) {
    matcher = pattern.matcher(text);
  }

  /** Null unless the pattern, which RE2 takes, means the same to the JDK. */
  static @Nullable Backtracking of(String pattern) {
    // Empty branches can make the matcher work without reading, so their number is bounded too.
    if (pattern.length() > LONGEST_PATTERN
        || pattern.chars().filter(next -> next == '|').count() > 8
        || !COMMON.matcher(pattern).matches()) {
      return null;
    }
    boolean endsInAnchor = pattern.matches("(?:[^\\\\]|\\\\.)*\\$");
    // The JDK's $ also matches before a last line break.
    return new Backtracking(
        Pattern.compile(
            endsInAnchor ? pattern.substring(0, pattern.length() - 1) + "\\z" : pattern,
            Pattern.UNIX_LINES));
  }

  /**
   * Gives {@code use} the matcher, ready for a search of {@code subject}. Returns null if that
   * takes too long, or if the text has characters beyond 16 bits, inside which some JDKs start a
   * match.
   */
  <T> @Nullable T tryOn(String subject, Function<Matcher, T> use) {
    if (subject.codePointCount(0, subject.length()) != subject.length()) {
      return null;
    }
    text.characters = subject;
    text.readsLeft = (long) READINGS * (subject.length() + 4);
    try {
      return use.apply(matcher.reset());
    } catch (GaveUpException e) {
      return null;
    } finally {
      text.characters = "";
    }
  }

  private static final class Metered implements CharSequence {
    String characters = "";
    long readsLeft;

    @Override
    public char charAt(int index) {
      if (--readsLeft < 0) {
        throw new GaveUpException();
      }
      return characters.charAt(index);
    }

    @Override
    public int length() {
      return characters.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return characters.substring(start, end);
    }

    @Override
    public String toString() {
      return characters;
    }
  }
}
