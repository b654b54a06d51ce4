package howdah.plan.sql;

import howdah.error.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A word, literal or symbol. The text of a quoted one is its content. */
record Token(Kind kind, String text, int start, int end) {
  enum Kind {
    WORD,
    QUOTED_NAME,
    STRING,
    NUMBER,
    SYMBOL,
    END
  }

  private static final String LETTER = "\\p{L}\\p{M}_";
  private static final Pattern NEXT =
      Pattern.compile(
          "(?<number>(\\d++\\.?+\\d*+|\\.\\d++)([eE][-+]?\\d++)?+(?!["
              + LETTER
              + "]))|(?<word>["
              + LETTER
              + "\\p{N}]++)|<=|>=|<>|!=|\\|\\||(?!--|/\\*)[-+*/%=<>(),]");

  /** Whether this is that keyword, in any case, or that symbol. */
  boolean is(String expected) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(expected);
  }

  static List<Token> allIn(Clause clause) {
    String text = clause.text();
    Matcher next = NEXT.matcher(text);
    List<Token> tokens = new ArrayList<>();
    for (int at = 0; at < text.length(); ) {
      char first = text.charAt(at);
      if (Character.isWhitespace(first) || Character.isSpaceChar(first)) {
        at++;
        continue;
      }
      if (first == '\'' || first == '"' || first == '`') {
        tokens.add(quoted(clause, at));
      } else if (next.region(at, text.length()).lookingAt()) {
        Kind kind =
            next.group("number") != null
                ? Kind.NUMBER
                : next.group("word") != null ? Kind.WORD : Kind.SYMBOL;
        tokens.add(new Token(kind, next.group(), at, next.end()));
      } else {
        String found =
            first == '-' || first == '/'
                ? "a comment"
                : Messages.quote(Character.toString(text.codePointAt(at)));
        throw clause.refuse(
            at,
            found
                + " is not part of the language. Put text in 'single quotes', and an odd column name in \"double quotes\".");
      }
      at = tokens.get(tokens.size() - 1).end;
    }
    tokens.add(new Token(Kind.END, "", text.length(), text.length()));
    return tokens;
  }

  /** A quote inside is doubled. A backslash is an ordinary character. */
  private static Token quoted(Clause clause, int start) {
    String text = clause.text();
    String quote = text.substring(start, start + 1);
    int close = text.indexOf(quote, start + 1);
    while (close >= 0 && text.startsWith(quote, close + 1)) {
      close = text.indexOf(quote, close + 2);
    }
    if (close < 0) {
      throw clause.refuse(start, "this quote never closes. Inside quotes, write a quote twice.");
    }
    return new Token(
        quote.equals("'") ? Kind.STRING : Kind.QUOTED_NAME,
        text.substring(start + 1, close).replace(quote + quote, quote),
        start,
        close + 1);
  }
}
