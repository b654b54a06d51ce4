package howdah.sql.binding;

import static java.util.Objects.requireNonNull;

import howdah.engine.expression.Expression;
import howdah.engine.sort.SortKey;
import howdah.error.Messages;
import howdah.format.text.Names;
import howdah.sql.relation.Relation;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import howdah.sql.syntax.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A select's columns, which {@code group by} and {@code order by} may give by name or position. */
final class SelectList {
  /** A column as it is written. {@code column} is the input's column if a star stood for it. */
  private record Written(Node node, String name, @Nullable Item column) {}

  private final Queries queries;
  private final Clause clause;
  private final Namespace input;
  private final ColumnNames unnamed;
  private final List<Written> written = new ArrayList<>();
  private final List<String> keys = new ArrayList<>();

  /** The columns that have been bound so far, by their positions. */
  private final Map<Integer, Term> terms = new HashMap<>();

  SelectList(Queries queries, List<Query.Output> outputs, Namespace input) {
    this.queries = queries;
    this.input = input;
    clause = queries.clause();
    unnamed = new ColumnNames(clause, input);
    for (Query.Output output : outputs) {
      Node node = output.node();
      if (node.kind() == Node.Kind.STAR && output.alias() == null) {
        columnsOf(node).forEach(column -> add(new Written(node, column.name(), column)));
      } else {
        add(new Written(node, output.alias() == null ? unnamed.of(node) : output.alias(), null));
      }
    }
  }

  /** Orders the result of a query that is no plain select, and so has only its own columns. */
  static BoundQuery reorder(Queries queries, BoundQuery query, List<Query.Ordering> orderBy) {
    Namespace names = Namespace.of(null, query.columns());
    SelectList list = new SelectList(queries, List.of(), names);
    for (int i = 0; i < query.columns().size(); i++) {
      list.add(
          new Written(query.nodes().get(i), query.columns().get(i).name(), query.columns().get(i)));
    }
    Additions additions = new Additions(queries.symbols());
    Scope scope = queries.scopeOf(names, additions);
    list.bind(scope);
    List<SortKey> order = list.order(orderBy, scope, false);
    return list.select(additions.addTo(query.relation()), order, false);
  }

  private void add(Written column) {
    written.add(column);
    keys.add(Names.key(column.name()));
    queries.checkWidth(written.size());
  }

  private List<Item> columnsOf(Node star) {
    if (star.detail() instanceof Node.Prefix prefix && input.tableOf(star).isEmpty()) {
      throw clause.refuse(
          star.start(),
          "there is no table "
              + Messages.quote(prefix.table())
              + " here."
              + Messages.suggest(prefix.table(), input.tables()));
    } else if (input.size() == 0) {
      throw clause.refuse(star.start(), "a star needs a table, after from.");
    }
    return input.tableOf(star).map(input::columnsOf).orElseGet(input::columns);
  }

  /** In {@code group by}, the input's names win over the result's. */
  Grouping groupBy(Query.GroupBy groupBy, Scope rows, RowFunctions rowFunctions) {
    List<Item> groups = new ArrayList<>();
    Map<Integer, Integer> groupOfColumn = new HashMap<>();
    for (Node node : groupBy.keys()) {
      Optional<Integer> position =
          node.kind() == Node.Kind.NAME && rows.owns(node) ? Optional.empty() : positionOf(node);
      position.ifPresent(column -> groupOfColumn.put(column, groups.size()));
      Written group =
          position.map(written::get).orElseGet(() -> new Written(node, unnamed.of(node), null));
      groups.add(new Item(group.name(), termOf(group, rows.withRowFunctions(rowFunctions))));
      queries.checkWidth(groups.size());
    }
    Grouping grouping = new Grouping(rows, groups, groupBy.sets(), queries.limits());
    List<Item> fields = grouping.groups();
    groupOfColumn.forEach((column, group) -> terms.put(column, fields.get(group).term()));
    return grouping;
  }

  void bind(Scope scope) {
    for (int i = 0; i < written.size(); i++) {
      if (!terms.containsKey(i)) {
        terms.put(i, termOf(written.get(i), scope));
      }
    }
  }

  private Term termOf(Written column, Scope scope) {
    return column.column() == null
        ? new Binder(clause, scope).bind(column.node()).term()
        : scope.inGroup(clause, column.node(), column.column()).term();
  }

  List<SortKey> order(List<Query.Ordering> orderBy, Scope scope, boolean distinct) {
    Set<Expression> shown =
        terms.values().stream().map(Term::expression).collect(Collectors.toSet());
    List<SortKey> order = new ArrayList<>();
    for (Query.Ordering ordering : orderBy) {
      Operand key = key(ordering.key(), scope);
      if (distinct && !Selection.followsFrom(key.term().expression(), shown)) {
        throw clause.refuse(
            ordering.key().start(),
            "with distinct, rows can be ordered only by the result's columns.");
      }
      order.addAll(new Typing(clause).sortKeys(key, ordering, order.isEmpty()));
      queries.checkWidth(order.size());
    }
    return order;
  }

  /** Binds a result column's position or name, or else an expression. Call {@link #bind} first. */
  Operand key(Node node, Scope scope) {
    return positionOf(node)
        .map(position -> new Operand(node, requireNonNull(terms.get(position))))
        .orElseGet(() -> new Binder(clause, scope).bind(node));
  }

  private Optional<Integer> positionOf(Node node) {
    if (node.kind() == Node.Kind.NAME && node.detail() == null) {
      String key = Names.key(node.text());
      List<Integer> found =
          IntStream.range(0, keys.size()).filter(i -> keys.get(i).equals(key)).boxed().toList();
      if (found.stream().map(this::identityOf).distinct().count() > 1) {
        throw clause.refuse(
            node.start(),
            Messages.quote(node.text())
                + " could be more than one of the result's columns. Give its position.");
      }
      return found.stream().findFirst();
    } else if (node.kind() == Node.Kind.NUMBER) {
      if (!node.text().matches("0*[1-9]\\d{0,8}")
          || Integer.parseInt(node.text()) > written.size()) {
        throw clause.refuse(
            node.start(),
            "a number here is the position of one of the result's columns, from 1 to "
                + written.size()
                + ". A column's name that is a number goes in \"double quotes\".");
      }
      return Optional.of(Integer.parseInt(node.text()) - 1);
    } else if (node.kind() == Node.Kind.STRING || node.kind() == Node.Kind.GIVEN_NUMBER) {
      throw clause.refuse(
          node.start(),
          "this is the same for every row. Give a column's name or its position, and not in single quotes or as a value.");
    }
    // Each reading of a subquery gives other symbols, so only its text shows that it is repeated.
    // The same goes for a function that gives rows.
    return node.has(each -> each.query().isPresent() || RowFunctions.isCall(each))
        ? IntStream.range(0, written.size())
            .boxed()
            .filter(i -> unnamed.textOf(written.get(i).node()).equals(unnamed.textOf(node)))
            .findFirst()
        : Optional.empty();
  }

  /** A value that is equal for two of the result's columns if they are plainly the same column. */
  private Object identityOf(int position) {
    Written column = written.get(position);
    List<Item> found =
        column.column() != null
            ? List.of(column.column())
            : column.node().kind() == Node.Kind.NAME ? input.find(column.node()) : List.of();
    return terms.containsKey(position)
        ? requireNonNull(terms.get(position)).expression()
        : found.isEmpty() ? position : found.get(0).expression();
  }

  /** Call {@link #bind} first. */
  List<Item> items() {
    return IntStream.range(0, written.size())
        .mapToObj(i -> new Item(written.get(i).name(), requireNonNull(terms.get(i))))
        .toList();
  }

  BoundQuery select(Relation rows, List<SortKey> order, boolean distinct) {
    return new BoundQuery(
        Selection.of(rows, items(), order, distinct, queries.symbols()),
        written.stream().map(Written::node).toList());
  }
}
