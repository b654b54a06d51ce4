package howdah.plan.sql;

import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.mapreduce.expression.Operator;
import howdah.mapreduce.row.Type;
import howdah.settings.Settings;
import howdah.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Recursive descent with SQL's precedence, in one pass with no backtracking. A word is a keyword
 * only where a keyword can stand, so a column may be called {@code end} or {@code day}. Syntax that
 * stands for a function, such as {@code like} and {@code extract}, becomes a call of it.
 */
final class Parser {
  /** A level of brackets holds a few of operators. Tasks recurse through them all. */
  private static final int DEPTH_PER_LEVEL = 5;

  private static final Map<String, Operator> COMPARISONS =
      Map.of(
          "=", Operator.EQUAL,
          "<>", Operator.NOT_EQUAL,
          "!=", Operator.NOT_EQUAL,
          "<", Operator.LESS,
          "<=", Operator.LESS_OR_EQUAL,
          ">", Operator.GREATER,
          ">=", Operator.GREATER_OR_EQUAL);
  private static final Map<String, Operator> FACTORS =
      Map.of("*", Operator.MULTIPLY, "/", Operator.DIVIDE, "%", Operator.REMAINDER);

  private final Clause clause;
  private final int nestingLimit;
  private final Predicate<String> isColumn;
  private final Tokens tokens;
  private int nesting;

  /** A column that is called true or false wins over the value. */
  Parser(Clause clause, Settings.Limits limits, Predicate<String> isColumn) {
    if (clause.text().length() > limits.expressionLength()) {
      throw HowdahException.overLimit(
          clause.path(),
          "the expression is over the limit of " + limits.expressionLength() + " characters.");
    }
    this.clause = clause;
    this.isColumn = isColumn;
    nestingLimit = limits.nesting();
    tokens = new Tokens(clause);
  }

  Node expression() {
    return chain(Operator.OR, "or", () -> chain(Operator.AND, "and", this::negation));
  }

  /** The name after {@code as}, if that comes next. */
  Optional<String> alias() {
    if (!tokens.accept("as")) {
      return Optional.empty();
    }
    Token name = tokens.peek();
    if ((name.kind() != Token.Kind.WORD && name.kind() != Token.Kind.QUOTED_NAME)
        || name.text().isBlank()) {
      throw tokens.expected("a name, in \"double quotes\" if it is odd,");
    }
    return Optional.of(tokens.take().text().strip());
  }

  void end() {
    Token next = tokens.peek();
    if (next.is(",")) {
      throw clause.refuse(
          next.start(),
          "a comma cannot stand here. Give each expression as its own item of the list.");
    }
    if (next.kind() != Token.Kind.END) {
      throw clause.refuse(
          next.start(),
          Messages.quote(next.text())
              + " cannot stand here. A column name with spaces goes in \"double quotes\" inside an expression.");
    }
  }

  private Node chain(Operator operator, String word, Supplier<Node> operand) {
    List<Node> operands = separatedBy(word, operand);
    return operands.size() == 1 ? operands.get(0) : operation(operator, operands);
  }

  private List<Node> separatedBy(String separator, Supplier<Node> item) {
    List<Node> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (tokens.accept(separator));
    return items;
  }

  private Node negation() {
    int start = tokens.peek().start();
    return tokens.accept("not")
        ? node(Node.Kind.OPERATION, Operator.NOT.name(), List.of(nested(this::negation)), start)
        : test();
  }

  /** Parses {@code x is [not] null}, {@code true} or {@code false}. */
  private Node test() {
    Node subject = comparison();
    if (!tokens.accept("is")) {
      return subject;
    }
    boolean negated = tokens.accept("not");
    Node test;
    if (tokens.accept("null")) {
      test = operation(Operator.IS_NULL, List.of(subject));
    } else if (tokens.accept("true")) {
      test = operation(Operator.IS_TRUE, List.of(subject));
    } else if (tokens.accept("false")) {
      test = operation(Operator.IS_TRUE, List.of(operation(Operator.NOT, List.of(subject))));
    } else {
      throw tokens.expected("null, true or false");
    }
    return negated ? operation(Operator.NOT, List.of(test)) : test;
  }

  private Node comparison() {
    Node subject = concatenation();
    Operator comparison = symbolIn(COMPARISONS);
    if (comparison != null) {
      tokens.take();
      return operation(comparison, List.of(subject, concatenation()));
    }
    boolean negated = tokens.accept("not");
    List<Node> operands = new ArrayList<>(List.of(subject));
    Node test;
    if (tokens.accept("in")) {
      tokens.expect("(");
      operands.addAll(nested(this::list));
      test = operation(Operator.IN, operands);
    } else if (tokens.accept("between")) {
      operands.add(concatenation());
      tokens.expect("and");
      operands.add(concatenation());
      test = operation(Operator.BETWEEN, operands);
    } else if (tokens.peek().is("like") || tokens.peek().is("ilike")) {
      String function = Text.lower(tokens.take().text());
      operands.add(concatenation());
      if (tokens.accept("escape")) {
        operands.add(concatenation());
      }
      test = node(Node.Kind.CALL, function, operands, subject.start());
    } else if (negated) {
      throw tokens.expected("in, between, like or ilike");
    } else {
      return subject;
    }
    return negated ? operation(Operator.NOT, List.of(test)) : test;
  }

  private Node concatenation() {
    List<Node> pieces = separatedBy("||", this::sum);
    return pieces.size() == 1
        ? pieces.get(0)
        : node(Node.Kind.CALL, "||", pieces, pieces.get(0).start());
  }

  private Node sum() {
    List<Node> terms = new ArrayList<>(List.of(product()));
    while (tokens.peek().is("+") || tokens.peek().is("-")) {
      terms.add(tokens.take().is("+") ? product() : operation(Operator.NEGATE, List.of(product())));
    }
    return terms.size() == 1 ? terms.get(0) : operation(Operator.ADD, terms);
  }

  private Node product() {
    Node product = inZone();
    for (Operator operator; (operator = symbolIn(FACTORS)) != null; ) {
      String symbol = tokens.peek().text();
      List<Node> factors = new ArrayList<>(List.of(product));
      while (tokens.accept(symbol)) {
        factors.add(inZone());
      }
      product = operation(operator, factors);
    }
    return product;
  }

  private @Nullable Operator symbolIn(Map<String, Operator> operators) {
    return tokens.peek().kind() == Token.Kind.SYMBOL ? operators.get(tokens.peek().text()) : null;
  }

  private Node inZone() {
    Node time = signed();
    while (tokens.accept("at", "time", "zone")) {
      time = node(Node.Kind.CALL, "timezone", List.of(signed(), time), time.start());
    }
    return time;
  }

  private Node signed() {
    if (!tokens.peek().is("-") && !tokens.peek().is("+")) {
      return primary();
    }
    Token sign = tokens.take();
    return node(
        Node.Kind.OPERATION,
        (sign.is("-") ? Operator.NEGATE : Operator.ADD).name(),
        List.of(nested(this::signed)),
        sign.start());
  }

  private Node primary() {
    if (tokens.accept("(")) {
      Node inside = nested(this::expression);
      tokens.expect(")");
      return inside;
    }
    if (tokens.peek().kind() == Token.Kind.SYMBOL || tokens.peek().kind() == Token.Kind.END) {
      throw tokens.expected("a column or a value");
    }
    Token token = tokens.take();
    boolean textFollows = tokens.peek().kind() == Token.Kind.STRING;
    Optional<Type> type = TypeNames.of(token).filter(Type::isTemporal);
    if (token.is("case")) {
      return nested(() -> choice(token));
    } else if (textFollows && type.isPresent()) {
      return node(Node.Kind.CAST, type.get().name(), List.of(leaf(tokens.take())), token.start());
    } else if (textFollows && token.is("interval")) {
      return interval(token);
    } else if (token.kind() == Token.Kind.WORD && tokens.accept("(")) {
      return nested(() -> call(token));
    }
    return leaf(token);
  }

  private Node leaf(Token token) {
    boolean truth = (token.is("true") || token.is("false")) && !isColumn.test(token.text());
    Node.Kind kind =
        switch (token.kind()) {
          case NUMBER -> Node.Kind.NUMBER;
          case STRING -> Node.Kind.STRING;
          default -> token.is("null") ? Node.Kind.NULL : truth ? Node.Kind.BOOLEAN : Node.Kind.NAME;
        };
    return Node.leaf(kind, token.text(), token.start(), token.end());
  }

  /** The unit stands after the quotes, as in the standard, or inside them, as in PostgreSQL. */
  private Node interval(Token start) {
    String text = tokens.take().text().strip();
    if (text.matches("[-+]?[\\d.]+") && tokens.peek().kind() == Token.Kind.WORD) {
      text += " " + tokens.take().text();
    }
    return node(Node.Kind.INTERVAL, text, List.of(), start.start());
  }

  private Node call(Token name) {
    if (name.is("cast") || name.is("try_cast")) {
      return cast(name);
    }
    boolean distinct = tokens.accept("distinct");
    Token first = tokens.peek();
    List<Node> arguments = new ArrayList<>();
    if (name.is("extract") && first.kind() != Token.Kind.END) {
      arguments.add(Node.leaf(Node.Kind.STRING, first.text(), first.start(), tokens.take().end()));
      tokens.expect("from");
    }
    if (tokens.accept("*")) {
      arguments.add(Node.leaf(Node.Kind.STAR, "*", first.start(), tokens.end()));
      tokens.expect(")");
    } else if (!tokens.accept(")")) {
      arguments.addAll(list());
    }
    return node(
        distinct ? Node.Kind.DISTINCT_CALL : Node.Kind.CALL,
        Text.lower(name.text()),
        arguments,
        name.start());
  }

  /** A cast to {@code decimal(precision, places)} rounds. Numbers have no precision to exceed. */
  private Node cast(Token name) {
    List<Node> value = List.of(expression());
    tokens.expect("as");
    Type type = TypeNames.read(tokens);
    List<Node> size = type == Type.DECIMAL && tokens.accept("(") ? list() : List.of();
    tokens.expect(")");
    if (size.size() > 2 || size.stream().anyMatch(each -> each.kind() != Node.Kind.NUMBER)) {
      throw clause.refuse(size.get(0).start(), "write the type as decimal(10, 2).");
    }
    Node.Kind kind = name.is("cast") ? Node.Kind.CAST : Node.Kind.TRY_CAST;
    List<Node> rounded = new ArrayList<>(List.of(node(kind, type.name(), value, name.start())));
    size.stream().skip(1).forEach(rounded::add);
    return size.isEmpty() ? rounded.get(0) : node(Node.Kind.CALL, "round", rounded, name.start());
  }

  /** Up to and including the closing bracket. */
  private List<Node> list() {
    List<Node> items = separatedBy(",", this::expression);
    tokens.expect(")");
    return items;
  }

  private Node choice(Token start) {
    List<Node> parts =
        new ArrayList<>(tokens.peek().is("when") ? List.of() : List.of(expression()));
    Operator operator = parts.isEmpty() ? Operator.CASE : Operator.CASE_OF;
    do {
      tokens.expect("when");
      parts.add(expression());
      tokens.expect("then");
      parts.add(expression());
    } while (tokens.peek().is("when"));
    int here = tokens.peek().start();
    parts.add(tokens.accept("else") ? expression() : Node.leaf(Node.Kind.NULL, "", here, here));
    tokens.expect("end");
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
    return new Node(kind, text, children, start, tokens.end(), depth);
  }

  private HowdahException tooDeep() {
    return HowdahException.overLimit(
        clause.path(),
        "the expression is over the limit of " + nestingLimit + " levels of nesting.");
  }
}
