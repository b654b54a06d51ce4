package howdah.sql.binding;

import static howdah.sql.binding.Aggregates.decimal;

import howdah.engine.aggregate.Aggregate;
import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import java.util.List;

/**
 * Builds variances and the like from sums and counts. Those are exact, so nothing cancels out. With
 * too few values a divisor is zero, which gives null.
 */
record Statistics(Aggregates aggregates) {
  static final List<String> SPREADS =
      List.of("stddev", "stddev_samp", "stddev_pop", "variance", "var_samp", "var_pop");
  static final List<String> OF_PAIRS =
      List.of("corr", "covar_samp", "covar_pop", "regr_slope", "regr_intercept");

  Expression spread(String function, Expression value) {
    Expression variance = covariance(function, value, value);
    return function.startsWith("stddev") ? Expression.call("sqrt", variance) : variance;
  }

  /** A row counts only if it has both values. */
  Expression ofPairs(String function, Expression first, Expression second) {
    Expression y = besideAValue(first, second);
    Expression x = besideAValue(second, first);
    return switch (function) {
      case "corr" ->
          decimal(
              Operator.DIVIDE,
              comoment(x, y),
              Expression.call("sqrt", product(comoment(x, x), comoment(y, y))));
      case "regr_slope" -> decimal(Operator.DIVIDE, comoment(x, y), comoment(x, x));
      case "regr_intercept" ->
          decimal(
              Operator.DIVIDE,
              difference(product(sum(y), sum(product(x, x))), product(sum(x), sum(product(x, y)))),
              comoment(x, x));
      default -> covariance(function, x, y);
    };
  }

  private static Expression besideAValue(Expression value, Expression other) {
    return Aggregates.where(
        Expression.test(Operator.NOT, Expression.test(Operator.IS_NULL, other)), value);
  }

  private Expression covariance(String function, Expression x, Expression y) {
    Expression count = aggregates.total(Aggregate.Kind.COUNT, x);
    Expression degrees =
        function.endsWith("_pop") ? count : decimal(Operator.ADD, count, Expression.integer(-1));
    return decimal(Operator.DIVIDE, comoment(x, y), product(count, degrees));
  }

  /** The covariance of the population, times the square of its size. */
  private Expression comoment(Expression x, Expression y) {
    return difference(
        product(aggregates.total(Aggregate.Kind.COUNT, x), sum(product(x, y))),
        product(sum(x), sum(y)));
  }

  private Expression sum(Expression value) {
    return aggregates.total(Aggregate.Kind.SUM, value);
  }

  private static Expression product(Expression first, Expression second) {
    return decimal(Operator.MULTIPLY, first, second);
  }

  private static Expression difference(Expression first, Expression second) {
    return decimal(Operator.ADD, first, decimal(Operator.NEGATE, second));
  }
}
