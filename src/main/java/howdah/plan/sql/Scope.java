package howdah.plan.sql;

import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.expression.Operator;
import howdah.mapreduce.row.Type;
import howdah.mapreduce.shuffle.SortKey;
import howdah.mapreduce.text.Names;
import howdah.settings.Settings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that expressions may use, and the kinds of clause that can be read with them. */
public final class Scope {
  private static final Pattern DIRECTION = Pattern.compile("(?is)(.*\\S)\\s++(asc|desc)\\s*+");
  private static final Pattern ALIAS = Pattern.compile("(?is)(.*\\S)\\s++(as\\s.*)");
  private static final long MOST_NODES = 200_000;

  private final Settings.Limits limits;
  private final @Nullable String textDataset;
  private final Map<String, Item> input;
  private final Map<String, Item> result;
  private final @Nullable Grouping grouping;

  /** Give the input's id if it is a dataset that was read as text, and so may lack its columns. */
  public Scope(List<Item> columns, Settings.Limits limits, @Nullable String textDataset) {
    this(byName(columns), Map.of(), null, limits, textDataset);
  }

  private Scope(
      Map<String, Item> input,
      Map<String, Item> result,
      @Nullable Grouping grouping,
      Settings.Limits limits,
      @Nullable String textDataset) {
    this.input = input;
    this.result = result;
    this.grouping = grouping;
    this.limits = limits;
    this.textDataset = textDataset;
  }

  private static Map<String, Item> byName(List<Item> items) {
    Map<String, Item> named = new LinkedHashMap<>();
    items.forEach(item -> named.putIfAbsent(Names.key(item.name()), item));
    return named;
  }

  Scope groupedBy(Grouping by) {
    return new Scope(input, result, by, limits, textDataset);
  }

  Optional<Grouping> grouping() {
    return Optional.ofNullable(grouping);
  }

  boolean has(String name) {
    return input.containsKey(Names.key(name));
  }

  /** Whether the input or, in an order, the result has a column of that name. */
  boolean canName(String name) {
    return has(name) || result.containsKey(Names.key(name));
  }

  /** A column of a result: an expression, and perhaps {@code as} and a name. */
  public Item item(Clause clause) {
    Optional<Node> whole = wholeName(clause.text());
    if (whole.isPresent()) {
      return resolve(clause, whole.get());
    }
    // So that "Labor Force as workers" and "2019 as before" mean the column too.
    Matcher renamed = ALIAS.matcher(clause.text());
    Optional<Node> named = renamed.matches() ? wholeName(renamed.group(1)) : Optional.empty();
    Parser parser =
        new Parser(
            named.isPresent() ? new Clause(clause.path(), renamed.group(2)) : clause,
            limits,
            this::canName);
    Node node = named.orElseGet(parser::expression);
    Optional<String> alias = parser.alias();
    parser.end();
    Term term = bind(clause, node).term();
    return new Item(
        alias.orElseGet(
            () ->
                node.kind() == Node.Kind.NAME
                    ? resolve(clause, node).name()
                    : clause.text().strip()),
        term);
  }

  /** An item to group by, which must differ from row to row to mean anything. */
  public Item group(Clause clause) {
    if (clause.text().strip().matches("\\d+") && !has(clause.text())) {
      throw clause.refuse("columns are not given by position. Give the name.");
    }
    return item(clause);
  }

  public Expression condition(Clause clause) {
    Operand condition = bind(clause, parse(clause));
    new Typing(clause).require(condition, Type.BOOLEAN);
    return condition.term().expression();
  }

  /**
   * Reads an order, in which the result's names win over the input's. An unclear column may only
   * break ties, and only if it is an identifier, whose order means nothing.
   */
  public List<SortKey> order(List<Clause> clauses, List<Item> columns) {
    Scope scope = new Scope(input, byName(columns), grouping, limits, textDataset);
    List<SortKey> keys = new ArrayList<>();
    long size = 0;
    for (Clause clause : clauses) {
      Matcher directed = DIRECTION.matcher(clause.text());
      boolean hasDirection = scope.wholeName(clause.text()).isEmpty() && directed.matches();
      Clause subject = hasDirection ? new Clause(clause.path(), directed.group(1)) : clause;
      Node node = scope.wholeName(subject.text()).orElseGet(() -> scope.parse(subject));
      Operand key = scope.bind(subject, node);
      if (node.find(each -> each.kind() == Node.Kind.NAME || Grouping.isAggregate(each))
          .isEmpty()) {
        throw clause.refuse(
            "this is the same for every row. Give a column's name: not its position, and not in single quotes.");
      }
      if (keys.isEmpty() || !key.term().isIdentifier()) {
        new Typing(subject).requireOrdered(key);
      }
      size += key.term().size();
      if (size > MOST_NODES) {
        throw HowdahException.overLimit(
            clause.path(),
            "with the result's names written out, the order is over the limit of "
                + MOST_NODES
                + " parts.");
      }
      keys.add(
          new SortKey(
              key.term().expression(), hasDirection && directed.group(2).equalsIgnoreCase("desc")));
    }
    return keys;
  }

  /** A pair of join keys: this scope's, then the other's. They may be written either way round. */
  public List<Expression> keys(Clause clause, Scope other) {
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
    return keys.stream().map(key -> key.term().expression()).toList();
  }

  private List<Node> sides(Clause clause, Scope other) {
    String text = clause.text();
    int equals = text.indexOf('=');
    Predicate<String> isName = name -> has(name) || other.has(name);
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
    return node.find(each -> each.kind() == Node.Kind.NAME && !has(each.text())).isEmpty();
  }

  private Node parse(Clause clause) {
    Parser parser = new Parser(clause, limits, this::canName);
    Node node = parser.expression();
    parser.end();
    return node;
  }

  /** Among measures, count(*) is computed even if the input has a column of that name. */
  private Optional<Node> wholeName(String text) {
    Item column = input.get(Names.key(text));
    boolean isInput =
        column != null
            && (grouping == null
                || !text.contains("(")
                || grouping.groupOf(column.expression()).isPresent());
    return isInput || result.containsKey(Names.key(text))
        ? Optional.of(name(text, 0))
        : Optional.empty();
  }

  private static Node name(String text, int start) {
    return Node.leaf(Node.Kind.NAME, text, start, start + text.length());
  }

  private Operand bind(Clause clause, Node node) {
    return new Binder(clause, this).bind(node);
  }

  Item resolve(Clause clause, Node name) {
    String key = Names.key(name.text());
    Item column = input.get(key);
    Optional<Item> found = Optional.ofNullable(result.get(key));
    if (grouping == null) {
      found = found.or(() -> Optional.ofNullable(column));
    } else {
      Grouping by = grouping;
      found =
          found
              .or(() -> Optional.ofNullable(column).flatMap(each -> by.groupOf(each.expression())))
              .or(
                  () ->
                      by.groups().stream()
                          .filter(group -> Names.key(group.name()).equals(key))
                          .findFirst());
    }
    if (found.isPresent()) {
      return found.get();
    }
    if (column != null) {
      throw clause.refuse(
          name.start(),
          Messages.quote(column.name())
              + " differs within a group. Put it in groupBy, or inside an aggregate such as sum or max.");
    }
    List<String> known =
        Stream.concat(result.values().stream(), input.values().stream())
            .map(Item::name)
            .distinct()
            .toList();
    String asText =
        textDataset == null
            ? ""
            : " This dataset was read as text; for its columns, read it again with POST /v1/datasets?from=%s&format=csv."
                .formatted(textDataset);
    String quoting =
        clause.text().startsWith("\"", name.start()) ? " For text, use 'single quotes'." : "";
    throw clause
        .refuse(
            name.start(),
            "there is no column "
                + Messages.quote(name.text().strip())
                + "."
                + Messages.suggest(name.text(), known)
                + quoting
                + asText)
        .with(textDataset == null ? List.of() : List.of(Remedy.of("format", "csv")));
  }
}
