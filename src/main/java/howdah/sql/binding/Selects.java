package howdah.sql.binding;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.sort.SortKey;
import howdah.engine.value.Type;
import howdah.sql.relation.Relation;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import howdah.sql.syntax.Query;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads one select: its tables, filter, groups, windows and result, in SQL's order of work. */
record Selects(Queries queries, Query.Select select) {
  private static final Query.GroupBy ONE_GROUP = new Query.GroupBy(List.of(), List.of());

  BoundQuery bind(List<Query.Ordering> orderBy) {
    Clause clause = queries.clause();
    Sources.Bound from =
        select.from() == null
            ? Sources.Bound.NOTHING
            : new Sources(queries).bind(select.from(), Namespace.EMPTY);
    Additions forRows = new Additions(queries.symbols());
    Scope rows = queries.scopeOf(from.names(), forRows);
    Relation relation = new Filtering(clause, rows, select.where()).applyTo(from.relation());

    SelectList list = new SelectList(queries, select.outputs(), from.names());
    RowFunctions inKeys = new RowFunctions(clause, queries.symbols());
    Grouping grouping =
        isGrouped(orderBy)
            ? list.groupBy(Objects.requireNonNullElse(select.groupBy(), ONE_GROUP), rows, inKeys)
            : null;
    Additions forResult = new Additions(queries.symbols());
    Scope result =
        (grouping == null ? rows : rows.groupedBy(grouping)).adding(forResult, select.windows());
    RowFunctions inResult = new RowFunctions(clause, queries.symbols());
    list.bind(result.withRowFunctions(inResult));
    if (!inKeys.isEmpty() && !inResult.isEmpty()) {
      throw clause.unsupported(
          select.outputs().get(0).node().start(),
          "a function that gives rows, both in group by and apart from it in the result,",
          "Call it after from.");
    }
    UnaryOperator<Relation> qualify = qualify(result, list, inResult);
    Filtering having = new Filtering(clause, result, select.having());
    List<SortKey> order = list.order(orderBy, result, select.distinct());
    List<Expression> distinctOn =
        select.distinctOn().stream()
            .map(node -> list.key(node, result).term().expression())
            .toList();

    if (grouping != null) {
      relation = having.applyTo(grouping.of(inKeys.addTo(forRows.addTo(relation))));
    }
    relation = inResult.addTo(qualify.apply(forResult.addTo(relation)));
    if (!distinctOn.isEmpty()) {
      relation = firstOfEach(relation, distinctOn, order);
    }
    return list.select(relation, order, select.distinct());
  }

  /**
   * Binds the filter that follows the windows. It may use the result's names where the input has no
   * such column.
   */
  private UnaryOperator<Relation> qualify(Scope result, SelectList list, RowFunctions inResult) {
    Node written = select.qualify();
    if (written == null) {
      return rows -> rows;
    } else if (!inResult.isEmpty()) {
      throw queries
          .clause()
          .unsupported(
              written.start(),
              "beside a function that gives rows, qualify",
              "Call that function after from.");
    }
    Scope shared =
        result.withResult(list.items().stream().filter(item -> !result.has(item.name())).toList());
    // It shares the result's windows, so that both break ties alike, unless one of its own must
    // follow them.
    Additions additions = new Additions(queries.symbols());
    Scope scope =
        written.has(each -> each.suffixes().over() != null && shared.readsResult(each))
            ? shared.adding(additions, select.windows())
            : shared;
    Expression condition = new Binder(queries.clause(), scope).condition(written);
    return rows -> additions.addTo(rows).where(List.of(condition));
  }

  private boolean isGrouped(List<Query.Ordering> orderBy) {
    return select.groupBy() != null
        || select.having() != null
        || Stream.of(
                select.outputs().stream().map(Query.Output::node),
                orderBy.stream().map(Query.Ordering::key),
                Stream.ofNullable(select.qualify()),
                select.windows().values().stream().flatMap(window -> window.nodes().stream()))
            .flatMap(nodes -> nodes)
            .anyMatch(node -> node.has(Aggregates::isAggregate));
  }

  private Relation firstOfEach(Relation rows, List<Expression> keys, List<SortKey> order) {
    Expression number = queries.symbols().create("distinct on", Type.INTEGER);
    return Relation.Window.numbering(rows, keys, order, number, true)
        .where(List.of(Expression.test(Operator.EQUAL, number, Expression.integer(1))));
  }
}
