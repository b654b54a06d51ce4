package howdah.engine.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.engine.value.Bytes;
import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Vector;
import howdah.engine.vector.VectorBuilder;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Applies the body of a {@link ScalarFunction} to each row of a batch in turn. The body asks it for
 * the row's arguments, and may build its result here.
 */
final class Call implements Evaluator {
  /** Nested calls can multiply a text's length, so it is limited in proportion to its row's. */
  private static final int TEXT_ALLOWANCE = 256 << 10;

  private static final int TEXT_PER_ROW_BYTE = 16;

  final Value result = new Value();

  private final Expression expression;
  private final ScalarFunction.Body body;
  private final Evaluator[] arguments;
  private final boolean seesNulls;
  private final boolean canFail;
  private final TextBudget budget;
  private final Value[] values;
  private Batch batch = Batch.ONE_ROW;
  private int row;

  /** The limit on the current row's text, or zero until it is needed. */
  private long mostText;

  /** Without {@code seesNulls}, a null argument makes the result null, and the body is not run. */
  Call(Expression expression, ScalarFunction.Body body, Compiler compiler, boolean seesNulls) {
    this.expression = expression;
    this.body = body;
    this.seesNulls = seesNulls;
    arguments = compiler.allOf(expression.arguments());
    canFail = expression.arguments().stream().anyMatch(Expression::canFail);
    budget = compiler.budget;
    values = new Value[arguments.length];
    Arrays.setAll(values, any -> new Value());
  }

  @Override
  public Vector evaluate(Batch rows) {
    long spentBefore = budget.spent();
    Vector[] given = new Vector[arguments.length];
    Vector allGiven = null;
    for (int i = 0; i < given.length; i++) {
      given[i] =
          allGiven != null && canFail
              ? arguments[i].evaluateBeside(allGiven, rows)
              : arguments[i].evaluate(rows);
      if (!seesNulls) {
        allGiven =
            allGiven == null
                ? given[i]
                : allGiven.withNulls(Vector.nullsOfEither(allGiven, given[i]));
      }
    }
    long spentOnArguments = budget.spent() - spentBefore;
    batch = rows;
    Vector results;
    try {
      results = applyTo(given, allGiven == null ? null : allGiven.nulls);
    } catch (InvalidValueException e) {
      throw e.at(expression.place());
    }
    batch = Batch.ONE_ROW;
    budget.refund(spentOnArguments);
    return results;
  }

  private Vector applyTo(Vector[] given, boolean @Nullable [] nulls) {
    Type type = expression.type();
    VectorBuilder results = new VectorBuilder(batch.size);
    for (row = 0; row < batch.size; row++) {
      if (nulls != null && nulls[row]) {
        results.appendNulls(1);
        continue;
      }
      for (int i = 0; i < given.length; i++) {
        given[i].get(row, values[i]);
      }
      mostText = 0;
      Value value = body.apply(this);
      if (type == Type.STRING && !value.isNull()) {
        budget.spend(value.end() - value.start());
      }
      results.append(type, value);
    }
    return results.build();
  }

  int size() {
    return arguments.length;
  }

  Value value(int argument) {
    return values[argument];
  }

  String text(int argument) {
    return value(argument).text();
  }

  BigDecimal number(int argument) {
    return value(argument).number().toBigDecimal();
  }

  Value give(BigDecimal number) {
    result.setNumber().set(number);
    return result;
  }

  int position(int argument) {
    return value(argument).number().toSaturatedInt();
  }

  /** Makes the result a copy of a number, for the body to change. */
  Decimal resultFrom(int argument) {
    Decimal number = result.setNumber();
    number.set(value(argument).number());
    return number;
  }

  Value nothing() {
    return result.setNull();
  }

  /** Appends to text that the body is building. */
  void append(Bytes text, byte[] more, int start, int end) {
    long length = (long) text.length() + (end - start);
    if (length > TEXT_ALLOWANCE) {
      if (length > mostText()) {
        throw new InvalidValueException(
            new Value().setText(text).text(),
            "is the start of a text that "
                + expression.text()
                + " takes past its limit of "
                + mostText()
                + " bytes.");
      }
      budget.checkRoomFor(length);
    }
    text.append(more, start, end);
  }

  void append(Bytes text, String more) {
    byte[] bytes = more.getBytes(UTF_8);
    append(text, bytes, 0, bytes.length);
  }

  void append(Bytes text, Value more) {
    append(text, more.bytes(), more.start(), more.end());
  }

  private long mostText() {
    if (mostText == 0) {
      BitSet read = new BitSet();
      expression.forEachColumn(read::set);
      mostText =
          TEXT_ALLOWANCE + TEXT_PER_ROW_BYTE * batch.columns(read.stream().toArray()).bytesAt(row);
    }
    return mostText;
  }
}
