package howdah.plan.sql;

import howdah.error.HowdahException;
import howdah.error.Messages;
import java.util.List;

/** The tokens of a clause, and how far the parser has come. */
final class Tokens {
  private final Clause clause;
  private final List<Token> tokens;
  private int position;

  Tokens(Clause clause) {
    this.clause = clause;
    tokens = Token.allIn(clause);
  }

  Token peek() {
    return tokens.get(position);
  }

  Token take() {
    return tokens.get(position++);
  }

  /** Where the token last taken ends. */
  int end() {
    return tokens.get(position - 1).end();
  }

  /** Takes the next tokens if they are these keywords or symbols. */
  boolean accept(String... expected) {
    for (int i = 0; i < expected.length; i++) {
      if (!tokens.get(position + i).is(expected[i])) {
        return false;
      }
    }
    position += expected.length;
    return true;
  }

  void expect(String expected) {
    if (!accept(expected)) {
      throw expected(Messages.quote(expected));
    }
  }

  HowdahException expected(String what) {
    String found =
        peek().kind() == Token.Kind.END
            ? "the expression ends"
            : "there is " + Messages.quote(peek().text());
    return clause.refuse(peek().start(), what + " should come here, but " + found + ".");
  }
}
