package howdah.sql.relation;

import howdah.engine.expression.Expression;
import howdah.engine.join.JoinKind;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Guesses how many rows relations have. Howdah knows only how many each table has, so it takes a
 * join's key to be unique in the smaller table. A wrong guess costs time, and never memory.
 */
public final class Estimates {
  private static final double KEPT_BY_AN_EQUALITY = 0.1;
  static final double KEPT_BY_ANOTHER_CONDITION = 0.4;
  private static final double ROWS_PER_GROUP = 4;
  private static final double VALUES_PER_ROW = 10;

  /** {@code unfiltered} is how many rows the relation would have without its conditions. */
  public record Estimate(double rows, double unfiltered) {
    /** The estimate after a further condition whose selectivity is unknown. */
    Estimate filtered() {
      return new Estimate(rows * KEPT_BY_ANOTHER_CONDITION, unfiltered);
    }
  }

  private final IdentityHashMap<Relation, Estimate> known = new IdentityHashMap<>();

  public Estimate of(Relation relation) {
    Estimate estimate = known.get(relation);
    return estimate != null ? estimate : note(relation, guess(relation));
  }

  Estimate note(Relation relation, Estimate estimate) {
    known.put(relation, estimate);
    return estimate;
  }

  private Estimate guess(Relation relation) {
    if (relation instanceof Relation.Read read) {
      return exactly((double) read.rows());
    } else if (relation instanceof Relation.Values values) {
      return exactly(values.rows().size());
    } else if (relation instanceof Relation.Shared shared) {
      return of(shared.definition());
    } else if (relation instanceof Relation.Unary unary) {
      return guess(unary, of(unary.input()));
    } else if (relation instanceof Relation.Join join && join.kind() != JoinKind.FULL) {
      Estimate left = of(join.left());
      return join.kind().onlyDropsRows() ? left.filtered() : left;
    }
    Estimate sum = new Estimate(0, 0);
    for (Relation input : relation.inputs()) {
      sum = new Estimate(sum.rows() + of(input).rows(), sum.unfiltered() + of(input).unfiltered());
    }
    return sum;
  }

  private static Estimate guess(Relation.Unary relation, Estimate input) {
    if (relation instanceof Relation.Filter filter) {
      double kept =
          filter.conditions().stream().mapToDouble(Estimates::keptBy).reduce(1, (a, b) -> a * b);
      return new Estimate(input.rows() * kept, input.unfiltered());
    } else if (relation instanceof Relation.Grouped grouped) {
      return grouped.keys().isEmpty()
          ? exactly(1)
          : new Estimate(input.rows() / ROWS_PER_GROUP, input.unfiltered() / ROWS_PER_GROUP);
    } else if (relation instanceof Relation.Expanded || relation instanceof Relation.Copies) {
      double times = relation instanceof Relation.Copies copies ? copies.count() : VALUES_PER_ROW;
      return new Estimate(input.rows() * times, input.unfiltered() * times);
    } else if (relation instanceof Relation.Limit limit) {
      return new Estimate(Math.min(input.rows(), (double) limit.count()), input.unfiltered());
    }
    return input;
  }

  private static double keptBy(Expression condition) {
    List<Expression> sides = condition.arguments();
    return switch (condition.operator()) {
      case EQUAL -> sides.get(0).equals(sides.get(1)) ? 1 : KEPT_BY_AN_EQUALITY;
      case IN -> Math.min(KEPT_BY_ANOTHER_CONDITION, KEPT_BY_AN_EQUALITY * (sides.size() - 1));
      case NOT, NOT_EQUAL -> 1 - KEPT_BY_AN_EQUALITY;
      default -> KEPT_BY_ANOTHER_CONDITION;
    };
  }

  private static Estimate exactly(double rows) {
    return new Estimate(Math.max(1, rows), Math.max(1, rows));
  }
}
