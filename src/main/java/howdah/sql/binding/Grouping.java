package howdah.sql.binding;

import howdah.engine.aggregate.Aggregate;
import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.value.Type;
import howdah.error.HowdahException;
import howdah.format.text.Names;
import howdah.settings.Settings;
import howdah.sql.relation.GroupingSets;
import howdah.sql.relation.Relation;
import howdah.sql.relation.Symbols;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The rows that grouping produces, from which measures are computed. Each has one group's keys,
 * here called its fields, and every aggregate that has been mentioned so far.
 */
public final class Grouping {
  /** A mean takes two aggregates. A shuffle key has only two bytes for an aggregate's number. */
  private static final int AGGREGATES_PER_COLUMN = 2;

  private static final int LONGEST_CHAIN = 8;

  private final Scope rows;
  private final int mostAggregates;
  private final List<Item> groups = new ArrayList<>();
  private final Map<Expression, Item> groupsByExpression = new LinkedHashMap<>();
  private final Map<Aggregate, Expression> aggregates = new LinkedHashMap<>();

  /** Null if the rows are grouped once, by all the fields. */
  private final @Nullable GroupingSets sets;

  /**
   * Each of the {@code sets} has positions in {@code groupBy}. With one or none, all items are in
   * it.
   */
  Grouping(Scope rows, List<Item> groupBy, List<BitSet> sets, Settings.Limits limits) {
    this.rows = rows;
    mostAggregates = AGGREGATES_PER_COLUMN * limits.columns() + 1;
    for (Item item : groupBy) {
      Item first =
          groupsByExpression.computeIfAbsent(
              item.expression(),
              value -> item.as(rows.symbols().create(item.name(), value.type())));
      groups.add(item.as(first.expression()));
    }
    Symbols symbols = rows.symbols();
    sets.forEach(set -> symbols.spend(set.cardinality()));
    this.sets =
        sets.size() < 2
            ? null
            : new GroupingSets(
                sets.stream()
                    .map(
                        set ->
                            set.stream()
                                .mapToObj(i -> groups.get(i).expression())
                                .collect(Collectors.toSet()))
                    .toList(),
                symbols.create("the grouping set", Type.INTEGER),
                symbols);
  }

  /** The group's fields, as columns of the group's row. */
  public List<Item> groups() {
    return List.copyOf(groups);
  }

  /** Groups {@code input}. Call it after binding everything that may mention an aggregate. */
  public Relation of(Relation input) {
    Map<Expression, Expression> keys = new LinkedHashMap<>();
    groupsByExpression.forEach((value, group) -> keys.put(group.expression(), value));
    Map<Expression, Aggregate> bySymbol = new LinkedHashMap<>();
    aggregates.forEach((aggregate, symbol) -> bySymbol.put(symbol, aggregate));
    Relation.Grouped finest = new Relation.Grouped(input, keys, bySymbol);
    return sets == null ? finest : sets.of(finest);
  }

  /** The group's field for this input column, if the rows are grouped by that column. */
  Optional<Item> groupOf(Item column) {
    Item group = groupsByExpression.get(column.expression());
    return Optional.ofNullable(group)
        .map(found -> rows.block() == null ? found : column.as(found.expression()));
  }

  Optional<Item> groupNamed(String name) {
    return groups.stream()
        .filter(group -> Names.key(group.name()).equals(Names.key(name)))
        .findFirst();
  }

  Term aggregate(Clause clause, Node call) {
    return call.text().equals("grouping")
        ? missingKeys(clause, call)
        : new Aggregates(
                clause, new Binder(clause, rows), aggregate -> symbolOf(clause, call, aggregate))
            .of(call);
  }

  /**
   * Binds {@code grouping(a, b)}: a bit for each key, the last one's lowest, which is 1 if the
   * row's set lacks it.
   */
  private Term missingKeys(Clause clause, Node call) {
    List<Node> keys = call.children();
    if (call.kind() != Node.Kind.CALL
        || call.detail() != null
        || keys.isEmpty()
        || keys.size() >= Integer.SIZE) {
      throw clause.refuse(call.start(), "write it as grouping(key, ...), with at most 31 keys.");
    }
    List<Expression> bits = new ArrayList<>();
    for (Node key : keys) {
      Item field = groupsByExpression.get(new Binder(clause, rows).bind(key).term().expression());
      if (field == null) {
        throw clause.refuse(key.start(), "grouping takes only what the rows are grouped by.");
      }
      Expression zero = Expression.integer(0);
      bits.add(
          sets == null
              ? zero
              : sets.ifGroupedBy(
                  field.expression(),
                  zero,
                  Expression.integer(1L << (keys.size() - 1 - bits.size()))));
    }
    return Term.of(Expression.of(Operator.ADD, Type.INTEGER, bits));
  }

  private Expression symbolOf(Clause clause, Node call, Aggregate aggregate) {
    Expression symbol =
        aggregates.computeIfAbsent(
            aggregate, first -> rows.symbols().create(call.text(), first.type()));
    if (aggregates.size() > mostAggregates) {
      throw HowdahException.overLimit(
          clause.path(), "this is over the limit of " + mostAggregates + " aggregates.");
    }
    return symbol;
  }

  /** The group's field for {@code node}, if the rows are grouped by that same expression. */
  Optional<Term> computedField(Clause clause, Node node) {
    boolean ofInputAlone =
        !node.children().isEmpty()
            && groupsByExpression.keySet().stream().anyMatch(value -> !value.isColumn())
            && !node.has(
                each ->
                    Aggregates.isAggregate(each)
                        || RowFunctions.isCall(each)
                        || each.query().isPresent()
                        || each.suffixes().over() != null
                        || (each.kind() == Node.Kind.NAME
                            && rows.block() == null
                            && !rows.owns(each)));
    try {
      return ofInputAlone
          ? Optional.ofNullable(
                  groupsByExpression.get(new Binder(clause, rows).bind(node).term().expression()))
              .map(Item::term)
          : Optional.empty();
    } catch (HowdahException notOverTheInput) {
      if (clause.isStatement()) {
        throw notOverTheInput;
      }
      return Optional.empty(); // Its names may be the result's, which have other types.
    }
  }

  /**
   * A chain such as {@code a + b + 1} is one node, but means {@code (a + b) + 1}. In a statement,
   * this puts those brackets in if what they hold is a group's field.
   */
  Node withFieldsInBrackets(Clause clause, Node node) {
    boolean chain =
        node.is(Operator.ADD)
            || node.is(Operator.MULTIPLY)
            || node.is(Operator.DIVIDE)
            || node.is(Operator.REMAINDER)
            || node.is(Operator.AND)
            || node.is(Operator.OR)
            || (node.isCall() && node.text().equals("||"));
    List<Node> parts = node.children();
    for (int length = Math.min(parts.size() - 1, LONGEST_CHAIN);
        chain && clause.isStatement() && length > 1;
        length--) {
      Node first = node.replacedBy(node.kind(), node.text(), parts.subList(0, length));
      if (computedField(clause, first).isPresent()) {
        return node.replacedBy(
            node.kind(),
            node.text(),
            Relation.concat(List.of(first), parts.subList(length, parts.size())));
      }
    }
    return node;
  }
}
