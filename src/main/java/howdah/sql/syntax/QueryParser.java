package howdah.sql.syntax;

import howdah.format.text.Names;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses a statement, down to its expressions. */
final class QueryParser {
  /** Planning recurses through selects, tables, joins and windows, on a default-sized stack. */
  private static final int MOST_PARTS = 200;

  /** What may follow a query in brackets within another query, and never within an expression. */
  private static final List<String> AFTER_A_QUERY =
      List.of("union", "intersect", "except", "order", "limit", "offset", "fetch", ")");

  final WindowParser windows;
  final Mentions mentions = new Mentions();
  private final Tokens tokens;
  private final Supplier<Node> expression;
  private final Predicate<String> isColumn;
  private final Set<String> aliases = new HashSet<>();
  private int parts;

  QueryParser(Tokens tokens, Supplier<Node> expression, Predicate<String> isColumn) {
    this.tokens = tokens;
    this.expression = expression;
    this.isColumn = isColumn;
    windows = new WindowParser(tokens, expression);
  }

  Query statement() {
    if (!tokens.at("(") && !startsQuery(0)) {
      throw tokens.expected("a job only reads its tables, so select");
    }
    Query query = query();
    boolean ended = tokens.accept(";");
    if (tokens.peek().kind() != Token.Kind.END) {
      throw ended
          ? tokens.clause.unsupported(
              tokens.peek().start(), "a second statement", "Name the first in a with.")
          : tokens.expected("the statement's end, or its next clause,");
    }
    return query;
  }

  boolean isColumn(Token word) {
    return isColumn.test(word.text()) || aliases.contains(Names.key(word.text()));
  }

  /** Whether a statement's next token is a keyword that names neither a column nor a function. */
  boolean atKeyword() {
    Token next = tokens.peek();
    boolean function =
        tokens.peek(1).is("(") && (next.is("left") || next.is("right") || next.is("isnull"));
    return tokens.clause.isStatement() && Tokens.isKeyword(next) && !function && !isColumn(next);
  }

  /** Whether the next bracket holds a whole query, and not something that only starts with one. */
  boolean atSubquery() {
    int brackets = 0;
    while (tokens.peek(brackets).is("(") && brackets < MOST_PARTS) {
      brackets++;
    }
    if (brackets == 0 || !startsQuery(brackets)) {
      return false;
    }
    for (int ahead = brackets, open = brackets;
        brackets > 1 && tokens.peek(ahead).kind() != Token.Kind.END;
        ahead++) {
      open += tokens.peek(ahead).is("(") ? 1 : tokens.peek(ahead).is(")") ? -1 : 0;
      if (open < brackets) {
        brackets = open;
        if (AFTER_A_QUERY.stream().noneMatch(tokens.peek(ahead + 1)::is)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean startsQuery(int ahead) {
    Token word = tokens.peek(ahead);
    return ((word.is("select") || word.is("with")) && (ahead == 0 || !isColumn(word)))
        || (word.is("values") && tokens.peek(ahead + 1).is("("));
  }

  Query subquery() {
    if (!tokens.clause.isStatement()) {
      throw tokens.clause.unsupported(
          tokens.peek().start(), "outside a sql job, a subquery", "Use the job type sql.");
    }
    return tokens.inBrackets(this::query);
  }

  private Query query() {

    int definedOutside = mentions.definedTables.size();
    boolean recursive = !tokens.at("with", "recursive", "as") && tokens.accept("with", "recursive");
    List<Query.Definition> definitions =
        recursive || tokens.accept("with")
            ? tokens.separatedBy(",", () -> definition(recursive))
            : List.of();
    Query body = combination(() -> combination(this::term, "intersect"), "union", "except");
    List<Query.Ordering> orderBy = windows.orderBy();
    body = limited(orderBy.isEmpty() ? body : new Query.Ordered(body, orderBy));
    mentions.definedTables.subList(definedOutside, mentions.definedTables.size()).clear();
    return definitions.isEmpty() ? body : new Query.With(recursive, definitions, body);
  }

  private Query.Definition definition(boolean recursive) {
    Query.Alias alias = new Query.Alias(tokens.name(), columnNames());
    tokens.expect("as");
    if (!tokens.accept("materialized")) {
      tokens.accept("not", "materialized");
    }
    String name = Names.key(alias.name().text());
    if (recursive) {
      mentions.definedTables.add(name);
    }
    Query query = subquery();
    mentions.definedTables.add(name);
    return new Query.Definition(alias, query);
  }

  private Query combination(Supplier<Query> operand, String... operators) {
    Query left = operand.get();
    while (Stream.of(operators).anyMatch(tokens::at)) {
      Token operator = tokens.take();
      boolean all = !tokens.accept("distinct") && tokens.accept("all");
      left = new Query.Combination(operator, all, left, operand.get());
    }
    return left;
  }

  private Query term() {
    if (tokens.at("(")) {
      return subquery();
    }
    countPart();
    if (tokens.accept("values")) {
      return new Query.Values(tokens.separatedBy(",", () -> tokens.inBrackets(this::expressions)));
    }
    tokens.expect("select");
    return select();
  }

  private Query limited(Query body) {
    Node offset = offset();
    Node limit = null;
    if (tokens.accept("limit")) {
      limit = tokens.accept("all") ? null : expression.get();
    } else if (tokens.accept("fetch", "first") || tokens.accept("fetch", "next")) {
      boolean one = tokens.at("row") || tokens.at("rows");
      limit = one ? Node.leaf(Node.Kind.NUMBER, "1", tokens.end(), tokens.end()) : expression.get();
      acceptRows();
      tokens.refuseIfAt("Filter by rank() in a query around this one.", "with", "ties");
      tokens.expect("only");
    }
    offset = offset == null ? offset() : offset;
    return limit == null && offset == null ? body : new Query.Limited(body, limit, offset);
  }

  private @Nullable Node offset() {
    Node offset = after("offset");
    if (offset != null) {
      acceptRows();
    }
    return offset;
  }

  private void acceptRows() {
    if (!tokens.accept("rows")) {
      tokens.accept("row");
    }
  }

  private Query select() {
    boolean distinct = tokens.accept("distinct");
    List<Node> distinctOn =
        distinct && tokens.accept("on") ? tokens.inBrackets(this::expressions) : List.of();
    if (!distinct && !isColumn(tokens.peek())) {
      tokens.accept("all");
    }
    if (tokens.peek(1).kind() == Token.Kind.NUMBER) {
      tokens.refuseIfAt("Write limit at the end.", "top");
    }
    if (tokens.at("from") && !isColumn(tokens.peek())) {
      throw tokens.clause.unsupported(
          tokens.peek().start(), "a select with no columns", "List some, or write select 1.");
    }
    List<Query.Output> outputs = tokens.separatedBy(",", this::output);
    From from = tokens.accept("from") ? new FromParser(tokens, this, expression).tables() : null;
    Node where = after("where");
    Query.GroupBy groupBy = tokens.accept("group", "by") ? groupBy() : null;
    Node having = after("having");
    Node qualify = after("qualify");
    Map<String, Window> named = namedWindows();
    return new Query.Select(
        distinct && distinctOn.isEmpty(),
        distinctOn,
        outputs,
        from,
        where,
        groupBy,
        having,
        named,
        qualify == null ? after("qualify") : qualify);
  }

  private Query.Output output() {
    if (tokens.at("*")) {
      Token star = tokens.take();
      return new Query.Output(Node.leaf(Node.Kind.STAR, "*", star.start(), star.end()), null);
    }
    Node node = expression.get();
    return new Query.Output(
        node, aliasName().map(this::recordAlias).map(name -> name.text().strip()).orElse(null));
  }

  private Query.GroupBy groupBy() {
    if (!isColumn(tokens.peek())) {
      tokens.refuseIfAt("List the columns.", "all");
    }
    return new GroupByParser(tokens, expression).parse();
  }

  private Map<String, Window> namedWindows() {
    Map<String, Window> named = new LinkedHashMap<>();
    for (boolean more = tokens.accept("window"); more; more = tokens.accept(",")) {
      countPart();
      Token name = tokens.name();
      tokens.expect("as");
      if (named.put(Names.key(name.text()), windows.window()) != null) {
        throw tokens.clause.refuse(name.start(), "there is already a window of this name.");
      }
    }
    return named;
  }

  Optional<Token> aliasName() {
    return tokens.accept("as") || (tokens.peek().isName() && !Tokens.isKeyword(tokens.peek()))
        ? Optional.of(tokens.name())
        : Optional.empty();
  }

  List<Token> columnNames() {
    return tokens.at("(")
        ? tokens.inBrackets(this::names).stream().map(this::recordAlias).toList()
        : List.of();
  }

  /** Records an alias, so that from here on a keyword of the same spelling may mean that column. */
  Token recordAlias(Token alias) {
    aliases.add(Names.key(alias.text()));
    return alias;
  }

  List<Token> names() {
    return tokens.separatedBy(",", tokens::name);
  }

  private List<Node> expressions() {
    return tokens.separatedBy(",", expression);
  }

  @Nullable Node after(String keyword) {
    return tokens.accept(keyword) ? expression.get() : null;
  }

  void countPart() {
    if (++parts > MOST_PARTS) {
      throw Tokens.overLimit(tokens.clause, MOST_PARTS + " selects, tables and named windows");
    }
  }
}
