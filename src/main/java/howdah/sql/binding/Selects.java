package howdah.sql.binding;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.sort.SortKey;
import howdah.engine.value.Type;
import howdah.sql.relation.Relation;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Query;
import java.util.List;
import java.util.stream.Stream;

/** Reads one select: its tables, filter, groups, windows and result, in SQL's order of work. */
record Selects(Queries queries, Query.Select select) {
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
    Grouping grouping = isGrouped(orderBy) ? list.groupBy(select.groupBy(), rows) : null;
    Additions forResult = new Additions(queries.symbols());
    Scope result =
        (grouping == null ? rows : rows.groupedBy(grouping)).adding(forResult, select.windows());
    list.bind(result);
    Filtering having = new Filtering(clause, result, select.having());
    List<SortKey> order = list.order(orderBy, result, select.distinct());
    List<Expression> distinctOn =
        select.distinctOn().stream()
            .map(node -> list.key(node, result).term().expression())
            .toList();

    if (grouping != null) {
      relation = having.applyTo(grouping.of(forRows.addTo(relation)));
    }
    relation = forResult.addTo(relation);
    if (!distinctOn.isEmpty()) {
      relation = firstOfEach(relation, distinctOn, order);
    }
    return list.select(relation, order, select.distinct());
  }

  private boolean isGrouped(List<Query.Ordering> orderBy) {
    return !select.groupBy().isEmpty()
        || select.having() != null
        || Stream.of(
                select.outputs().stream().map(Query.Output::node),
                orderBy.stream().map(Query.Ordering::key),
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
