package howdah.sql.syntax;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.MissingNode;
import howdah.engine.expression.Operator;
import howdah.error.Messages;
import howdah.settings.Settings;
import howdah.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Parses expressions by recursive descent with SQL's precedence, in one pass with no backtracking.
 * A word is a keyword only where a keyword can stand, so a column may be called {@code end} or
 * {@code day}. Syntax that stands for a function, such as {@code like}, becomes a call of it.
 */
public final class Parser {
  private static final Map<String, Operator> COMPARISONS =
      Map.of(
          "=", Operator.EQUAL,
          "<>", Operator.NOT_EQUAL,
          "!=", Operator.NOT_EQUAL,
          "<", Operator.LESS,
          "<=", Operator.LESS_OR_EQUAL,
          ">", Operator.GREATER,
          ">=", Operator.GREATER_OR_EQUAL);
  private static final Map<Operator, Operator> OPPOSITES =
      Map.of(
          Operator.EQUAL, Operator.NOT_EQUAL,
          Operator.NOT_EQUAL, Operator.EQUAL,
          Operator.LESS, Operator.GREATER_OR_EQUAL,
          Operator.GREATER_OR_EQUAL, Operator.LESS,
          Operator.GREATER, Operator.LESS_OR_EQUAL,
          Operator.LESS_OR_EQUAL, Operator.GREATER);
  private static final Map<String, Operator> FACTORS =
      Map.of("*", Operator.MULTIPLY, "/", Operator.DIVIDE, "%", Operator.REMAINDER);

  private final Tokens tokens;
  private final GivenValues values;
  private final QueryParser queries;
  private final OperandParser operands;

  /** A parser for one expression. A keyword for which {@code isColumn} holds may be a column. */
  public Parser(Clause clause, Settings.Limits limits, Predicate<String> isColumn) {
    this(clause, limits, isColumn, new GivenValues(clause, MissingNode.getInstance(), Map.of()));
  }

  public Parser(
      Clause clause, Settings.Limits limits, Predicate<String> isColumn, GivenValues values) {
    tokens = new Tokens(clause, limits);
    this.values = values;
    queries = new QueryParser(tokens, this::expression, isColumn);
    operands = new OperandParser(tokens, this, queries, values);
  }

  public Query statement() {
    return queries.statement();
  }

  /** The tables and functions named in the text that has been parsed so far. */
  public Mentions mentions() {
    return queries.mentions;
  }

  public Node expression() {
    return chain(Operator.OR, "or", () -> chain(Operator.AND, "and", this::negation));
  }

  /** The name after {@code as}, if that comes next. */
  public Optional<String> alias() {
    return tokens.accept("as") ? Optional.of(tokens.name().text().strip()) : Optional.empty();
  }

  /** Refuses any token that is left after the expression. */
  public void end() {
    Token next = tokens.peek();
    Unsupported.checkSyntax(tokens.clause, next);
    if (next.is(",")) {
      throw tokens.clause.refuse(
          next.start(),
          "a comma cannot stand here. Give each expression as its own item of the list.");
    }
    if (next.kind() != Token.Kind.END) {
      throw tokens.clause.refuse(
          next.start(),
          Messages.quote(next.text())
              + " cannot stand here. A column name with spaces goes in \"double quotes\" inside an expression.");
    }
  }

  private Node chain(Operator operator, String word, Supplier<Node> operand) {
    List<Node> parts = tokens.separatedBy(word, operand);
    return parts.size() == 1 ? parts.get(0) : tokens.operation(operator, parts);
  }

  private Node negation() {
    int start = tokens.peek().start();
    return tokens.accept("not")
        ? tokens.node(
            Node.Kind.OPERATION, Operator.NOT.name(), List.of(tokens.nested(this::negation)), start)
        : test();
  }

  /** Parses {@code x is [not] null}, {@code true}, {@code false} or {@code distinct from y}. */
  private Node test() {
    Node subject = comparison();
    while (tokens.accept("is")) {
      boolean negated = tokens.accept("not");
      if (tokens.accept("null") || tokens.accept("unknown")) {
        subject = tokens.operation(Operator.IS_NULL, List.of(subject));
      } else if (tokens.accept("true")) {
        subject = tokens.operation(Operator.IS_TRUE, List.of(subject));
      } else if (tokens.accept("false")) {
        subject = tokens.operation(Operator.IS_TRUE, List.of(not(subject)));
      } else if (tokens.accept("distinct", "from")) {
        subject = tokens.operation(Operator.NOT_DISTINCT, List.of(subject, comparison()));
        negated = !negated;
      } else {
        throw tokens.expected("null, true, false or distinct from");
      }
      subject = negated ? not(subject) : subject;
      if (symbolIn(COMPARISONS) != null) {
        throw tokens.clause.unsupported(
            tokens.peek().start(),
            "right after a test with is, a comparison",
            "Put the test in brackets.");
      }
    }
    return subject;
  }

  private Node comparison() {
    Node subject = predicate();
    Operator comparison = symbolIn(COMPARISONS);
    if (comparison == null) {
      return subject;
    }
    tokens.take();
    boolean all = tokens.at("all", "(");
    if (!all && !tokens.at("any", "(") && !tokens.at("some", "(")) {
      return tokens.operation(comparison, List.of(subject, predicate()));
    }
    tokens.take();
    if (!queries.atSubquery()) {
      return amongElements(subject, comparison, all);
    }
    return all
        ? not(any(subject, requireNonNull(OPPOSITES.get(comparison))))
        : any(subject, comparison);
  }

  /** Parses the list after {@code = any} or {@code <> all}. */
  private Node amongElements(Node subject, Operator comparison, boolean all) {
    if (comparison != (all ? Operator.NOT_EQUAL : Operator.EQUAL)) {
      throw tokens.clause.unsupported(
          tokens.peek().start(),
          "except for = any and <> all, a comparison with a list",
          "Compare with (select unnest(list)).");
    }
    Node list = tokens.inBrackets(this::expression);
    Node test =
        list.isCall() && list.text().equals("array")
            ? tokens.operation(
                Operator.IN, Stream.concat(Stream.of(subject), list.children().stream()).toList())
            : tokens.node(
                Node.Kind.CALL, "array_contains", List.of(list, subject), subject.start());
    return all ? not(test) : test;
  }

  private Node any(Node subject, Operator comparison) {
    return tokens.node(
        Node.Kind.ANY, comparison.name(), List.of(subject), subject.start(), queries::subquery);
  }

  private Node predicate() {
    Node subject = concatenation();
    boolean negated = tokens.accept("not");
    List<Node> parts = new ArrayList<>(List.of(subject));
    Node test;
    if (tokens.accept("in")) {
      test = queries.atSubquery() ? any(subject, Operator.EQUAL) : inList(parts);
    } else if (tokens.accept("between")) {
      tokens.refuseIfAt("Write the lesser bound first.", "symmetric");
      parts.add(concatenation());
      tokens.expect("and");
      parts.add(concatenation());
      test = tokens.operation(Operator.BETWEEN, parts);
    } else if (tokens.at("like") || tokens.at("ilike")) {
      test = like(parts);
    } else if (atMatch()) {
      test = match(subject);
    } else if (negated) {
      throw tokens.expected("in, between, like or ilike");
    } else {
      return subject;
    }
    return negated ? not(test) : test;
  }

  private boolean atMatch() {
    Token.Kind next = tokens.peek(1).kind();
    return Stream.of("~", "~*", "!~", "!~*").anyMatch(tokens::at)
        || ((tokens.at("rlike") || tokens.at("regexp"))
            && (next == Token.Kind.STRING || next == Token.Kind.VALUE));
  }

  private Node match(Node subject) {
    String operator = tokens.take().text();
    Node pattern = concatenation();
    if (operator.endsWith("*") && pattern.kind() == Node.Kind.STRING) {
      pattern = pattern.replacedBy(Node.Kind.STRING, "(?i)" + pattern.text(), List.of());
    }
    Node test =
        tokens.node(Node.Kind.CALL, "regexp_like", List.of(subject, pattern), subject.start());
    return operator.startsWith("!") ? not(test) : test;
  }

  private Node inList(List<Node> parts) {
    Supplier<List<Node>> item =
        () ->
            tokens.peek().kind() == Token.Kind.VALUE
                    && (tokens.peek(1).is(",") || tokens.peek(1).is(")"))
                ? values.list(tokens.take())
                : List.of(expression());
    tokens.inBrackets(() -> tokens.separatedBy(",", item)).forEach(parts::addAll);
    return tokens.operation(Operator.IN, parts);
  }

  /** The default escape is a backslash in a statement, as in PostgreSQL, and otherwise none. */
  private Node like(List<Node> parts) {
    String function = Text.lower(tokens.take().text());
    parts.add(concatenation());
    if (tokens.accept("escape")) {
      parts.add(concatenation());
    } else if (tokens.clause.isStatement()) {
      parts.add(Node.leaf(Node.Kind.STRING, "\\", tokens.end(), tokens.end()));
    }
    return tokens.node(Node.Kind.CALL, function, parts, parts.get(0).start());
  }

  Node concatenation() {
    List<Node> pieces = tokens.separatedBy("||", this::sum);
    return pieces.size() == 1
        ? pieces.get(0)
        : tokens.node(Node.Kind.CALL, "||", pieces, pieces.get(0).start());
  }

  private Node sum() {
    List<Node> terms = new ArrayList<>(List.of(product()));
    while (tokens.at("+") || tokens.at("-")) {
      terms.add(
          tokens.take().is("+")
              ? product()
              : tokens.operation(Operator.NEGATE, List.of(product())));
    }
    return terms.size() == 1 ? terms.get(0) : tokens.operation(Operator.ADD, terms);
  }

  private Node product() {
    Node product = power();
    for (Operator operator; (operator = symbolIn(FACTORS)) != null; ) {
      String symbol = tokens.peek().text();
      List<Node> factors = new ArrayList<>(List.of(product));
      while (tokens.accept(symbol)) {
        factors.add(power());
      }
      product = tokens.operation(operator, factors);
    }
    return product;
  }

  private @Nullable Operator symbolIn(Map<String, Operator> operators) {
    return tokens.peek().kind() == Token.Kind.SYMBOL ? operators.get(tokens.peek().text()) : null;
  }

  private Node power() {
    Node base = inZone();
    while (tokens.accept("^")) {
      base = tokens.node(Node.Kind.CALL, "power", List.of(base, inZone()), base.start());
    }
    return base;
  }

  private Node inZone() {
    Node time = inJson();
    while (tokens.accept("at", "time", "zone")) {
      time = tokens.node(Node.Kind.CALL, "timezone", List.of(signed(), time), time.start());
    }
    return time;
  }

  /**
   * The arrows bind more tightly than in PostgreSQL, so {@code 'a' || j ->> 'b'} needs no brackets.
   */
  private Node inJson() {
    Node json = signed();
    while (tokens.at("->") || tokens.at("->>")) {
      String arrow = tokens.take().text();
      json = tokens.node(Node.Kind.CALL, arrow, List.of(json, signed()), json.start());
    }
    return json;
  }

  private Node signed() {
    if (!tokens.at("-") && !tokens.at("+")) {
      return operands.operand();
    }
    Token sign = tokens.take();
    return tokens.node(
        Node.Kind.OPERATION,
        (sign.is("-") ? Operator.NEGATE : Operator.ADD).name(),
        List.of(tokens.nested(this::signed)),
        sign.start());
  }

  private Node not(Node condition) {
    return tokens.operation(Operator.NOT, List.of(condition));
  }
}
