package howdah.format.parquet;

import howdah.engine.row.Row;
import howdah.engine.row.RowFormat;
import howdah.engine.row.RowSink;
import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * For each column, the value with the most digits before its point and the one with the most after
 * it. They decide its type in Parquet. {@link #writeTo} writes them as two rows of the table, so
 * the extremes of several splits can be combined with {@link #add}.
 */
public final class Extremes {
  /** Marks a column that has values, if its type is one that Parquet always holds. */
  private static final String ANY_VALUE = "-";

  private final Type[] types;
  private final Value[] widest;
  private final Value[] finest;
  private final Value cell = new Value();

  public Extremes(List<Type> types) {
    this.types = types.toArray(new Type[0]);
    widest = new Value[this.types.length];
    finest = new Value[this.types.length];
    Arrays.setAll(widest, any -> new Value());
    Arrays.setAll(finest, any -> new Value());
  }

  /** Whether a column of this type has values that Parquet may not hold. */
  public static boolean mayNotFit(Type type) {
    return type.isNumber() || (type.isTemporal() && type != Type.DATE);
  }

  public void add(Row row) {
    for (int column = 0; column < types.length; column++) {
      if (!mayNotFit(types[column])) {
        if (widest[column].isNull() && !row.read(column, cell).isNull()) {
          widest[column].setText(ANY_VALUE);
        }
      } else if (!row.read(column, cell).isNull()) {
        if (widest[column].isNull() || isWider(cell, widest[column], types[column])) {
          widest[column].copy(cell);
        }
        if (finest[column].isNull() || places(cell) > places(finest[column])) {
          finest[column].copy(cell);
        }
      }
    }
  }

  /** A later time is wider. Of two numbers of one length, one that no long holds is wider. */
  private static boolean isWider(Value value, Value other, Type type) {
    if (!type.isNumber()) {
      return value.compare(other, false) > 0;
    }
    int longer = wholeDigits(value) - wholeDigits(other);
    return longer != 0 ? longer > 0 : !fitsALong(value) && fitsALong(other);
  }

  private static boolean fitsALong(Value number) {
    return wholeDigits(number) < 19
        || number.number().toBigDecimal().toBigInteger().bitLength() < Long.SIZE;
  }

  /** The digits before the point, which are none in 0.5. */
  public static int wholeDigits(Value number) {
    int first = number.start() + (number.bytes()[number.start()] == '-' ? 1 : 0);
    return number.bytes()[first] == '0' ? 0 : pointIn(number) - first;
  }

  public static int places(Value value) {
    return Math.max(0, value.end() - pointIn(value) - 1);
  }

  private static int pointIn(Value value) {
    byte[] text = value.bytes();
    int point = value.start();
    while (point < value.end() && text[point] != '.') {
      point++;
    }
    return point;
  }

  public Value widest(int column) {
    return widest[column];
  }

  public Value finest(int column) {
    return finest[column];
  }

  public boolean hasValues(int column) {
    return !widest[column].isNull();
  }

  /** Whether the field holds both extremes, and so very likely all values, of its column. */
  public boolean fit(ParquetField field) {
    return !mayNotFit(types[field.column])
        || (field.fits(widest[field.column]) && field.fits(finest[field.column]));
  }

  /** Throws an {@link UnwritableValueException} unless the column's extremes {@link #fit}. */
  public void check(ParquetField field) {
    if (mayNotFit(types[field.column])) {
      field.check(widest[field.column]);
      field.check(finest[field.column]);
    }
  }

  void writeTo(RowSink out) throws IOException {
    for (Value[] values : Arrays.asList(widest, finest)) {
      Bytes row = new Bytes();
      for (Value value : values) {
        RowFormat.appendCell(row, value);
      }
      out.write(RowFormat.endRow(row));
    }
  }
}
