package howdah.sql.binding;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.join.JoinKind;
import howdah.error.Messages;
import howdah.sql.relation.Decorrelation;
import howdah.sql.relation.Relation;
import howdah.sql.relation.Symbols;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.From;
import howdah.sql.syntax.Node;
import howdah.sql.syntax.Query;
import howdah.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads what follows {@code from}. */
record Sources(Queries queries) {
  /** Joined rows, and the names of their columns. */
  record Bound(Relation relation, Namespace names) {
    static final Bound NOTHING = new Bound(Relation.Values.ONE_ROW, Namespace.EMPTY);
  }

  /** {@code before} has the tables to the left of {@code from}, which a lateral query may read. */
  Bound bind(From from, Namespace before) {
    if (from instanceof From.Table table) {
      return named(queries.table(table.name()), table.alias());
    } else if (from instanceof From.Derived derived) {
      Queries inside =
          derived.lateral()
              ? queries.within(queries.scopeOf(before, new Additions(symbols())))
              : queries;
      return named(inside.bind(derived.query()).selection(), derived.alias());
    } else if (from instanceof From.Call call) {
      return called(call, before);
    }
    From.Join join = (From.Join) from;
    Bound left = bind(join.left(), before);
    return join(join, left, bind(join.right(), before.plus(left.names())));
  }

  /** As in PostgreSQL, the table's name also names its one column of values. */
  private Bound called(From.Call from, Namespace before) {
    Node call = from.call();
    if (!RowFunctions.isCall(call)) {
      throw clause()
          .unsupported(
              call.start(),
              "as a table, " + Messages.quote(call.text()),
              "The functions that give rows are " + String.join(", ", RowFunctions.NAMES) + ".");
    }
    Query.Alias alias =
        Objects.requireNonNullElse(
            from.alias(),
            new Query.Alias(
                new Token(Token.Kind.WORD, call.text(), call.start(), call.end()), List.of()));
    // Each list of an unnest gives a column.
    List<Node> calls =
        call.text().equals("unnest") && call.children().size() > 1
            ? call.children().stream()
                .map(list -> call.replacedBy(call.kind(), call.text(), List.of(list)))
                .toList()
            : List.of(call);
    String name =
        call.text().startsWith("json")
            ? "value"
            : calls.size() == 1 ? alias.name().text() : call.text();
    Additions additions = new Additions(symbols());
    // The arguments are read as a lateral query's are, in which the tables before are outer ones.
    Binder binder =
        new Binder(
            clause(),
            queries
                .within(queries.scopeOf(before, new Additions(symbols())))
                .scopeOf(Namespace.EMPTY, additions));
    RowFunctions functions = new RowFunctions(clause(), symbols());
    List<Item> columns = new ArrayList<>();
    calls.forEach(each -> columns.add(new Item(name, functions.add(each, binder))));
    if (from.withOrdinality()) {
      columns.add(new Item("ordinality", Term.of(functions.number())));
    }
    Bound rows =
        named(
            new Selection(functions.addTo(additions.addTo(Relation.Values.ONE_ROW)), columns),
            alias);
    return calls.size() == 1 && alias.columns().isEmpty()
        ? new Bound(rows.relation(), rows.names().alsoCallingFirst(alias.name().text()))
        : rows;
  }

  private Bound named(Selection rows, Query.@Nullable Alias alias) {
    return new Bound(
        rows.relation(),
        alias == null
            ? Namespace.of(null, rows.columns())
            : Namespace.of(alias.name().text(), renamed(clause(), rows.columns(), alias)));
  }

  static List<Item> renamed(Clause clause, List<Item> columns, Query.Alias alias) {
    if (alias.columns().size() > columns.size()) {
      throw clause.refuse(
          alias.name().start(),
          "this names "
              + alias.columns().size()
              + " columns, but the table has "
              + columns.size()
              + ".");
    }
    List<Item> named = new ArrayList<>(columns);
    for (int i = 0; i < alias.columns().size(); i++) {
      named.set(i, new Item(alias.columns().get(i).text().strip(), columns.get(i).term()));
    }
    return named;
  }

  private Bound join(From.Join join, Bound left, Bound right) {
    for (String table : right.names().tables()) {
      if (left.names().tables().contains(table)) {
        throw clause()
            .refuse(
                join.position(),
                "two tables here are called "
                    + Messages.quote(table)
                    + ". Give one another name, with as.");
      }
    }
    Namespace both = left.names().plus(right.names());
    symbols().spend(both.size());
    List<Expression> keys = new ArrayList<>();
    List<Item> merged = new ArrayList<>();
    for (Node name : sharedNames(join, left.names(), right.names())) {
      List<Operand> pair = List.of(column(left, name), column(right, name));
      Expression equal = new Typing(clause()).apply(Operator.EQUAL, pair).expression();
      keys.add(equal);
      merged.add(
          new Item(left.names().find(name).get(0).name(), mergedValue(join.kind(), equal, pair)));
    }
    Relation joined =
        join.kind() == From.Kind.INNER
            ? new Filtering(clause(), queries.scopeOf(both, new Additions(symbols())), join.on())
                .applyTo(connect(JoinKind.INNER, left.relation(), right.relation(), keys))
            : outerJoin(join, left.relation(), right.relation(), both, keys);
    if (join.kind() == From.Kind.SEMI || join.kind() == From.Kind.ANTI) {
      return new Bound(joined, left.names());
    } else if (merged.isEmpty()) {
      return new Bound(joined, both);
    }
    Map<Expression, Expression> cells = Relation.unchanged(joined.columns());
    merged.replaceAll(item -> item.expression().isColumn() ? item : computed(item, cells));
    return new Bound(
        cells.size() == joined.columns().size() ? joined : new Relation.Project(joined, cells),
        both.merging(merged));
  }

  private Item computed(Item item, Map<Expression, Expression> cells) {
    Expression symbol = symbols().create(item.name(), item.term().type());
    cells.put(symbol, item.expression());
    return item.as(symbol);
  }

  /**
   * For any join but an inner one. A subquery in the condition is joined with the one side whose
   * columns it reads.
   */
  private Relation outerJoin(
      From.Join join, Relation left, Relation right, Namespace both, List<Expression> keys) {
    Additions additions = new Additions(symbols());
    Node on = join.on();
    List<Expression> conditions =
        on == null
            ? keys
            : List.of(new Binder(clause(), queries.scopeOf(both, additions)).condition(on));
    boolean readsLeft = additions.readsColumnsOf(left);
    if (readsLeft && additions.readsColumnsOf(right)) {
      throw clause()
          .unsupported(
              join.position(),
              "in an outer join's condition, subqueries that read both its sides",
              "");
    }
    Relation first = readsLeft ? additions.addTo(left) : left;
    Relation second = readsLeft ? right : additions.addTo(right);
    if (join.kind() != From.Kind.RIGHT && join.kind() != From.Kind.FULL) {
      return connect(JoinKind.valueOf(join.kind().name()), first, second, conditions);
    } else if (reads(right, left)) {
      throw clause()
          .refuse(
              join.position(),
              "a lateral query cannot read the other side of a right or a full join.");
    }
    return join.kind() == From.Kind.RIGHT
        ? Relation.Join.of(JoinKind.LEFT, second, first, conditions)
        : Relation.Join.of(JoinKind.FULL, first, second, conditions);
  }

  private Relation connect(
      JoinKind kind, Relation left, Relation right, List<Expression> conditions) {
    Relation outer = reads(right, left) ? symbols().sharedIfUncorrelated(left) : left;
    return Decorrelation.of(Relation.Join.of(kind, outer, right, conditions), outer, symbols());
  }

  private boolean reads(Relation lateral, Relation other) {
    return symbols().freeIn(lateral).intersects(symbols().readBy(other.columns()));
  }

  /** The names in {@code using}, or for a natural join those that both sides have. */
  private static List<Node> sharedNames(From.Join join, Namespace left, Namespace right) {
    if (!join.natural()) {
      return join.using().stream()
          .map(name -> Node.leaf(Node.Kind.NAME, name.text(), name.start(), name.end()))
          .toList();
    }
    return left.columns().stream()
        .filter(column -> !right.find(column.name()).isEmpty())
        .map(
            column ->
                Node.leaf(
                    Node.Kind.NAME,
                    column.name(),
                    join.position(),
                    join.position() + "natural".length()))
        .toList();
  }

  private Operand column(Bound side, Node name) {
    Scope scope = new Scope(symbols(), side.names(), Namespace.EMPTY, null, null);
    return new Operand(name, scope.resolve(clause(), name).term());
  }

  /** A {@code using} column has the value of the side that is present, in the common type. */
  private static Term mergedValue(From.Kind kind, Expression equal, List<Operand> pair) {
    Expression either =
        Expression.call("coalesce", equal.arguments().get(0), equal.arguments().get(1));
    int side = kind == From.Kind.RIGHT ? 1 : 0;
    Expression own = equal.arguments().get(side);

    if (kind == From.Kind.FULL || own.type() != either.type()) {
      return Term.anyOf(
          kind == From.Kind.FULL
              ? either
              : Expression.of(Operator.CAST, either.type(), List.of(own)),
          pair);
    }
    return own.isColumn() ? pair.get(side).term() : Term.of(own);
  }

  private Clause clause() {
    return queries.clause();
  }

  private Symbols symbols() {
    return queries.symbols();
  }
}
