package howdah.sql.syntax;

import static java.util.stream.Collectors.joining;

import howdah.engine.expression.Operator;
import howdah.engine.spelling.IntervalText;
import howdah.engine.value.Type;
import howdah.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Parses operands: names, literals, calls, casts, {@code case} and subqueries. */
final class OperandParser {

  private final Tokens tokens;
  private final Parser parser;
  private final QueryParser queries;
  private final GivenValues values;

  OperandParser(Tokens tokens, Parser parser, QueryParser queries, GivenValues values) {
    this.tokens = tokens;
    this.parser = parser;
    this.queries = queries;
    this.values = values;
  }

  Node operand() {
    Node value = primary();
    while (tokens.accept("::")) {
      value = castOf(value, Node.Kind.CAST, value.start());
    }
    return value;
  }

  private Node primary() {
    Token token = tokens.peek();
    if (queries.atSubquery()) {
      return tokens.node(Node.Kind.SUBQUERY, "", List.of(), token.start(), queries::subquery);
    } else if (token.is("(")) {
      List<Node> inside = tokens.inBrackets(this::list);
      return inside.size() == 1
          ? inside.get(0)
          : tokens.node(Node.Kind.ROW, "", inside, token.start());
    } else if (token.kind() == Token.Kind.SYMBOL
        || token.kind() == Token.Kind.END
        || queries.atKeyword()) {
      throw tokens.expected("a column or a value");
    }
    tokens.take();
    return token.kind() == Token.Kind.WORD ? afterWord(token) : leaf(token);
  }

  private Node afterWord(Token word) {
    Optional<Type> type = TypeNames.of(word).map(named -> TypeNames.withZone(named, tokens));
    boolean textFollows =
        tokens.peek().kind() == Token.Kind.STRING || tokens.peek().kind() == Token.Kind.VALUE;
    if (word.is("case")) {
      return tokens.nested(() -> caseExpression(word));
    } else if (word.is("interval") && (textFollows || atCountOfUnits(word))) {
      return interval(word);
    } else if (word.is("array") && tokens.accept("[")) {
      List<Node> elements = tokens.at("]") ? List.of() : tokens.nested(this::list);
      tokens.expect("]");
      return tokens.node(Node.Kind.CALL, "array", elements, word.start());
    } else if (textFollows && type.isPresent()) {
      return tokens.node(
          Node.Kind.CAST, type.get().name(), List.of(leaf(tokens.take())), word.start());
    } else if (textFollows && word.is("e") && tokens.peek().start() == word.end()) {
      throw tokens.clause.unsupported(
          word.start(), "a string with escapes", "Write the characters themselves.");
    } else if (word.is("not") && !queries.isColumn(word)) {
      throw tokens.clause.unsupported(
          word.start(), "after an operator, not", "Put it in brackets with its condition.");
    } else if (word.is("exists") && queries.atSubquery()) {
      return tokens.node(Node.Kind.EXISTS, "", List.of(), word.start(), queries::subquery);
    }
    return tokens.at("(") ? call(word) : leaf(word);
  }

  private Node leaf(Token token) {
    if (token.kind() == Token.Kind.VALUE) {
      return tokens.at("is", "null") || tokens.at("is", "not", "null")
          ? values.tested(token)
          : values.single(token);
    } else if (token.isName() && tokens.at(".")) {
      return dotted(token);
    }
    Node.Kind kind =
        switch (token.kind()) {
          case NUMBER -> Node.Kind.NUMBER;
          case STRING -> Node.Kind.STRING;
          default ->
              token.is("null")
                  ? Node.Kind.NULL
                  : token.is("true") || token.is("false") ? Node.Kind.BOOLEAN : Node.Kind.NAME;
        };
    return Node.leaf(kind, token.text(), token.start(), token.end());
  }

  /** A table's column, or a column that came from a nested object, or all of a table's columns. */
  private Node dotted(Token first) {
    Node.Prefix prefix = new Node.Prefix(first.text());
    if (tokens.accept(".", "*")) {
      return tokens.node(Node.Kind.STAR, "*", List.of(), first.start(), () -> prefix);
    }
    tokens.expect(".");
    String rest =
        tokens.separatedBy(".", tokens::name).stream().map(Token::text).collect(joining("."));
    return tokens.node(
        Node.Kind.NAME, first.text() + "." + rest, List.of(), first.start(), () -> prefix);
  }

  /** Whether an interval in Spark's spelling follows, as in {@code interval 7 days}. */
  private boolean atCountOfUnits(Token interval) {
    int ahead = tokens.at("-") && !queries.isColumn(interval) ? 1 : 0;
    return tokens.peek(ahead).kind() == Token.Kind.NUMBER && isUnit(tokens.peek(ahead + 1));
  }

  /** Outside quotes, a word as short as {@code d} is rather the column's name. */
  private static boolean isUnit(Token word) {
    return word.kind() == Token.Kind.WORD
        && word.text().length() > 2
        && IntervalText.isUnit(word.text());
  }

  /** The unit stands after the quotes, as in the standard, or inside them, as in PostgreSQL. */
  private Node interval(Token start) {
    StringBuilder text = new StringBuilder();
    do {
      text.append(tokens.accept("-") ? " -" : " ");
      String count = leaf(tokens.take()).text().strip();
      text.append(count)
          .append(
              count.matches("[-+]?[\\d.]+") && isUnit(tokens.peek())
                  ? " " + tokens.take().text()
                  : "");
    } while (tokens.peek().kind() == Token.Kind.NUMBER && isUnit(tokens.peek(1)));
    if (isUnit(tokens.peek())) {
      throw tokens.clause.unsupported(
          tokens.peek().start(),
          "after this text, a unit",
          "Write the units in the quotes, as in interval '1 day 2 hours'.");
    }
    return tokens.node(Node.Kind.INTERVAL, text.toString().strip(), List.of(), start.start());
  }

  private Node call(Token name) {

    if (name.is("cast") || name.is("try_cast")) {
      Node cast = tokens.inBrackets(() -> cast(name));
      return tokens.node(cast.kind(), cast.text(), cast.children(), name.start());
    }
    Unsupported.checkFunction(tokens.clause, name);
    boolean distinct = tokens.at("(", "distinct");
    tokens.expect("(");
    String function = name.is("trim") ? trimming() : Text.lower(name.text());
    List<Node> arguments = tokens.nested(() -> arguments(name));
    Node.Suffixes inner = tokens.nested(queries.windows::innerSuffixes);
    tokens.expect(")");
    // The keys of an order within the brackets count towards the call's depth too.
    Node whole =
        tokens.node(
            distinct ? Node.Kind.DISTINCT_CALL : Node.Kind.CALL,
            function,
            Stream.concat(arguments.stream(), inner.nodes().stream()).toList(),
            name.start(),
            () -> queries.windows.suffixes(inner));
    Node call =
        new Node(
            whole.kind(),
            function,
            arguments,
            whole.detail(),
            whole.start(),
            whole.end(),
            whole.depth());
    queries.mentions.calls.add(call);
    return call;
  }

  /** Some of the standard's functions have keywords between their arguments. */
  private List<Node> arguments(Token name) {
    if (!tokens.accept("distinct") && !queries.isColumn(tokens.peek())) {
      tokens.accept("all");
    }
    Token first = tokens.peek();
    if (first.is(")")) {
      return List.of();
    } else if (tokens.accept("*")) {
      return List.of(Node.leaf(Node.Kind.STAR, "*", first.start(), first.end()));
    } else if (name.is("extract") && tokens.peek(1).is("from")) {
      Node field = Node.leaf(Node.Kind.STRING, first.text(), first.start(), tokens.take().end());
      tokens.expect("from");
      return List.of(field, parser.expression());
    } else if (name.is("position")) {
      Node part = parser.concatenation();
      tokens.expect("in");
      return List.of(parser.concatenation(), part);
    } else if (name.is("trim")) {
      return trimArguments();
    }
    List<Node> arguments = list();
    if (name.is("substring") && tokens.accept("from")) {
      if (tokens.peek().kind() == Token.Kind.STRING) {
        throw tokens.clause.unsupported(
            tokens.peek().start(),
            "in substring, a pattern",
            "Write regexp_extract(s, 'pattern').");
      }
      arguments.addAll(tokens.separatedBy("for", parser::expression));
    }

    return arguments;
  }

  /** The function that the word at the start of trim's brackets asks for. */
  private String trimming() {
    if (queries.isColumn(tokens.peek())) {
      return "trim";
    }
    String function =
        tokens.accept("leading") ? "ltrim" : tokens.accept("trailing") ? "rtrim" : "trim";
    tokens.accept("both");
    tokens.accept("from");
    return function;
  }

  private List<Node> trimArguments() {
    List<Node> arguments = list();
    if (tokens.accept("from")) {
      arguments.add(0, parser.expression());
    }
    return arguments;
  }

  private Node cast(Token name) {
    Node value = parser.expression();
    tokens.expect("as");
    return castOf(value, name.is("cast") ? Node.Kind.CAST : Node.Kind.TRY_CAST, name.start());
  }

  /** A length, or a decimal's precision and places, are the cast's further children. */
  private Node castOf(Node value, Node.Kind kind, int start) {
    Type type = TypeNames.read(tokens);
    tokens.refuseIfAt(
        "A list's elements are text. Cast each one that unnest gives, as in e::integer.", "[", "]");
    List<Node> children = new ArrayList<>(List.of(value));
    if (type == Type.INTERVAL && kind == Node.Kind.CAST && value.kind() == Node.Kind.STRING) {
      return tokens.node(Node.Kind.INTERVAL, value.text(), List.of(), start);
    } else if (type.isTemporal() && tokens.at("(")) {
      throw tokens.clause.unsupported(
          tokens.peek().start(), "a time's precision", "Write date_trunc('second', t).");
    } else if ((type == Type.DECIMAL || type == Type.STRING) && tokens.at("(")) {
      List<Node> size = tokens.inBrackets(this::list);
      if (size.size() > (type == Type.DECIMAL ? 2 : 1)
          || size.stream().anyMatch(each -> each.kind() != Node.Kind.NUMBER)) {
        throw tokens.clause.refuse(
            size.get(0).start(), "write the type as decimal(10, 2) or varchar(10).");
      }
      children.addAll(size);
      if (type == Type.DECIMAL && size.size() == 1) {
        children.add(size.get(0).replacedBy(Node.Kind.NUMBER, "0", List.of()));
      }
    }
    return tokens.node(kind, type.name(), children, start);
  }

  private List<Node> list() {
    return tokens.separatedBy(",", parser::expression);
  }

  private Node caseExpression(Token start) {
    List<Node> parts =
        new ArrayList<>(tokens.at("when") ? List.of() : List.of(parser.expression()));
    Operator operator = parts.isEmpty() ? Operator.CASE : Operator.CASE_OF;
    do {
      tokens.expect("when");
      parts.add(parser.expression());
      tokens.expect("then");
      parts.add(parser.expression());
    } while (tokens.at("when"));
    int here = tokens.peek().start();
    parts.add(
        tokens.accept("else") ? parser.expression() : Node.leaf(Node.Kind.NULL, "", here, here));
    tokens.expect("end");
    return tokens.node(Node.Kind.OPERATION, operator.name(), parts, start.start());
  }
}
