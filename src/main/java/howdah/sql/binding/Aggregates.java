package howdah.sql.binding;

import howdah.engine.aggregate.Aggregate;
import howdah.engine.aggregate.Percentile;
import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.value.Type;
import howdah.sql.relation.Relation;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import howdah.sql.syntax.Query;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Binds a call of an aggregate, for a group or a window. It is built from the simple aggregates
 * that tasks know, such as sums and counts. Those are exact, so a variance built from them is too.
 *
 * @param rows binds the arguments
 * @param totals gives the symbol that will have a simple aggregate's value
 */
record Aggregates(Clause clause, Binder rows, Function<Aggregate, Expression> totals) {
  private static final List<String> SPREADS =
      List.of("stddev", "stddev_samp", "stddev_pop", "variance", "var_samp", "var_pop");

  static final List<String> NAMES =
      Relation.concat(
          List.of(
              "count",
              "sum",
              "min",
              "max",
              "avg",
              "median",
              "percentile_cont",
              "percentile_disc",
              "bool_and",
              "bool_or"),
          SPREADS);

  /** Whether the node calls an aggregate of a group, that is, one without {@code over}. */
  static boolean isAggregate(Node node) {
    return node.isCall() && NAMES.contains(node.text()) && node.suffixes().over() == null;
  }

  Term of(Node call) {
    String function = call.text();
    boolean distinct = call.kind() == Node.Kind.DISTINCT_CALL;
    Query.Ordering withinGroup = call.suffixes().withinGroup();
    boolean percentile = function.startsWith("percentile_");
    if (call.children().size() != 1 || percentile != (withinGroup != null)) {
      throw clause.refuse(
          call.start(),
          function.equals("count")
              ? "write count(*), count(x) or count(distinct x)."
              : "write it as "
                  + function
                  + (percentile ? "(0.95) within group (order by x)." : "(x)."));
    } else if (distinct
        && (percentile || function.equals("median") || SPREADS.contains(function))) {
      throw clause.unsupported(
          call.start(), "distinct in " + function, "Drop the repeats in a step before it.");
    }
    Node value = withinGroup == null ? call.children().get(0) : withinGroup.key();
    boolean ofRows =
        function.equals("count")
            && !distinct
            && value.kind() == Node.Kind.STAR
            && value.detail() == null;
    Operand operand =
        ofRows ? new Operand(value, Term.of(Expression.integer(1))) : rows.bind(value);
    check(function, operand);
    Expression argument = filtered(operand.term().expression(), call.suffixes().filter());
    Expression result =
        withinGroup == null
            ? compute(function, argument, distinct)
            : totals.apply(new Aggregate(percentileOf(call, withinGroup), argument));
    boolean divides = function.equals("avg") || SPREADS.contains(function);
    return result.type() == Type.DECIMAL && (divides || operand.term().isQuotient())
        ? Term.quotient(result)
        : Term.of(result);
  }

  private void check(String function, Operand operand) {
    Typing typing = new Typing(clause);
    switch (function) {
      case "count" -> {}
      case "min", "max", "percentile_disc" -> typing.refuseIfUnclear(operand);
      case "bool_and", "bool_or" -> typing.require(operand, Type.BOOLEAN);
      default -> typing.require(operand, Type.DECIMAL);
    }
  }

  /** Makes the argument null where {@code filter} does not hold, since aggregates skip nulls. */
  private Expression filtered(Expression argument, @Nullable Node filter) {
    return filter == null
        ? argument
        : Expression.of(
            Operator.CASE,
            argument.type(),
            List.of(rows.condition(filter), argument, Expression.NULL));
  }

  private Expression compute(String function, Expression argument, boolean distinct) {
    Aggregate.Kind count = distinct ? Aggregate.Kind.COUNT_DISTINCT : Aggregate.Kind.COUNT;
    Aggregate.Kind sum = distinct ? Aggregate.Kind.SUM_DISTINCT : Aggregate.Kind.SUM;
    return switch (function) {
      case "count" -> total(count, argument);
      case "sum" -> total(sum, argument);
      case "avg" -> decimal(Operator.DIVIDE, total(sum, argument), total(count, argument));
      case "min", "bool_and" -> total(Aggregate.Kind.MIN, argument);
      case "max", "bool_or" -> total(Aggregate.Kind.MAX, argument);
      case "median" -> totals.apply(new Aggregate(Percentile.MEDIAN, argument));
      default -> {
        Expression variance = variance(argument, function.endsWith("_pop"));
        yield function.startsWith("stddev") ? Expression.call("sqrt", variance) : variance;
      }
    };
  }

  /** With too few values the divisor is zero, which gives null. */
  private Expression variance(Expression value, boolean ofPopulation) {
    Expression count = total(Aggregate.Kind.COUNT, value);
    Expression sum = total(Aggregate.Kind.SUM, value);
    Expression squares = total(Aggregate.Kind.SUM, decimal(Operator.MULTIPLY, value, value));
    Expression spread =
        decimal(
            Operator.ADD,
            decimal(Operator.MULTIPLY, count, squares),
            decimal(Operator.NEGATE, decimal(Operator.MULTIPLY, sum, sum)));
    Expression degrees =
        ofPopulation ? count : decimal(Operator.ADD, count, Expression.integer(-1));
    return decimal(Operator.DIVIDE, spread, decimal(Operator.MULTIPLY, count, degrees));
  }

  private Percentile percentileOf(Node call, Query.Ordering order) {
    BigDecimal fraction = Literals.constant(clause, call.children().get(0), "the fraction");
    if (fraction.signum() < 0 || fraction.compareTo(BigDecimal.ONE) > 0) {
      throw clause.refuse(
          call.children().get(0).start(),
          "the fraction must be from 0 to 1, as 0.95 is for the 95th percentile.");
    }
    return new Percentile(fraction, call.text().equals("percentile_cont"), order.descending());
  }

  private Expression total(Aggregate.Kind kind, Expression argument) {
    return totals.apply(new Aggregate(kind, argument));
  }

  static Expression decimal(Operator operator, Expression... operands) {
    return Expression.of(operator, Type.DECIMAL, List.of(operands));
  }
}
