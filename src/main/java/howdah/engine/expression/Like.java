package howdah.engine.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.engine.value.ByteLanes;
import howdah.engine.value.Utf8;
import java.util.stream.IntStream;

/**
 * SQL's {@code like} on UTF-8. It backtracks only to the latest {@code %}, so the time is at most
 * the pattern's length times the text's.
 */
final class Like {
  private static final int ANY_RUN = 256;
  private static final int ANY_CHARACTER = 257;

  /** Literal bytes and the two wildcards. */
  private final int[] steps;

  private final ByteLanes lanes = new ByteLanes();

  /** The escape is one character, or empty for none. To ignore case, {@link #fold} the text. */
  Like(String pattern, String escape, boolean ignoringCase) {
    IntStream.Builder builder = IntStream.builder();
    boolean escaped = false;
    for (int codePoint : pattern.codePoints().toArray()) {
      String character = new String(Character.toChars(codePoint));
      if (!escaped && character.equals(escape)) {
        escaped = true;
      } else if (!escaped && (codePoint == '%' || codePoint == '_')) {
        builder.add(codePoint == '%' ? ANY_RUN : ANY_CHARACTER);
      } else {
        escaped = false;
        for (byte literal : (ignoringCase ? fold(character) : character).getBytes(UTF_8)) {
          builder.add(literal);
        }
      }
    }
    steps = builder.build().toArray();
  }

  /** Folds the case of each code point separately, so that their number stays the same. */
  static String fold(String text) {
    int[] folded =
        text.codePoints().map(Character::toUpperCase).map(Character::toLowerCase).toArray();
    return new String(folded, 0, folded.length);
  }

  boolean matches(byte[] text, int start, int end) {
    int step = 0;
    int afterRun = -1;
    int runEnd = start;
    for (int at = start; at < end; ) {
      if (step < steps.length && steps[step] == ANY_RUN) {
        afterRun = ++step;
        if (step == steps.length) {
          return true;
        }
        at = nextStart(text, at, end, step);
        runEnd = at;
      } else if (step < steps.length && (steps[step] == ANY_CHARACTER || steps[step] == text[at])) {
        at += steps[step++] == ANY_CHARACTER ? Utf8.width(text[at]) : 1;
      } else if (afterRun >= 0) {
        step = afterRun;
        runEnd = nextStart(text, runEnd + Utf8.width(text[runEnd]), end, step);
        at = runEnd;
      } else {
        return false;
      }
    }
    while (step < steps.length && steps[step] == ANY_RUN) {
      step++;
    }
    return step == steps.length;
  }

  /** The first offset from {@code from} on at which the step could match, or else the end. */
  private int nextStart(byte[] text, int from, int end, int step) {
    if (steps[step] >= ANY_RUN) {
      return from;
    }
    for (int at = from; at < end; at += Long.BYTES) {
      long marks = ByteLanes.holding(lanes.at(text, at), (char) (steps[step] & 0xFF));
      if (marks != 0) {
        return Math.min(end, at + ByteLanes.first(marks));
      }
    }
    return end;
  }
}
