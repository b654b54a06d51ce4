package howdah.sql.binding;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.sort.SortKey;
import howdah.error.HowdahException;
import howdah.settings.Settings;
import howdah.sql.relation.Symbols;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import howdah.sql.syntax.Parser;
import howdah.sql.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses and binds the expressions in the parameters of job types that take no SQL statement. */
public final class Clauses {
  private static final Pattern DIRECTION = Pattern.compile("(?is)(.*\\S)\\s++(asc|desc)\\s*+");
  private static final Pattern ALIAS = Pattern.compile("(?is)(.*\\S)\\s++(as\\s.*)");
  private static final long MOST_NODES = 200_000;

  private final Scope scope;
  private final Settings.Limits limits;

  /** The expressions may use these columns, whose names are all different. */
  public Clauses(List<Item> columns, Symbols symbols, Settings.Limits limits) {
    this(new Scope(symbols, Namespace.of(null, columns), Namespace.EMPTY, null, null), limits);
  }

  private Clauses(Scope scope, Settings.Limits limits) {
    this.scope = scope;
    this.limits = limits;
  }

  public Grouping groupBy(List<Item> groups) {
    return new Grouping(scope, groups, List.of(), limits);
  }

  /** A copy for binding measures, which have a value for each group of {@code grouping}. */
  public Clauses within(Grouping grouping) {
    return new Clauses(scope.groupedBy(grouping), limits);
  }

  /** A column of a result: an expression, and perhaps {@code as} and a name. */
  public Item item(Clause clause) {
    Optional<Node> whole = wholeName(clause.text());
    if (whole.isPresent()) {
      return scope.resolve(clause, whole.get());
    }
    // So that "Labor Force as workers" and "2019 as before" mean the column too.
    Matcher renamed = ALIAS.matcher(clause.text());
    Optional<Node> named = renamed.matches() ? wholeName(renamed.group(1)) : Optional.empty();
    Parser parser =
        new Parser(
            named.isPresent() ? new Clause(clause.path(), renamed.group(2)) : clause,
            limits,
            scope::canName);
    Node node = named.orElseGet(parser::expression);
    Optional<String> alias = parser.alias();
    parser.end();
    Term term = bind(clause, node).term();
    return new Item(
        alias.orElseGet(
            () ->
                node.kind() == Node.Kind.NAME && !Clock.isNamedBy(clause, node, scope)
                    ? scope.resolve(clause, node).name()
                    : clause.text().strip()),
        term);
  }

  /** An item to group by, which must differ from row to row to mean anything. */
  public Item group(Clause clause) {
    if (clause.text().strip().matches("\\d+") && !scope.has(clause.text())) {
      throw clause.refuse("columns are not given by position. Give the name.");
    }
    return item(clause);
  }

  public Expression condition(Clause clause) {
    return new Binder(clause, scope).condition(parse(clause));
  }

  /** Reads an order, in which the result's names win over the input's. */
  public List<SortKey> order(List<Clause> clauses, List<Item> columns) {
    Clauses withResult = new Clauses(scope.withResult(columns), limits);
    List<SortKey> keys = new ArrayList<>();
    long size = 0;
    for (Clause clause : clauses) {
      keys.addAll(withResult.sortKeys(clause, keys.isEmpty()));
      size += keys.get(keys.size() - 1).expression().size();
      if (size > MOST_NODES) {
        throw HowdahException.overLimit(
            clause.path(),
            "with the result's names written out, the order is over the limit of "
                + MOST_NODES
                + " parts.");
      }
    }
    return keys;
  }

  private List<SortKey> sortKeys(Clause clause, boolean first) {
    Matcher directed = DIRECTION.matcher(clause.text());
    boolean hasDirection = wholeName(clause.text()).isEmpty() && directed.matches();
    Clause subject = hasDirection ? new Clause(clause.path(), directed.group(1)) : clause;
    Node node = wholeName(subject.text()).orElseGet(() -> parse(subject));
    Operand key = bind(subject, node);
    if (key.term().expression().isConstant() && !node.has(each -> each.kind() == Node.Kind.NAME)) {
      throw clause.refuse(
          "this is the same for every row. Give a column's name: not its position, and not in single quotes.");
    }
    boolean descending = hasDirection && directed.group(2).equalsIgnoreCase("desc");
    return new Typing(subject).sortKeys(key, new Query.Ordering(node, descending, false), first);
  }

  /** Binds a join's equation, written either way round. The key of {@code other} comes second. */
  public Expression equality(Clause clause, Clauses other) {
    List<Node> sides = sides(clause, other);
    boolean swapped =
        !(knows(sides.get(0)) && other.knows(sides.get(1)))
            && knows(sides.get(1))
            && other.knows(sides.get(0));
    List<Operand> keys =
        new ArrayList<>(
            List.of(
                bind(clause, sides.get(swapped ? 1 : 0)),
                other.bind(clause, sides.get(swapped ? 0 : 1))));
    new Typing(clause).unify(keys, List.of(0, 1));
    return Expression.test(
        Operator.EQUAL, keys.get(0).term().expression(), keys.get(1).term().expression());
  }

  private List<Node> sides(Clause clause, Clauses other) {
    String text = clause.text();
    int equals = text.indexOf('=');
    Predicate<String> isName = name -> scope.has(name) || other.scope.has(name);
    if (isName.test(text)) {
      return List.of(name(text, 0), name(text, 0));
    }
    if (equals > 0
        && isName.test(text.substring(0, equals))
        && isName.test(text.substring(equals + 1))) {
      return List.of(
          name(text.substring(0, equals), 0), name(text.substring(equals + 1), equals + 1));
    }
    Node node = parse(clause);
    if (!node.is(Operator.EQUAL) && node.kind() != Node.Kind.NAME) {
      throw clause.refuse(
          "write a name that both tables have, or \"a = b\". Give each further key as its own item of the list.");
    }
    return node.kind() == Node.Kind.NAME ? List.of(node, node) : node.children();
  }

  private boolean knows(Node node) {
    return !node.has(each -> each.kind() == Node.Kind.NAME && !scope.has(each.text()));
  }

  private Node parse(Clause clause) {
    Parser parser = new Parser(clause, limits, scope::canName);
    Node node = parser.expression();
    parser.end();
    return node;
  }

  /** The whole text as a column's name, if it is one. Among measures, count(*) is still a call. */
  private Optional<Node> wholeName(String text) {
    Grouping grouping = scope.grouping();
    boolean isInput =
        scope.input().find(text).stream()
            .anyMatch(
                column ->
                    grouping == null
                        || !text.contains("(")
                        || grouping.groupOf(column).isPresent());
    return isInput || !scope.result().find(text).isEmpty()
        ? Optional.of(name(text, 0))
        : Optional.empty();
  }

  private static Node name(String text, int start) {
    return Node.leaf(Node.Kind.NAME, text, start, start + text.length());
  }

  private Operand bind(Clause clause, Node node) {
    return new Binder(clause, scope).bind(node);
  }
}
