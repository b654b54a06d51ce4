package howdah.sql.binding;

import howdah.engine.expression.Expression;
import howdah.engine.pass.Pass;
import howdah.engine.value.Type;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.text.Names;
import howdah.settings.Settings;
import howdah.sql.relation.Relation;
import howdah.sql.relation.Symbols;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Mentions;
import howdah.sql.syntax.Node;
import howdah.sql.syntax.Query;
import howdah.sql.syntax.Token;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Binds a statement's queries. An instance has the tables and outer columns that one can see. */
public final class Queries {
  /** Each window function keeps a few blocks of rows in a task's memory. */
  private static final int MOST_WINDOW_FUNCTIONS = 200;

  /** What all the queries of a statement share. */
  private static final class Statement {
    final Clause clause;
    final Symbols symbols;
    final Settings.Limits limits;
    int windowFunctions;

    Statement(Clause clause, Symbols symbols, Settings.Limits limits) {
      this.clause = clause;
      this.symbols = symbols;
      this.limits = limits;
    }
  }

  /** A table that can be named. Each call of {@code rows} gives its columns new symbols. */
  public record Table(String name, Supplier<Selection> rows) {}

  private final Statement statement;
  private final List<Table> tables;
  private final @Nullable Scope outer;
  private final List<Query.Output> outputs;

  private Queries(
      Statement statement, List<Table> tables, @Nullable Scope outer, List<Query.Output> outputs) {
    this.statement = statement;
    this.tables = tables;
    this.outer = outer;
    this.outputs = outputs;
  }

  /** The result of a parsed statement over these tables, and no others. */
  public static Selection bind(
      Clause clause, Query query, List<Table> tables, Symbols symbols, Settings.Limits limits) {
    return new Queries(new Statement(clause, symbols, limits), tables, null, List.of())
        .bind(query)
        .selection();
  }

  BoundQuery bind(Query query) {
    if (query instanceof Query.With with) {
      return defining(with).bind(with.body());
    } else if (query instanceof Query.Limited limited) {
      BoundQuery body = bind(limited.body());
      long offset = count(limited.offset(), "offset", 0);
      return new BoundQuery(
          body.selection().limited(offset, count(limited.limit(), "limit", Pass.NO_LIMIT)),
          body.nodes());
    } else if (query instanceof Query.Ordered ordered) {
      return ordered.body() instanceof Query.Select select
          ? select(select, ordered.orderBy())
          : SelectList.reorder(this, bind(ordered.body()), ordered.orderBy());
    } else if (query instanceof Query.Combination combination) {
      return new Combinations(this)
          .of(combination, bind(combination.left()), bind(combination.right()));
    }
    return query instanceof Query.Select select
        ? select(select, List.of())
        : new Combinations(this).of((Query.Values) query);
  }

  private BoundQuery select(Query.Select select, List<Query.Ordering> orderBy) {
    return new Selects(new Queries(statement, tables, outer, select.outputs()), select)
        .bind(orderBy);
  }

  private long count(@Nullable Node node, String noun, long otherwise) {
    return node == null || node.isNull() ? otherwise : Literals.whole(clause(), node, noun, 0);
  }

  /** Each definition sees those before it. One that reads no outer row is computed at most once. */
  private Queries defining(Query.With with) {
    Queries queries = this;
    Set<String> defined = new HashSet<>();
    for (Query.Definition definition : with.definitions()) {
      Token name = definition.alias().name();
      if (!defined.add(Names.key(name.text()))) {
        throw clause()
            .refuse(name.start(), "this with already defines " + Messages.quote(name.text()) + ".");
      }
      Selection bound =
          with.recursive()
              ? new RecursiveQuery(queries, definition).bind()
              : queries.bind(definition.query()).selection();
      List<Item> columns = Sources.renamed(clause(), bound.columns(), definition.alias());
      Relation rows = symbols().sharedIfUncorrelated(bound.relation());
      Table table =
          new Table(name.text(), () -> Selection.of(rows, columns, List.of(), false, symbols()));
      queries = queries.with(table);
    }
    return queries;
  }

  /** The binder that also sees this table, before any other of its name. */
  Queries with(Table table) {
    return new Queries(statement, Relation.concat(List.of(table), tables), outer, outputs);
  }

  Selection table(Token name) {
    return tables
        .get(positionOf(clause(), name, tables.stream().map(Table::name).toList()))
        .rows()
        .get();
  }

  /** Refuses a statement that names an unknown function. */
  public static void checkFunctions(Clause clause, Mentions mentions) {
    for (Node call : mentions.calls()) {
      if (!Binder.functionsOf(clause).contains(call.text())) {
        throw Binder.unknownFunction(clause, call);
      }
    }
  }

  private static int positionOf(Clause clause, Token table, List<String> names) {
    int position = Names.indexOf(names, table.text());
    if (position < 0) {
      throw unknownTable(clause, table, names);
    }
    return position;
  }

  public static HowdahException unknownTable(Clause clause, Token table, List<String> known) {
    return clause.refuse(
        table.start(),
        "there is no table "
            + Messages.quote(table.text())
            + "."
            + (known.isEmpty() ? "" : Messages.suggest(table.text(), known))
            + " A statement reads your tables by their names, another owner's as \"owner/name\", and the job's input as input. To name a dataset or a job, give params \"tables\": {\"name\": \"ds_…\"}, or a saved query a parameter of the type table.");
  }

  /** The binder for a subquery within an expression that has this scope. */
  Queries within(Scope scope) {
    return new Queries(statement, tables, scope, List.of());
  }

  /** The scope of expressions over {@code input}. Their subqueries go to {@code additions}. */
  Scope scopeOf(Namespace input, Additions additions) {
    return new Scope(
        symbols(), input, Namespace.EMPTY, null, new Scope.Block(this, additions, null, null));
  }

  @Nullable Scope outer() {
    return outer;
  }

  /** Whether the select that is being read gives one of its columns this name. */
  boolean givesName(String name) {
    return outputs.stream()
        .anyMatch(each -> each.alias() != null && Names.key(each.alias()).equals(Names.key(name)));
  }

  Expression newWindowFunction(String name, Type type) {
    if (++statement.windowFunctions > MOST_WINDOW_FUNCTIONS) {
      throw symbols().tooLarge(MOST_WINDOW_FUNCTIONS + " window functions");
    }
    return symbols().create(name, type);
  }

  void checkWidth(int columns) {
    if (columns > limits().columns()) {
      throw HowdahException.overLimit(
          clause().path(), "a select is over the limit of " + limits().columns() + " columns.");
    }
  }

  Clause clause() {
    return statement.clause;
  }

  Symbols symbols() {
    return statement.symbols;
  }

  Settings.Limits limits() {
    return statement.limits;
  }
}
