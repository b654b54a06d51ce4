package howdah.sql.binding;

import static java.util.Objects.requireNonNull;

import howdah.engine.aggregate.Aggregate;
import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.sql.relation.Conditions;
import howdah.sql.relation.Relation;
import howdah.sql.relation.Symbols;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Binds subqueries. Each becomes a join, and an expression over the columns that the join adds. */
final class Subqueries {
  private final Clause clause;
  private final Scope scope;
  private final Symbols symbols;
  private final Scope.Block block;
  private final Binder binder;

  Subqueries(Clause clause, Scope scope) {
    this.clause = clause;
    this.scope = scope;
    symbols = scope.symbols();
    block = requireNonNull(scope.block());
    binder = new Binder(clause, scope.withRowFunctions(null));
  }

  Term term(Node node) {
    if (node.kind() == Node.Kind.EXISTS) {
      return Term.of(block.additions().exists(anyRowOf(bind(node)), List.of()));
    } else if (node.kind() == Node.Kind.SUBQUERY) {
      return scalar(node);
    }
    List<Operand> subject = binder.row(node.children().get(0));
    return Term.of(subject.size() == 1 ? any(subject.get(0), node) : rowIn(subject, node));
  }

  /**
   * Turns {@code [not] exists} or {@code in (select …)} into a semi or anti join, and returns
   * whether it did. This is valid because a filter drops rows for unknown just as for false.
   */
  boolean tryAsSemiJoin(Node condition) {
    boolean negated = condition.is(Operator.NOT);
    Node test = negated ? condition.children().get(0) : condition;
    if (test.kind() == Node.Kind.EXISTS) {
      block.additions().require(!negated, anyRowOf(bind(test)), List.of());
      return true;
    } else if (negated
        || test.kind() != Node.Kind.ANY
        || !test.text().equals(Operator.EQUAL.name())) {
      return false;
    }
    List<Operand> subject = binder.row(test.children().get(0));
    BoundQuery query = bind(test);
    block
        .additions()
        .require(true, query.relation(), binder.equalities(subject, query.operands(), test));
    return true;
  }

  private BoundQuery bind(Node node) {
    return block.queries().within(scope).bind(node.query().orElseThrow());
  }

  /** Simplifies a query for {@code exists}: it needs no order, and one row if uncorrelated. */
  private Relation anyRowOf(BoundQuery query) {
    Relation rows = query.relation();
    rows =
        rows instanceof Relation.Limit limit && limit.offset() == 0 && limit.count() > 0
            ? limit.input()
            : rows;
    rows = rows instanceof Relation.Sort sort ? sort.input() : rows;
    return symbols.freeIn(rows).isEmpty() ? Relation.Sort.distinct(rows, List.of()) : rows;
  }

  private Term scalar(Node node) {
    BoundQuery query = bind(node);
    if (query.columns().size() != 1) {
      throw clause.refuse(
          node.start(),
          "a subquery that stands for a value must give one column, and this one gives "
              + query.columns().size()
              + ".");
    }
    Item column = query.columns().get(0);
    Expression value;
    if (query.relation() instanceof Relation.Project project
        && project.input() instanceof Relation.Grouped totals
        && totals.keys().isEmpty()) {
      value =
          block.additions().totals(totals, symbols.replace(column.expression(), project.cells()));
    } else {
      Summary summary = new Summary();
      Expression only = summary.add(new Aggregate(Aggregate.Kind.MIN, column.expression()));
      value =
          summary.of(
              query.relation(),
              Expression.of(Operator.ONLY, only.type(), List.of(only, summary.rows())));
    }
    return column.term().as(value);
  }

  /** Binds {@code any}: true if some row matches, or else unknown if a comparison met a null. */
  private Expression any(Operand subject, Node node) {
    BoundQuery query = bind(node);
    Operator operator = Operator.valueOf(node.text());
    Expression equal = binder.equalities(List.of(subject), query.operands(), node).get(0);
    Expression own = equal.arguments().get(0);
    Expression other = equal.arguments().get(1);
    Summary summary = new Summary();
    Relation rows = query.relation();
    Expression found;
    if (operator == Operator.EQUAL) {
      rows = symbols.sharedIfUncorrelated(rows);
      found = block.additions().exists(rows, List.of(equal));
    } else {
      new Typing(clause).apply(operator, List.of(subject, query.operands().get(0)));
      // If any value satisfies the comparison, then the least or the greatest does.
      found =
          Expression.test(
              Operator.OR,
              Expression.test(operator, own, summary.add(new Aggregate(Aggregate.Kind.MIN, other))),
              Expression.test(
                  operator, own, summary.add(new Aggregate(Aggregate.Kind.MAX, other))));
    }
    Expression count = summary.rows();
    Expression metNull =
        Expression.test(
            Operator.OR,
            Expression.test(
                Operator.GREATER, count, summary.add(new Aggregate(Aggregate.Kind.COUNT, other))),
            Expression.test(
                Operator.AND,
                Expression.test(Operator.IS_NULL, own),
                Expression.test(Operator.GREATER, count, Expression.integer(0))));
    return summary.of(rows, threeValued(found, metNull));
  }

  /**
   * Like {@link #any}, for a row of values. A comparison is unknown only if no pair differs. The
   * join that looks for such a comparison has no key, so it runs only on rows that have a null.
   */
  private Expression rowIn(List<Operand> subject, Node node) {
    if (!node.text().equals(Operator.EQUAL.name())) {
      throw clause.unsupported(
          node.start(), "except with in, a row of values against a subquery", "");
    }
    BoundQuery query = bind(node);
    Relation rows = symbols.sharedIfUncorrelated(query.relation());
    List<Expression> equal = binder.equalities(subject, query.operands(), node);
    Expression unknown = Expression.test(Operator.IS_NULL, Conditions.connect(Operator.AND, equal));
    Expression ownNull = Expression.test(Operator.EQUAL, hasNull(equal, 0), Expression.truth(true));
    return threeValued(
        block.additions().exists(rows, equal),
        Expression.test(
            Operator.OR,
            block.additions().exists(rows, List.of(ownNull, unknown)),
            block.additions().exists(rows, List.of(hasNull(equal, 1), unknown))));
  }

  private static Expression hasNull(List<Expression> equalities, int side) {
    return Conditions.connect(
        Operator.OR,
        equalities.stream()
            .map(each -> Expression.test(Operator.IS_NULL, each.arguments().get(side)))
            .toList());
  }

  private static Expression threeValued(Expression isTrue, Expression isUnknown) {
    return Expression.test(
        Operator.CASE,
        isTrue,
        Expression.truth(true),
        isUnknown,
        Expression.NULL,
        Expression.truth(false));
  }

  /** Aggregates over all the rows of a subquery. */
  private final class Summary {
    private final Map<Expression, Aggregate> aggregates = new LinkedHashMap<>();

    Expression add(Aggregate aggregate) {
      Expression symbol = symbols.create("a subquery", aggregate.type());
      aggregates.put(symbol, aggregate);
      return symbol;
    }

    Expression rows() {
      return add(Aggregate.countOfRows());
    }

    Expression of(Relation rows, Expression value) {
      return block.additions().totals(new Relation.Grouped(rows, Map.of(), aggregates), value);
    }
  }
}
