package howdah.catalog.sql;

import howdah.mapreduce.expression.Operator;
import howdah.settings.Settings;
import howdah.web.HowdahException;
import howdah.web.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Recursive descent with SQL's precedence, in one pass with no backtracking. A word is a keyword
 * only where a keyword can stand, so a column may be called {@code end} or {@code day}.
 */
final class Parser {
  /** A level of brackets holds a few of operators. Tasks recurse through them all. */
  private static final int DEPTH_PER_LEVEL = 5;

  private static final Map<String, Operator> COMPARISONS =
      Map.of(
          "=",
          Operator.EQUAL,
          "<>",
          Operator.NOT_EQUAL,
          "!=",
          Operator.NOT_EQUAL,
          "<",
          Operator.LESS,
          "<=",
          Operator.LESS_OR_EQUAL,
          ">",
          Operator.GREATER,
          ">=",
          Operator.GREATER_OR_EQUAL);

  private final Clause clause;
  private final int nestingLimit;
  private final List<Token> tokens;
  private int position;
  private int nesting;

  Parser(Clause clause, Settings.Limits limits) {
    if (clause.text().length() > limits.expressionLength()) {
      throw HowdahException.overLimit(
          clause.path(),
          "the expression is over the limit of " + limits.expressionLength() + " characters.");
    }
    this.clause = clause;
    nestingLimit = limits.nesting();
    tokens = Token.allIn(clause);
  }

  Node expression() {
    return chain(Operator.OR, "or", () -> chain(Operator.AND, "and", this::negation));
  }

  /** The name after {@code as}, if that comes next. */
  Optional<String> alias() {
    if (!accept("as")) {
      return Optional.empty();
    }
    if ((peek().kind() != Token.Kind.WORD && peek().kind() != Token.Kind.QUOTED_NAME)
        || peek().text().isBlank()) {
      throw expected("a name, in \"double quotes\" if it is odd,");
    }
    return Optional.of(take().text().strip());
  }

  void end() {
    if (peek().is(",")) {
      throw clause.refuse(
          peek().start(),
          "a comma cannot stand here. Give each expression as its own item of the list.");
    }
    if (peek().kind() != Token.Kind.END) {
      throw clause.refuse(
          peek().start(),
          Words.quote(peek().text())
              + " cannot stand here. A column name with spaces goes in \"double quotes\" inside an expression.");
    }
  }

  private Node chain(Operator operator, String word, Supplier<Node> operand) {
    List<Node> operands = new ArrayList<>(List.of(operand.get()));
    while (accept(word)) {
      operands.add(operand.get());
    }
    return operands.size() == 1 ? operands.get(0) : operation(operator, operands);
  }

  private Node negation() {
    int start = peek().start();
    return accept("not")
        ? node(Node.Kind.OPERATION, Operator.NOT.name(), List.of(nested(this::negation)), start)
        : predicate();
  }

  private Node predicate() {
    Node subject = sum();
    Operator comparison =
        peek().kind() == Token.Kind.SYMBOL ? COMPARISONS.get(peek().text()) : null;
    if (comparison != null) {
      take();
      return operation(comparison, List.of(subject, sum()));
    }
    boolean is = accept("is");
    boolean negated = accept("not");
    List<Node> operands = new ArrayList<>(List.of(subject));
    Operator operator;
    if (is) {
      expect("null");
      operator = Operator.IS_NULL;
    } else if (accept("in")) {
      expect("(");
      operands.addAll(nested(this::list));
      operator = Operator.IN;
    } else if (accept("between")) {
      operands.add(sum());
      expect("and");
      operands.add(sum());
      operator = Operator.BETWEEN;
    } else if (accept("like")) {
      operands.add(sum());
      if (accept("escape")) {
        operands.add(sum());
      }
      operator = Operator.LIKE;
    } else if (negated) {
      throw expected("in, between or like");
    } else {
      return subject;
    }
    Node test = operation(operator, operands);
    return negated ? operation(Operator.NOT, List.of(test)) : test;
  }

  private Node sum() {
    List<Node> terms = new ArrayList<>(List.of(product()));
    while (peek().is("+") || peek().is("-")) {
      terms.add(take().is("+") ? product() : operation(Operator.NEGATE, List.of(product())));
    }
    return terms.size() == 1 ? terms.get(0) : operation(Operator.ADD, terms);
  }

  private Node product() {
    Node product = signed();
    while (peek().is("*") || peek().is("/")) {
      String symbol = peek().text();
      List<Node> factors = new ArrayList<>(List.of(product));
      while (accept(symbol)) {
        factors.add(signed());
      }
      product = operation(symbol.equals("*") ? Operator.MULTIPLY : Operator.DIVIDE, factors);
    }
    return product;
  }

  private Node signed() {
    if (!peek().is("-") && !peek().is("+")) {
      return primary();
    }
    Token sign = take();
    return node(
        Node.Kind.OPERATION,
        (sign.is("-") ? Operator.NEGATE : Operator.ADD).name(),
        List.of(nested(this::signed)),
        sign.start());
  }

  private Node primary() {
    if (accept("(")) {
      Node inside = nested(this::expression);
      expect(")");
      return inside;
    }
    if (peek().kind() == Token.Kind.SYMBOL || peek().kind() == Token.Kind.END) {
      throw expected("a column or a value");
    }
    Token token = take();
    if (token.is("case")) {
      return nested(() -> choice(token));
    } else if (token.is("date") && peek().kind() == Token.Kind.STRING) {
      return node(Node.Kind.DATE, take().text(), List.of(), token.start());
    } else if (token.kind() == Token.Kind.WORD && accept("(")) {
      return nested(() -> call(token));
    }
    Node.Kind kind =
        switch (token.kind()) {
          case NUMBER -> Node.Kind.NUMBER;
          case STRING -> Node.Kind.STRING;
          default -> token.is("null") ? Node.Kind.NULL : Node.Kind.NAME;
        };
    return Node.leaf(kind, token.text(), token.start(), token.end());
  }

  private Node call(Token name) {
    boolean distinct = accept("distinct");
    List<Node> arguments;
    if (peek().is("*")) {
      arguments = List.of(Node.leaf(Node.Kind.STAR, "*", peek().start(), take().end()));
      expect(")");
    } else {
      arguments = accept(")") ? List.of() : list();
    }
    return node(
        distinct ? Node.Kind.DISTINCT_CALL : Node.Kind.CALL,
        Words.lower(name.text()),
        arguments,
        name.start());
  }

  /** Up to and including the closing bracket. */
  private List<Node> list() {
    List<Node> items = new ArrayList<>();
    do {
      items.add(expression());
    } while (accept(","));
    expect(")");
    return items;
  }

  private Node choice(Token start) {
    List<Node> parts = new ArrayList<>(peek().is("when") ? List.of() : List.of(expression()));
    Operator operator = parts.isEmpty() ? Operator.CASE : Operator.CASE_OF;
    do {
      expect("when");
      parts.add(expression());
      expect("then");
      parts.add(expression());
    } while (peek().is("when"));
    parts.add(
        accept("else")
            ? expression()
            : Node.leaf(Node.Kind.NULL, "", peek().start(), peek().start()));
    expect("end");
    return node(Node.Kind.OPERATION, operator.name(), parts, start.start());
  }

  private <T> T nested(Supplier<T> inside) {
    if (++nesting > nestingLimit) {
      throw tooDeep();
    }
    T parsed = inside.get();
    nesting--;
    return parsed;
  }

  private Node operation(Operator operator, List<Node> operands) {
    return node(Node.Kind.OPERATION, operator.name(), operands, operands.get(0).start());
  }

  /** A node that ends with the token last taken. */
  private Node node(Node.Kind kind, String text, List<Node> children, int start) {
    int depth = 1 + children.stream().mapToInt(Node::depth).max().orElse(0);
    if (depth > DEPTH_PER_LEVEL * (nestingLimit + 1)) {
      throw tooDeep();
    }
    return new Node(kind, text, children, start, tokens.get(position - 1).end(), depth);
  }

  private HowdahException tooDeep() {
    return HowdahException.overLimit(
        clause.path(),
        "the expression is over the limit of " + nestingLimit + " levels of nesting.");
  }

  private Token peek() {
    return tokens.get(position);
  }

  private Token take() {
    return tokens.get(position++);
  }

  private boolean accept(String expected) {
    boolean found = peek().is(expected);
    position += found ? 1 : 0;
    return found;
  }

  private void expect(String expected) {
    if (!accept(expected)) {
      throw expected(Words.quote(expected));
    }
  }

  private HowdahException expected(String what) {
    String found =
        peek().kind() == Token.Kind.END
            ? "the expression ends"
            : "there is " + Words.quote(peek().text());
    return clause.refuse(peek().start(), what + " should come here, but " + found + ".");
  }
}
