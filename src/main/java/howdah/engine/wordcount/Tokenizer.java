package howdah.engine.wordcount;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import howdah.engine.expression.Search;
import howdah.engine.value.ByteLanes;
import howdah.engine.value.Utf8;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Finds the tokens in UTF-8 text and counts them where they lie, with no object for each. */
public abstract class Tokenizer implements Serializable {
  private static final long serialVersionUID = 1;

  abstract void split(byte[] text, int start, int end, ByteLanes lanes, TokenCounts tokens)
      throws IOException;

  /** One for a thread to use, which is this one if it keeps nothing between texts. */
  Tokenizer forAThread() {
    return this;
  }

  /** Splits at runs of Unicode white space; empty tokens are those of {@code split("\\s+")}. */
  public static Tokenizer whitespace(boolean keepEmpty) {
    return new Whitespace(keepEmpty);
  }

  /** Splits at each U+0020; empty tokens are those of {@code split(" ")}. */
  public static Tokenizer space(boolean keepEmpty) {
    return new Space(keepEmpty);
  }

  public static Tokenizer letters() {
    return new Letters();
  }

  public static Tokenizer matchesOf(String pattern) {
    return new Matches(pattern);
  }

  /** A letter or a combining mark. */
  static boolean isLetter(int codePoint) {
    int type = Character.getType(codePoint);
    return Character.isLetter(codePoint)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK
        || type == Character.ENCLOSING_MARK;
  }

  private static final class Whitespace extends Tokenizer {
    private static final long serialVersionUID = 1;
    private final boolean keepEmpty;

    Whitespace(boolean keepEmpty) {
      this.keepEmpty = keepEmpty;
    }

    @Override
    void split(byte[] text, int start, int end, ByteLanes lanes, TokenCounts tokens)
        throws IOException {
      int first = -1;
      for (int at = start; at < end; ) {
        int token = at;
        // Most tokens are short, ASCII and before a space, and are found with no loop over bytes.
        long near = lanes.at(text, at);
        long far = lanes.at(text, at + Long.BYTES);
        at = Math.min(end, at + visibleAscii(near, far));
        if (at > token && (at == end || text[at] == ' ')) {
          tokens.addShort(near, far, at - token);
        } else {
          while (at < end && !isWhitespace(Utf8.codePointAt(text, at))) {
            at += Utf8.width(text[at]);
          }
          if (at > token) {
            tokens.add(text, token, at);
          }
        }
        first = first < 0 && at > token ? token : first;
        at += at < end && text[at] < 0 ? Utf8.width(text[at]) : 1;
      }
      if (keepEmpty && (start == end || first > start)) {
        tokens.add(text, start, start);
      }
    }

    /** How many of the sixteen bytes are visible ASCII before the first that is not. */
    private static int visibleAscii(long near, long far) {
      int count = ByteLanes.first(ByteLanes.notVisibleAscii(near));
      return count + count / Long.BYTES * ByteLanes.first(ByteLanes.notVisibleAscii(far));
    }

    /** Unicode's White_Space property, which no one method of {@link Character} gives. */
    private static boolean isWhitespace(int codePoint) {
      return (codePoint >= '\t' && codePoint <= '\r')
          || codePoint == 0x85
          || Character.isSpaceChar(codePoint);
    }
  }

  private static final class Space extends Tokenizer {
    private static final long serialVersionUID = 1;
    private final boolean keepEmpty;

    Space(boolean keepEmpty) {
      this.keepEmpty = keepEmpty;
    }

    @Override
    void split(byte[] text, int start, int end, ByteLanes lanes, TokenCounts tokens)
        throws IOException {
      int last = end;
      while (last > start && text[last - 1] == ' ') {
        last--;
      }
      if (last == start && end > start) {
        return;
      }
      for (int token = start, at = start; at <= last; at++) {
        if (at == last || text[at] == ' ') {
          if (at > token || keepEmpty) {
            tokens.add(text, token, at);
          }
          token = at + 1;
        }
      }
    }
  }

  private static final class Letters extends Tokenizer {
    private static final long serialVersionUID = 1;

    @Override
    void split(byte[] text, int start, int end, ByteLanes lanes, TokenCounts tokens)
        throws IOException {
      for (int token = start, at = start; at <= end; ) {
        int next = at + (at < end ? Utf8.width(text[at]) : 1);
        if (at == end || !isLetter(Utf8.codePointAt(text, at))) {
          if (at > token) {
            tokens.add(text, token, at);
          }
          token = next;
        }
        at = next;
      }
    }
  }

  private static final class Matches extends Tokenizer {
    private static final long serialVersionUID = 1;
    private final String pattern;
    private transient @Nullable Search search;

    Matches(String pattern) {
      this.pattern = pattern;
    }

    @Override
    Tokenizer forAThread() {
      return new Matches(pattern);
    }

    @Override
    void split(byte[] text, int start, int end, ByteLanes lanes, TokenCounts tokens)
        throws IOException {
      search = search == null ? new Search(pattern) : search;
      for (Search match = search.in(new String(text, start, end - start, UTF_8)); match.next(); ) {
        if (match.end() > match.start()) {
          byte[] token = requireNonNull(match.group(0)).getBytes(UTF_8);
          tokens.add(token, 0, token.length);
        }
      }
    }
  }
}
