package howdah.engine.wordcount;

import howdah.engine.value.Utf8;
import howdah.engine.value.Value;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Turns a token into the word that is counted, if any. */
public final class WordRules implements Serializable {
  private static final long serialVersionUID = 1;

  private final boolean lowercase;
  private final @Nullable String keptBesideLetters;
  private final Set<String> stopWords = new TreeSet<>();
  private final long minLength;

  /** With {@code keptBesideLetters} null, nothing is stripped. */
  public WordRules(
      boolean lowercase,
      @Nullable String keptBesideLetters,
      List<String> stopWords,
      long minLength) {
    this.lowercase = lowercase;
    this.keptBesideLetters = keptBesideLetters;
    this.minLength = minLength;
    for (String stopWord : stopWords) {
      this.stopWords.add(fold(stopWord));
    }
  }

  /** Cleans the token in place, and says whether it counts. One that came empty stays so. */
  boolean clean(Value token) {
    if (lowercase || keptBesideLetters != null || !stopWords.isEmpty()) {
      String written = token.text();
      String word = strip(fold(written));
      if ((word.isEmpty() && !written.isEmpty()) || stopWords.contains(word)) {
        return false;
      }
      token.setText(word);
    }
    return minLength == 0 || Utf8.length(token.bytes(), token.start(), token.end()) >= minLength;
  }

  private String fold(String token) {
    return lowercase ? token.toLowerCase(Locale.ROOT) : token;
  }

  private String strip(String token) {
    String kept = keptBesideLetters;
    if (kept == null) {
      return token;
    }
    StringBuilder word = new StringBuilder();
    token
        .codePoints()
        .filter(each -> Tokenizer.isLetter(each) || kept.indexOf(each) >= 0)
        .forEach(word::appendCodePoint);
    return word.toString();
  }
}
