package howdah.engine.expression;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds one match of an RE2 expression after another. For one thread.
 *
 * <p>The JDK's matcher is several times as fast on ordinary text, but can take exponential time. So
 * it gets a few readings of the text, and RE2 goes on from there. Each of RE2's searches is linear,
 * but may read to the text's end before it settles for a short match, as that of {@code a*b|a}
 * does. So its readings have a limit too.
 */
public final class Search implements AutoCloseable {
  private static final int READINGS_BY_THE_JDK = 16;
  private static final int MOST_READINGS = 64;
  private static final int ALLOWANCE = 1 << 20;

  private final Metered metered = new Metered();
  private String text = "";
  private final String pattern;
  private final Matcher linear;

  /** Whether the pattern has a class of letters, which to the JDK are those of ASCII. */
  private final boolean hasLetters;

  private final java.util.regex.@Nullable Matcher backtracking;

  /** Null once it has had its readings of this text. */
  private java.util.regex.@Nullable Matcher quick;

  private long readsLeft;
  private int from;

  public Search(String pattern) {
    this.pattern = pattern;
    String wide = Letters.ofAllScripts(pattern);
    hasLetters = !wide.equals(pattern);
    linear = Pattern.compile(wide).matcher(metered);
    java.util.regex.Pattern same = JdkPatterns.sameAs(pattern);
    backtracking = same == null ? null : same.matcher(metered);
  }

  /** Starts on another text. */
  public Search in(String subject) {
    text = subject;
    from = 0;
    // Some JDKs start a match between the halves of a character beyond 16 bits.
    if (backtracking != null
        && (hasLetters
            ? StringUtils.isAsciiPrintable(text)
            : text.codePointCount(0, text.length()) == text.length())) {
      quick = backtracking;
      readsLeft = READINGS_BY_THE_JDK * (text.length() + 4L);
    } else {
      goOnWithRe2();
    }
    return this;
  }

  private void goOnWithRe2() {
    quick = null;
    readsLeft = ALLOWANCE + (long) MOST_READINGS * text.length();
  }

  /** Moves to the next match, if there is one. An empty match is followed by the next character. */
  public boolean next() {
    if (from > text.length() || !find()) {
      return false;
    }
    int end = end();
    from = end > start() ? end : end < text.length() ? text.offsetByCodePoints(end, 1) : end + 1;
    return true;
  }

  private boolean find() {
    try {
      return quick != null ? quick.find(from) : findWithRe2();
    } catch (GaveUpException e) {
      goOnWithRe2();
      return findWithRe2();
    }
  }

  /** One search alone is linear, and needs no meter. */
  private boolean findWithRe2() {
    return linear.reset(from == 0 ? text : metered).find(from);
  }

  public int start() {
    return quick != null ? quick.start() : linear.start();
  }

  public int end() {
    return quick != null ? quick.end() : linear.end();
  }

  int groups() {
    return linear.groupCount();
  }

  /** Null if the group took no part in the match, or the pattern has no such group. */
  public @Nullable String group(int number) {
    return number > linear.groupCount()
        ? null
        : quick != null ? quick.group(number) : linear.group(number);
  }

  /** Lets go of the text, which may be long. */
  @Override
  public void close() {
    text = "";
    linear.reset(text);
  }

  private static final class GaveUpException extends RuntimeException {
    private static final long serialVersionUID = 1;

    GaveUpException() {
      super(null, null, false, false);
    }
  }

  private RuntimeException outOfReadings() {
    return quick != null
        ? new GaveUpException()
        : new InvalidValueException(
            text,
            "is read over the limit of "
                + MOST_READINGS
                + " times in the search for every match of '"
                + pattern
                + "'. Change the pattern so that it does not look far past a match, as a*b|a does.");
  }

  /** The text, as the matchers see it. */
  private final class Metered implements CharSequence {
    @Override
    public char charAt(int index) {
      if (--readsLeft < 0) {
        throw outOfReadings();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
