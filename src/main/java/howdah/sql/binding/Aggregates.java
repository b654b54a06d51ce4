package howdah.sql.binding;

import howdah.engine.aggregate.Aggregate;
import howdah.engine.aggregate.Percentile;
import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.value.Type;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Binds a call of an aggregate, for a group or a window. It is built from the simple aggregates
 * that tasks know, such as sums and counts.
 *
 * @param rows binds the arguments
 * @param totals gives the symbol that will have a simple aggregate's value
 */
record Aggregates(Clause clause, Binder rows, Function<Aggregate, Expression> totals) {
  private static final List<String> PLAIN =
      List.of(
          "count",
          "count_if",
          "sum",
          "min",
          "max",
          "avg",
          "median",
          "percentile_cont",
          "percentile_disc",
          "bool_and",
          "bool_or",
          "every");

  static final List<String> NAMES =
      Stream.of(
              PLAIN, Statistics.SPREADS, Statistics.OF_PAIRS, Sequences.NAMES, List.of("grouping"))
          .flatMap(List::stream)
          .toList();

  /** Whether the node calls an aggregate of a group, that is, one without {@code over}. */
  static boolean isAggregate(Node node) {
    return node.isCall() && NAMES.contains(node.text()) && node.suffixes().over() == null;
  }

  Term of(Node call) {
    String function = call.text();
    if (call.suffixes().ignoresNulls()) {
      throw clause.unsupported(
          call.start(), "in an aggregate, ignore nulls", "Write filter (where x is not null).");
    } else if (function.equals("grouping")) {
      throw clause.refuse(call.start(), "write it as grouping(key, ...), without over.");
    } else if (Sequences.NAMES.contains(function)) {
      return new Sequences(this, call).term();
    }
    checkUsage(call);
    boolean distinct = call.kind() == Node.Kind.DISTINCT_CALL;
    if (Statistics.OF_PAIRS.contains(function)) {
      List<Expression> pair =
          call.children().stream().map(each -> argument(call, rows.bind(each))).toList();
      return Term.quotient(new Statistics(this).ofPairs(function, pair.get(0), pair.get(1)));
    }
    Node value =
        call.suffixes().withinGroup()
            ? call.suffixes().order().get(0).key()
            : call.children().get(0);
    boolean ofRows =
        function.equals("count")
            && !distinct
            && value.kind() == Node.Kind.STAR
            && value.detail() == null;
    Operand operand =
        ofRows ? new Operand(value, Term.of(Expression.integer(1))) : rows.bind(value);
    if (operand.type() == Type.INTERVAL && function.matches("sum|avg|median|percentile_cont")) {
      Expression seconds =
          compute(call, filtered(call, Intervals.as(Type.DECIMAL, operand.term().expression())));
      return Term.of(
          function.equals("sum")
              ? Intervals.as(Type.INTERVAL, seconds)
              : Intervals.rounded(seconds));
    }
    Expression result = compute(call, argument(call, operand));
    boolean divides = function.equals("avg") || Statistics.SPREADS.contains(function);
    return result.type() == Type.DECIMAL && (divides || operand.term().isQuotient())
        ? Term.quotient(result)
        : Term.of(result);
  }

  private void checkUsage(Node call) {
    String function = call.text();
    boolean percentile = function.startsWith("percentile_");
    boolean ofPairs = Statistics.OF_PAIRS.contains(function);
    if (call.children().size() != (ofPairs ? 2 : 1)
        || percentile != call.suffixes().withinGroup()
        || call.suffixes().order().size() != (percentile ? 1 : 0)) {
      throw clause.refuse(
          call.start(),
          function.equals("count")
              ? "write count(*), count(x) or count(distinct x)."
              : "write it as "
                  + function
                  + (percentile
                      ? "(0.95) within group (order by x)."
                      : ofPairs ? "(y, x)." : "(x)."));
    } else if (call.kind() == Node.Kind.DISTINCT_CALL
        && !function.matches("count|sum|avg|min|max|bool_and|bool_or|every")) {
      throw clause.unsupported(
          call.start(), "distinct in " + function, "Drop the repeats in a step before it.");
    }
  }

  private Expression argument(Node call, Operand operand) {
    Typing typing = new Typing(clause);
    switch (call.text()) {
      case "count" -> {}
      case "min", "max", "percentile_disc" -> typing.refuseIfUnordered(operand);
      case "bool_and", "bool_or", "every", "count_if" -> typing.require(operand, Type.BOOLEAN);
      default -> typing.require(operand, Type.DECIMAL);
    }
    return filtered(call, operand.term().expression());
  }

  /**
   * Makes the argument null where the call's {@code filter} does not hold, since aggregates skip
   * nulls.
   */
  private Expression filtered(Node call, Expression argument) {
    Node filter = call.suffixes().filter();
    return filter == null ? argument : where(rows.condition(filter), argument);
  }

  static Expression where(Expression condition, Expression value) {
    return Expression.of(Operator.CASE, value.type(), List.of(condition, value, Expression.NULL));
  }

  private Expression compute(Node call, Expression argument) {
    boolean distinct = call.kind() == Node.Kind.DISTINCT_CALL;
    Aggregate.Kind count = distinct ? Aggregate.Kind.COUNT_DISTINCT : Aggregate.Kind.COUNT;
    Aggregate.Kind sum = distinct ? Aggregate.Kind.SUM_DISTINCT : Aggregate.Kind.SUM;
    return switch (call.text()) {
      case "count" -> total(count, argument);
      case "count_if" -> total(count, where(argument, Expression.integer(1)));
      case "sum" -> total(sum, argument);
      case "avg" -> decimal(Operator.DIVIDE, total(sum, argument), total(count, argument));
      case "min", "bool_and", "every" -> total(Aggregate.Kind.MIN, argument);
      case "max", "bool_or" -> total(Aggregate.Kind.MAX, argument);
      case "median" -> totals.apply(new Aggregate(Percentile.MEDIAN, argument));
      case "percentile_cont", "percentile_disc" ->
          totals.apply(new Aggregate(percentileOf(call), argument));
      default -> new Statistics(this).spread(call.text(), argument);
    };
  }

  private Percentile percentileOf(Node call) {
    BigDecimal fraction = Literals.constant(clause, call.children().get(0), "the fraction");
    if (fraction.signum() < 0 || fraction.compareTo(BigDecimal.ONE) > 0) {
      throw clause.refuse(
          call.children().get(0).start(),
          "the fraction must be from 0 to 1, as 0.95 is for the 95th percentile.");
    }
    return new Percentile(
        fraction,
        call.text().equals("percentile_cont"),
        call.suffixes().order().get(0).descending());
  }

  Expression total(Aggregate.Kind kind, Expression argument) {
    return totals.apply(new Aggregate(kind, argument));
  }

  static Expression decimal(Operator operator, Expression... operands) {
    return Expression.of(operator, Type.DECIMAL, List.of(operands));
  }
}
