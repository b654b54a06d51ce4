package howdah.plan.sql;

import howdah.error.HowdahException;
import howdah.mapreduce.aggregate.Aggregate;
import howdah.mapreduce.aggregate.Percentile;
import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.expression.Operator;
import howdah.mapreduce.row.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What measures are computed from: a row for each group, of the group's fields followed by every
 * aggregate that the measures and the order have mentioned.
 */
public final class Grouping {
  static final List<String> FUNCTIONS = List.of("count", "sum", "min", "max", "avg", "median");

  private final Scope rows;
  private final List<Item> groups;
  private final Map<Expression, Item> groupsByExpression = new HashMap<>();
  private final Map<Aggregate, Integer> aggregates = new LinkedHashMap<>();

  public Grouping(Scope rows, List<Item> groupBy) {
    this.rows = rows;
    groups = IntStream.range(0, groupBy.size()).mapToObj(i -> groupBy.get(i).movedTo(i)).toList();
    for (int i = 0; i < groups.size(); i++) {
      groupsByExpression.putIfAbsent(groupBy.get(i).expression(), groups.get(i));
    }
  }

  /** The group's fields, as columns of the group's row. */
  public List<Item> groups() {
    return groups;
  }

  public List<Aggregate> aggregates() {
    return List.copyOf(aggregates.keySet());
  }

  /** The scope of measures. */
  public Scope scope() {
    return rows.groupedBy(this);
  }

  static boolean isAggregate(Node node) {
    return (node.kind() == Node.Kind.CALL || node.kind() == Node.Kind.DISTINCT_CALL)
        && FUNCTIONS.contains(node.text());
  }

  /** The group's field that is this expression of the input's columns, if one is. */
  Optional<Item> groupOf(Expression expression) {
    return Optional.ofNullable(groupsByExpression.get(expression));
  }

  /** The node as a column of the group's row, if it is an aggregate or a computed group field. */
  Optional<Term> bind(Clause clause, Node node) {
    if (isAggregate(node)) {
      return Optional.of(aggregate(clause, node));
    }
    boolean ofInputAlone =
        !node.children().isEmpty()
            && node.find(
                    each ->
                        isAggregate(each)
                            || (each.kind() == Node.Kind.NAME && !rows.has(each.text())))
                .isEmpty();
    try {
      return ofInputAlone
          ? groupOf(new Binder(clause, rows).bind(node).term().expression()).map(Item::term)
          : Optional.empty();
    } catch (HowdahException notOverTheInput) {
      return Optional.empty(); // Its names may be the result's, which have other types.
    }
  }

  private Term aggregate(Clause clause, Node call) {
    String function = call.text();
    boolean distinct = call.kind() == Node.Kind.DISTINCT_CALL;
    if (call.children().size() != 1 || (distinct && !function.equals("count"))) {
      throw clause.refuse(
          call.start(),
          function.equals("count")
              ? "write count(*), count(x) or count(distinct x)."
              : "write it as " + function + "(x).");
    }
    if (function.equals("count") && !distinct && call.children().get(0).kind() == Node.Kind.STAR) {
      return column(Aggregate.Kind.COUNT, Expression.literal("1", Type.INTEGER), Type.INTEGER);
    }
    Typing typing = new Typing(clause);
    Operand operand = new Binder(clause, rows).bind(call.children().get(0));
    Expression argument = operand.term().expression();
    if (function.equals("count")) {
      return column(
          distinct ? Aggregate.Kind.COUNT_DISTINCT : Aggregate.Kind.COUNT, argument, Type.INTEGER);
    }
    typing.requireOrdered(operand);
    if (function.equals("min") || function.equals("max")) {
      return column(
          function.equals("min") ? Aggregate.Kind.MIN : Aggregate.Kind.MAX,
          argument,
          argument.type());
    }
    typing.require(operand, Type.DECIMAL);
    if (function.equals("median")) {
      return column(new Aggregate(Percentile.MEDIAN, argument), Type.DECIMAL);
    }
    Term sum =
        column(
            Aggregate.Kind.SUM,
            argument,
            argument.type() == Type.DECIMAL ? Type.DECIMAL : Type.INTEGER);
    if (function.equals("sum")) {
      return sum;
    }
    Term count = column(Aggregate.Kind.COUNT, argument, Type.INTEGER);
    return Term.of(
        Expression.of(
            Operator.DIVIDE, Type.DECIMAL, List.of(sum.expression(), count.expression())));
  }

  private Term column(Aggregate.Kind kind, Expression argument, Type type) {
    return column(new Aggregate(kind, argument), type);
  }

  private Term column(Aggregate aggregate, Type type) {
    int index = aggregates.computeIfAbsent(aggregate, first -> aggregates.size());
    return Term.of(Expression.column(groups.size() + index, type));
  }
}
