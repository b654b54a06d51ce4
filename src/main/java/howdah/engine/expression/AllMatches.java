package howdah.engine.expression;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds one match of an RE2 expression after another. Each search is linear, but may read to the
 * text's end before it settles for a short match, as that of {@code a*b|a} does. So the searches
 * together may read the text only so many times.
 */
public final class AllMatches {
  private static final int MOST_READINGS = 64;
  private static final int ALLOWANCE = 1 << 20;

  private final String text;
  private final Matcher match;
  private long readsLeft;
  private int from;

  public AllMatches(Pattern pattern, String text) {
    this.text = text;
    readsLeft = ALLOWANCE + (long) MOST_READINGS * text.length();
    match = pattern.matcher(new Metered(pattern));
  }

  /** The next match, or null after the last. An empty match is followed by the next character. */
  public @Nullable Matcher next() {
    if (from > text.length() || !match.find(from)) {
      return null;
    }
    int end = match.end();
    from =
        end > match.start() ? end : end < text.length() ? text.offsetByCodePoints(end, 1) : end + 1;
    return match;
  }

  private final class Metered implements CharSequence {
    private final Pattern pattern;

    Metered(Pattern pattern) {
      this.pattern = pattern;
    }

    @Override
    public char charAt(int index) {
      if (--readsLeft < 0) {
        throw new InvalidValueException(
            text,
            "is read over the limit of "
                + MOST_READINGS
                + " times in the search for every match of '"
                + pattern
                + "'. Change the pattern so that it does not look far past a match, as a*b|a does.");
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
