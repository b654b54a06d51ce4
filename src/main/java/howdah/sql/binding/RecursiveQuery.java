package howdah.sql.binding;

import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.sql.relation.Recursion;
import howdah.sql.relation.Symbols;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Query;
import howdah.sql.syntax.Token;
import java.util.List;

/** Binds a definition of {@code with recursive}, which may or may not read itself. */
final class RecursiveQuery {
  private final Queries queries;
  private final Clause clause;
  private final Symbols symbols;
  private final Query.Definition definition;
  private final Token name;
  private int readings;

  RecursiveQuery(Queries queries, Query.Definition definition) {
    this.queries = queries;
    this.definition = definition;
    clause = queries.clause();
    symbols = queries.symbols();
    name = definition.alias().name();
  }

  Selection bind() {
    Queries withoutItself =
        queries.with(
            new Queries.Table(
                name.text(),
                () -> {
                  throw misuse();
                }));
    if (!(definition.query() instanceof Query.Combination union && union.operator().is("union"))) {
      return withoutItself.bind(definition.query()).selection();
    }
    BoundQuery first = withoutItself.bind(union.left());
    // The step may widen a column, as from integer to decimal, and is then read again with the
    // wider type.
    for (List<Item> columns = first.columns(); ; ) {
      List<Item> before =
          Sources.renamed(
              clause,
              columns.stream().map(each -> each.as(symbols.createFor(each.expression()))).toList(),
              definition.alias());
      Recursion recursion = new Recursion(name.text(), Item.expressions(before), symbols);
      readings = 0;
      BoundQuery step =
          queries
              .with(
                  new Queries.Table(
                      name.text(),
                      () -> {
                        if (++readings > 1) {
                          throw misuse();
                        }
                        return new Selection(recursion.round(), before);
                      }))
              .bind(union.right());
      if (readings == 0) {
        return new Combinations(queries).of(union, first, step).selection();
      }
      Combinations.Sides sides = new Combinations(queries).align(union.operator(), first, step);
      if (typesOf(sides.columns()).equals(typesOf(columns))) {
        if (!symbols.freeIn(sides.first()).isEmpty() || !symbols.freeIn(sides.second()).isEmpty()) {
          throw clause.unsupported(
              name.start(),
              "a recursive query that reads an outer query's columns",
              "Start it from all the outer rows, carry their key along, and join on that.");
        }
        return new Selection(
            recursion.of(
                sides.first(), sides.second(), Item.expressions(sides.columns()), !union.all()),
            sides.columns());
      }
      columns = sides.columns();
    }
  }

  private static List<String> typesOf(List<Item> columns) {
    return columns.stream()
        .map(each -> each.term().type() + " of " + each.term().element())
        .toList();
  }

  private HowdahException misuse() {
    return clause.refuse(
        name.start(),
        "a recursive query is its first rows, then union or union all, and then a select that reads "
            + Messages.quote(name.text())
            + " once. An order or a limit belongs in the query that uses it.");
  }
}
