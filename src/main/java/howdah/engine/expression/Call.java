package howdah.engine.expression;

import howdah.engine.row.Row;
import howdah.engine.value.Bytes;
import howdah.engine.value.Decimal;
import howdah.engine.value.Value;

/** Runs one call of a {@link ScalarFunction}, and gives its body the arguments and the result. */
final class Call implements Evaluator {
  /** Nested calls can multiply a text's length, so it is limited in proportion to its row's. */
  private static final int TEXT_ALLOWANCE = 256 << 10;

  private static final int TEXT_PER_ROW_BYTE = 16;

  /** The body may build its result here. */
  final Value result = new Value();

  private final String name;
  private final ScalarFunction.Body body;
  private final Evaluator[] arguments;
  private final Value[] values;
  private final boolean seesNulls;
  private Row row = new Row();

  Call(String name, ScalarFunction.Body body, Evaluator[] arguments, boolean seesNulls) {
    this.name = name;
    this.body = body;
    this.arguments = arguments;
    this.seesNulls = seesNulls;
    values = new Value[arguments.length];
  }

  @Override
  public Value evaluate(Row next) {
    row = next;
    for (int i = 0; !seesNulls && i < arguments.length; i++) {
      values[i] = arguments[i].evaluate(next);
      if (values[i].isNull()) {
        return values[i];
      }
    }
    return body.apply(this);
  }

  int size() {
    return arguments.length;
  }

  /** With {@code seesNulls}, an argument is evaluated only when the body asks, as in SQL. */
  Value value(int argument) {
    return seesNulls ? arguments[argument].evaluate(row) : values[argument];
  }

  String text(int argument) {
    return value(argument).text();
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
    long most = TEXT_ALLOWANCE + (long) TEXT_PER_ROW_BYTE * (row.end() - row.start());
    if ((long) text.length() + (end - start) > most) {
      throw new InvalidValueException(
          new Value().setText(text).text(),
          "is the start of a text that " + name + " takes past its limit of " + most + " bytes.");
    }
    text.append(more, start, end);
  }

  void append(Bytes text, Value more) {
    append(text, more.bytes(), more.start(), more.end());
  }
}
