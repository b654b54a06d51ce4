package howdah.engine.spelling;

import org.jspecify.annotations.Nullable;

/** Reads text that was asked for as a boolean, in the spellings that PostgreSQL takes. */
public final class BooleanText {
  private static final Vocabulary WORDS = new Vocabulary("false|f|no|n|off|0", "true|t|yes|y|on|1");

  private BooleanText() {}

  /** Gives {@code true} or {@code false} as text, or null if the text is neither. */
  public static @Nullable String read(char[] text, int start, int end) {
    int meaning = WORDS.find(text, start, end);
    return meaning == Vocabulary.UNKNOWN ? null : meaning == 1 ? "true" : "false";
  }

  public static @Nullable String read(String text) {
    return read(text.toCharArray(), 0, text.length());
  }
}
