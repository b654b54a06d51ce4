package howdah.format.scan;

import howdah.engine.expression.Expression;
import howdah.engine.expression.InvalidValueException;
import howdah.engine.expression.Operator;
import howdah.engine.expression.Projection;
import howdah.engine.pass.Scan;
import howdah.engine.value.RowTooLongException;
import howdah.engine.value.TooMuchDataException;
import howdah.engine.value.Value;
import howdah.format.columnar.ValueRange;
import howdah.format.row.RowFormat;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Decides from the ranges of their columns whether any of some rows could pass a filter. In doubt,
 * the rows are kept. The service uses it on partitions, and tasks also on row groups.
 */
public final class Pruning {
  /** A condition's possible outcomes, as bits. SQL's unknown passes no row, so it needs no bit. */
  private static final int TRUE = 1;

  private static final int FALSE = 2;

  /** Constants that are safe to compare with bounds not in NFC: for equality, and for order. */
  private static final Pattern ONLY_SPELLING = Pattern.compile("[\\p{ASCII}&&[^K;`]]*");

  private static final Pattern ORDERS_THE_SAME = Pattern.compile("[ -:]*");

  /** The most nodes in an expression that the service works out. */
  private static final int LONGEST_IN_THE_SERVICE = 12;

  public interface Ranges {
    ValueRange of(int column) throws IOException;
  }

  private final Ranges ranges;
  private final Constants constants;
  private final boolean mayEvaluate;

  private Pruning(Ranges ranges, Constants constants, boolean mayEvaluate) {
    this.ranges = ranges;
    this.constants = constants;
    this.mayEvaluate = mayEvaluate;
  }

  /**
   * @param mayEvaluate false in the service, which only compares values and {@linkplain
   *     #onlyMovesDates moves dates}
   */
  public static boolean rulesOut(Scan scan, Constants constants, Ranges ranges, boolean mayEvaluate)
      throws IOException {
    Expression filter = scan.filter();

    return filter != null
        && (new Pruning(ranges, constants, mayEvaluate).outcomes(filter) & TRUE) == 0;
  }

  private int outcomes(Expression condition) throws IOException {
    List<Expression> arguments = condition.arguments();
    switch (condition.operator()) {
      case AND:
      case OR:
        boolean all = condition.operator() == Operator.AND;
        int together = all ? TRUE : FALSE;
        for (Expression each : arguments) {
          together = all ? and(together, outcomes(each)) : or(together, outcomes(each));
        }
        return together;
      case NOT:
        return not(outcomes(arguments.get(0)));
      case IS_TRUE:
        return outcomes(arguments.get(0)) | FALSE;
      case IS_NULL:
        ValueRange tested = range(arguments.get(0));
        return (tested.mayBeNull ? TRUE : 0) | (tested.mayHaveValues ? FALSE : 0);
      case EQUAL:
      case IN:
        int any = FALSE;
        for (Expression candidate : arguments.subList(1, arguments.size())) {
          any = or(any, equal(arguments.get(0), candidate));
        }
        return any;
      case NOT_EQUAL:
        return not(equal(arguments.get(0), arguments.get(1)));
      case LESS:
        return less(arguments.get(0), arguments.get(1));
      case GREATER:
        return less(arguments.get(1), arguments.get(0));
      case LESS_OR_EQUAL:
        return not(less(arguments.get(1), arguments.get(0)));
      case GREATER_OR_EQUAL:
        return not(less(arguments.get(0), arguments.get(1)));
      case BETWEEN:
        return not(
            or(less(arguments.get(0), arguments.get(1)), less(arguments.get(2), arguments.get(0))));
      default:
        return equal(condition, Expression.truth(true));
    }
  }

  private static int not(int outcomes) {
    return (outcomes & TRUE) * FALSE | (outcomes & FALSE) / FALSE;
  }

  private static int and(int left, int right) {
    return (left & right & TRUE) | ((left | right) & FALSE);
  }

  private static int or(int left, int right) {
    return not(and(not(left), not(right)));
  }

  private int equal(Expression left, Expression right) throws IOException {
    Sides sides = new Sides(left, right, ONLY_SPELLING);
    boolean apart =
        sides.isKnownLess(sides.a.greatest, sides.b.least)
            || sides.isKnownLess(sides.b.greatest, sides.a.least);
    boolean same =
        sides.isKnownAtMost(sides.a.greatest, sides.b.least)
            && sides.isKnownAtMost(sides.b.greatest, sides.a.least);
    return sides.outcomes(same, apart);
  }

  private int less(Expression left, Expression right) throws IOException {
    Sides sides = new Sides(left, right, ORDERS_THE_SAME);
    return sides.outcomes(
        sides.isKnownLess(sides.a.greatest, sides.b.least),
        sides.isKnownAtMost(sides.b.greatest, sides.a.least));
  }

  private ValueRange range(Expression expression) throws IOException {
    if (expression.operator() == Operator.COLUMN && constants.positionOf(expression.index()) < 0) {
      return expression.index() == Scan.FOREIGN
          ? ValueRange.UNKNOWN
          : ranges.of(expression.index());
    }
    boolean[] constant = {
      mayEvaluate || (expression.size() <= LONGEST_IN_THE_SERVICE && onlyMovesDates(expression))
    };
    expression.forEachColumn(column -> constant[0] &= constants.positionOf(column) >= 0);
    if (!constant[0]) {
      return ValueRange.UNKNOWN;
    }
    if (expression.operator() == Operator.LITERAL) {
      String text = expression.text();
      return text == null
          ? ValueRange.NULLS
          : ValueRange.of(new Value().setText(text).readAs(expression.type()));
    }
    try {
      Expression overPartition = expression.renumbered(constants::positionOf);
      return ValueRange.of(Projection.valueOf(overPartition, constants.cells, RowFormat.LONG_ROW));
    } catch (InvalidValueException | TooMuchDataException | RowTooLongException e) {
      // The job fails only if a row comes this far.
      return ValueRange.UNKNOWN;
    }
  }

  /**
   * Whether it is a plain value, or date arithmetic such as {@code :day - 7}, whose cost no
   * argument can raise.
   */
  private static boolean onlyMovesDates(Expression expression) {
    List<Expression> arguments = expression.arguments();
    boolean isStep =
        expression.operator() == Operator.NEGATE
            || (expression.operator() == Operator.CAST
                && expression.type().hasDate()
                && arguments.get(0).type().hasDate())
            || (expression.operator() == Operator.CALL
                && Arrays.asList("date_add", "+").contains(expression.literal()));
    return arguments.isEmpty() || (isStep && arguments.stream().allMatch(Pruning::onlyMovesDates));
  }

  /** The two sides of a comparison. */
  private final class Sides {
    final ValueRange a;
    final ValueRange b;

    private final boolean comparable;

    /** Bounds of raw text are used only against a constant that matches {@code stable}. */
    Sides(Expression left, Expression right, Pattern stable) throws IOException {
      a = range(left);
      b = range(right);

      ValueRange other = a.isRawText ? b : a;
      comparable =
          !(a.isRawText || b.isRawText)
              || (!other.isRawText
                  && other.least != null
                  && stable.matcher(other.least.text()).matches());
    }

    boolean isKnownLess(@Nullable Value low, @Nullable Value high) {
      return comparable && low != null && high != null && low.compare(high) < 0;
    }

    boolean isKnownAtMost(@Nullable Value low, @Nullable Value high) {
      return comparable && low != null && high != null && low.compare(high) <= 0;
    }

    int outcomes(boolean alwaysHolds, boolean neverHolds) {
      return a.mayHaveValues && b.mayHaveValues
          ? (neverHolds ? 0 : TRUE) | (alwaysHolds ? 0 : FALSE)
          : 0;
    }
  }
}
