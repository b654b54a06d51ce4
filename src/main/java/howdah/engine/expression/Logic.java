package howdah.engine.expression;

import howdah.engine.hash.KeyTable;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Longs;
import howdah.engine.vector.Positions;
import howdah.engine.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Conditions, in SQL's logic of true, false and unknown. */
final class Logic {
  private Logic() {}

  static Vector truths(long[] truths, boolean @Nullable [] unknown) {
    return new Longs(Type.BOOLEAN, truths, 0, truths.length, unknown);
  }

  /** For each row, one if the condition is true, and zero if it is false or unknown. */
  static long[] holds(Vector condition) {
    if (condition.nulls == null) {
      return ((Longs) condition).values;
    }
    long[] holds = new long[condition.size];
    for (int row = 0; row < holds.length; row++) {
      holds[row] = condition.nulls[row] ? 0 : ((Longs) condition).values[row];
    }
    return holds;
  }

  static Evaluator compile(Expression expression, Compiler compiler) {
    if (expression.operator() == Operator.IN) {
      return in(expression.arguments(), compiler);
    } else if (expression.operator() == Operator.ONLY) {
      return new Call(expression, Logic::only, compiler, true);
    }
    Evaluator[] arguments = compiler.allOf(expression.arguments());
    Evaluator first = arguments[0];
    switch (expression.operator()) {
      case NOT_DISTINCT:
        return batch -> same(first.evaluate(batch), arguments[1].evaluate(batch));
      case BETWEEN:
        Evaluator[] both = {
          ofLastColumn(Comparison.GREATER_OR_EQUAL, arguments[1]),
          ofLastColumn(Comparison.LESS_OR_EQUAL, arguments[2])
        };
        return batch -> connect(both, 0, batch.beside(first.evaluate(batch)));
      case AND:
        return batch -> connect(arguments, 0, batch);
      case OR:
        return batch -> connect(arguments, 1, batch);
      case NOT:
        return batch -> not(first.evaluate(batch));
      case IS_NULL:
        return batch -> isNull(first.evaluate(batch));
      case IS_TRUE:
        return batch -> new Longs(Type.BOOLEAN, holds(first.evaluate(batch)), 0, batch.size, null);
      default:
        Comparison comparison = Comparison.valueOf(expression.operator().name());
        return batch -> comparison.of(first.evaluate(batch), arguments[1].evaluate(batch));
    }
  }

  static Vector isNull(Vector values) {
    long[] truths = new long[values.size];
    Arrays.setAll(truths, row -> values.isNull(row) ? 1 : 0);
    return truths(truths, null);
  }

  static Vector not(Vector condition) {
    long[] holds = holds(condition);
    long[] truths = new long[condition.size];
    for (int row = 0; row < truths.length; row++) {
      truths[row] = holds[row] ^ 1;
    }
    return truths(truths, condition.nulls);
  }

  private static Vector same(Vector left, Vector right) {
    long[] truths = new long[left.size];
    Arrays.setAll(truths, row -> left.order(row, right, row, false) == 0 ? 1 : 0);
    return truths(truths, null);
  }

  /**
   * {@code and} is decided by a 0, and {@code or} by a 1. A row that is decided goes no further.
   */
  private static Vector connect(Evaluator[] conditions, int decisive, Batch batch) {
    long[] truths = new long[batch.size];
    boolean[] unknown = null;
    int[] open = Positions.between(0, batch.size);
    int count = batch.size;
    for (int next = 0; next < conditions.length && count > 0; next++) {
      Vector condition = conditions[next].evaluate(batch.keep(open, count));
      long[] holds = holds(condition);
      unknown = unknown == null && condition.nulls != null ? new boolean[batch.size] : unknown;
      int[] stillOpen = new int[count];
      count = 0;
      for (int i = 0; i < stillOpen.length; i++) {
        int undecided = condition.isNull(i) ? 1 : (int) holds[i] ^ decisive;
        truths[open[i]] = holds[i];
        if (unknown != null) {
          unknown[open[i]] = condition.isNull(i) || (unknown[open[i]] && undecided == 1);
        }
        stillOpen[count] = open[i];
        count += undecided;
      }
      open = stillOpen;
    }
    return truths(truths, unknown);
  }

  /** The constants are one look-up, however many they are. */
  private static Evaluator in(List<Expression> arguments, Compiler compiler) {
    Evaluator subject = compiler.compile(arguments.get(0));
    List<Evaluator> constants = new ArrayList<>();
    List<Evaluator> tests = new ArrayList<>();
    for (Expression candidate : arguments.subList(1, arguments.size())) {
      Evaluator value = compiler.compile(candidate);
      if (candidate.isConstant()) {
        constants.add(value);
      } else {
        tests.add(equalsLastColumn(value));
      }
    }
    tests.add(0, new AmongConstants(constants));
    Evaluator[] all = tests.toArray(new Evaluator[0]);
    return batch -> {
      Batch withSubject = batch.beside(subject.evaluate(batch));
      return all.length == 1 ? all[0].evaluate(withSubject) : connect(all, 1, withSubject);
    };
  }

  /** For a batch to which a subject was added, so that it is evaluated only once. */
  static Evaluator equalsLastColumn(Evaluator value) {
    return ofLastColumn(Comparison.EQUAL, value);
  }

  private static Evaluator ofLastColumn(Comparison comparison, Evaluator value) {
    return batch -> comparison.of(batch.column(batch.width() - 1), value.evaluate(batch));
  }

  /** Whether a batch's last column has one of some constants. */
  private static final class AmongConstants implements Evaluator {
    private final List<Evaluator> constants;
    private final KeyTable values = new KeyTable();
    private int added;
    private boolean hasNull;

    AmongConstants(List<Evaluator> constants) {
      this.constants = constants;
    }

    @Override
    public Vector evaluate(Batch batch) {
      for (; added < constants.size(); added++) {
        Vector value = constants.get(added).evaluate(Batch.ONE_ROW);
        hasNull |= value.isNull(0);
        values.add(Batch.of(1, value));
      }
      Vector subject = batch.column(batch.width() - 1);
      int[] numbers = values.find(Batch.of(batch.size, subject));
      long[] truths = new long[batch.size];
      boolean[] unknown = hasNull || subject.nulls != null ? new boolean[batch.size] : null;
      for (int row = 0; row < truths.length; row++) {
        truths[row] = ~(long) numbers[row] >>> 63;
        if (unknown != null) {
          unknown[row] = subject.isNull(row) || (hasNull && truths[row] == 0);
        }
      }
      return truths(truths, unknown);
    }
  }

  private static Value only(Call call) {
    if (call.position(1) > 1) {
      throw new InvalidValueException(
          call.value(0).isNull() ? "null" : call.text(0),
          "is in one of "
              + call.text(1)
              + " rows that a subquery gave where a single value is needed. Give it an aggregate, or limit 1.");
    }
    return call.value(0);
  }
}
