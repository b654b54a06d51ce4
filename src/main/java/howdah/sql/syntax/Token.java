package howdah.sql.syntax;

import howdah.engine.value.Decimal;
import howdah.error.HowdahException;
import howdah.error.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A word, literal or symbol. The text of a quoted one is its content. */
public record Token(Kind kind, String text, int start, int end) {
  public enum Kind {
    WORD,
    QUOTED_NAME,
    STRING,
    NUMBER,
    /** A name after a colon, which stands for one of the request's values. */
    VALUE,
    SYMBOL,
    END
  }

  private static final String LETTER = "\\p{L}\\p{M}_";
  private static final String WORD = "[" + LETTER + "\\p{N}]++";
  private static final Pattern NEXT =
      Pattern.compile(
          "(?<number>%s(?![%s]))|(?<word>%s)|:(?<value>%<s)"
                  .formatted(Decimal.UNSIGNED, LETTER, WORD)
              + "|<=|>=|<>|!=|::|\\|\\||->>?|!?~\\*?|[-+*/%=<>(),.;^\\[\\]?$]");

  /** Whether this token is the keyword, in any case, or the symbol {@code expected}. */
  public boolean is(String expected) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(expected);
  }

  boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  static List<Token> allIn(Clause clause) {
    String text = clause.text();
    Matcher next = NEXT.matcher(text);
    List<Token> tokens = new ArrayList<>();
    for (int at = skipBlanks(clause, 0); at < text.length(); ) {
      char first = text.charAt(at);
      if (first == '\'' || first == '"' || first == '`') {
        tokens.add(quoted(clause, at));
      } else if (next.region(at, text.length()).lookingAt()) {
        tokens.add(matched(next));
      } else {
        throw notInLanguage(clause, at, Messages.quote(Character.toString(text.codePointAt(at))));
      }
      at = skipBlanks(clause, tokens.get(tokens.size() - 1).end);
    }
    int end = tokens.isEmpty() ? 0 : tokens.get(tokens.size() - 1).end;
    tokens.add(new Token(Kind.END, "", end, end));
    return tokens;
  }

  private static Token matched(Matcher match) {
    if (match.group("value") != null) {
      return new Token(Kind.VALUE, match.group("value"), match.start(), match.end());
    }
    Kind kind =
        match.group("number") != null
            ? Kind.NUMBER
            : match.group("word") != null ? Kind.WORD : Kind.SYMBOL;
    return new Token(kind, match.group(), match.start(), match.end());
  }

  /** Only a statement may have comments. In an expression, {@code a --1} would lose its end. */
  private static int skipBlanks(Clause clause, int start) {
    String text = clause.text();
    int at = start;
    while (at < text.length()) {
      if (text.startsWith("--", at) || text.startsWith("/*", at)) {
        if (!clause.isStatement()) {
          throw notInLanguage(clause, at, "a comment");
        }
        at = text.startsWith("--", at) ? endOfLine(text, at) : endOfComment(clause, at);
      } else if (Character.isWhitespace(text.charAt(at))
          || Character.isSpaceChar(text.charAt(at))) {
        at++;
      } else {
        break;
      }
    }
    return at;
  }

  private static int endOfLine(String text, int start) {
    int at = start;
    while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
      at++;
    }
    return at;
  }

  /** As in PostgreSQL, block comments may be nested. */
  private static int endOfComment(Clause clause, int start) {
    String text = clause.text();
    for (int at = start, open = 0; at < text.length(); ) {
      int change = text.startsWith("/*", at) ? 1 : text.startsWith("*/", at) ? -1 : 0;
      open += change;
      at += change == 0 ? 1 : 2;
      if (open == 0) {
        return at;
      }
    }
    throw clause.refuse(start, "this comment never closes.");
  }

  private static HowdahException notInLanguage(Clause clause, int position, String found) {
    return clause.refuse(
        position,
        found
            + " is not part of the language. Put text in 'single quotes', and an odd column name in \"double quotes\".");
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
