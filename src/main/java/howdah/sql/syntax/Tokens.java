package howdah.sql.syntax;

import howdah.engine.expression.Operator;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.settings.Settings;
import howdah.text.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** The tokens of a clause, how far the parsers have come, and how deep they are. */
final class Tokens {
  /** The operator depth allowed for each level of brackets. Tasks recurse through all of it. */
  private static final int DEPTH_PER_LEVEL = 5;

  /** Words that can follow an item or a table, and so are no name for it without {@code as}. */
  private static final Set<String> KEYWORDS =
      Set.of(
          StringUtils.split(
              "select from where group having window order limit offset fetch union intersect except join inner left"
                  + " right full cross natural outer on using as with when then else and or into for tablesample"
                  + " collate similar qualify minus isnull notnull overlaps asc desc"));

  final Clause clause;
  private final List<Token> tokens;
  private final int nestingLimit;
  private int position;
  private int nesting;
  private int deepest;

  Tokens(Clause clause, Settings.Limits limits) {
    if (clause.text().length() > limits.expressionLength()) {
      throw overLimit(clause, limits.expressionLength() + " characters");
    }
    this.clause = clause;
    tokens = Token.allIn(clause);
    nestingLimit = limits.nesting();
  }

  static boolean isKeyword(Token token) {
    return token.kind() == Token.Kind.WORD && KEYWORDS.contains(Text.lower(token.text()));
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int ahead) {
    return tokens.get(Math.min(position + ahead, tokens.size() - 1));
  }

  Token take() {
    return tokens.get(position++);
  }

  /** Where the token last taken ends. */
  int end() {
    return tokens.get(position - 1).end();
  }

  /** Whether the next tokens are these keywords or symbols. */
  boolean at(String... expected) {
    return IntStream.range(0, expected.length).allMatch(i -> peek(i).is(expected[i]));
  }

  /** Takes the next tokens if they are these keywords or symbols. */
  boolean accept(String... expected) {
    boolean found = at(expected);
    position += found ? expected.length : 0;
    return found;
  }

  void expect(String expected) {
    if (!accept(expected)) {
      throw expected(Messages.quote(expected));
    }
  }

  Token name() {
    if (!peek().isName() || peek().text().isBlank()) {
      throw expected("a name, in \"double quotes\" if it is odd,");
    }
    return take();
  }

  HowdahException expected(String what) {
    Unsupported.checkSyntax(clause, peek());
    String found =
        peek().kind() == Token.Kind.END
            ? "the " + nounOf(clause) + " ends"
            : "there is " + Messages.quote(peek().text());
    return clause.refuse(
        peek().start(), what + " should come here, but " + found + "." + keywordMeant());
  }

  /** Also tries the previous word, since a misspelt keyword is often accepted as a name. */
  private String keywordMeant() {
    return Stream.of(tokens.get(Math.max(0, position - 1)), peek())
        .filter(word -> clause.isStatement() && word.kind() == Token.Kind.WORD && !isKeyword(word))
        .flatMap(
            word ->
                KEYWORDS.stream()
                    .sorted()
                    .filter(keyword -> isSlipFor(Text.lower(word.text()), keyword))
                    .map(
                        keyword ->
                            " Did you mean "
                                + Messages.quote(keyword)
                                + " for "
                                + Messages.quote(word.text())
                                + "?"))
        .findFirst()
        .orElse("");
  }

  /** Whether one letter is wrong or the letters are reordered. Short words match too easily. */
  private static boolean isSlipFor(String word, String keyword) {
    return word.length() > 3
        && (new LevenshteinDistance(1).apply(word, keyword) == 1
            || Arrays.equals(word.chars().sorted().toArray(), keyword.chars().sorted().toArray()));
  }

  /** Refuses the syntax that starts with these words, if they come next. */
  void refuseIfAt(String advice, String... words) {
    if (at(words)) {
      throw clause.unsupported(peek().start(), Messages.quote(String.join(" ", words)), advice);
    }
  }

  <T> List<T> separatedBy(String separator, Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (accept(separator));
    return items;
  }

  <T> T inBrackets(Supplier<T> inside) {
    expect("(");
    T parsed = nested(inside);
    expect(")");
    return parsed;
  }

  <T> T nested(Supplier<T> inside) {
    if (++nesting > nestingLimit) {
      throw tooDeep();
    }
    T parsed = inside.get();
    nesting--;
    return parsed;
  }

  Node operation(Operator operator, List<Node> operands) {
    return node(Node.Kind.OPERATION, operator.name(), operands, operands.get(0).start());
  }

  /** A node that ends with the token last taken. */
  Node node(Node.Kind kind, String text, List<Node> children, int start) {
    return node(kind, text, children, start, () -> null);
  }

  /** A node whose detail {@code parse} reads next. Nodes in the detail count towards its depth. */
  Node node(
      Node.Kind kind,
      String text,
      List<Node> children,
      int start,
      Supplier<Node.@Nullable Detail> parse) {
    int deepestBefore = deepest;
    deepest = children.stream().mapToInt(Node::depth).max().orElse(0);
    Node.Detail detail = parse.get();
    int depth = deepest + 1;
    if (depth > DEPTH_PER_LEVEL * (nestingLimit + 1)) {
      throw tooDeep();
    }
    deepest = Math.max(deepestBefore, depth);
    return new Node(kind, text, children, detail, start, end(), depth);
  }

  private HowdahException tooDeep() {
    return overLimit(clause, nestingLimit + " levels of nesting");
  }

  static HowdahException overLimit(Clause clause, String limit) {
    return HowdahException.overLimit(
        clause.path(), "the " + nounOf(clause) + " is over the limit of " + limit + ".");
  }

  private static String nounOf(Clause clause) {
    return clause.isStatement() ? "statement" : "expression";
  }
}
