package howdah.format.parquet;

import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Longs;
import howdah.engine.vector.Positions;
import howdah.engine.vector.RowWriter;
import howdah.engine.vector.Vector;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * For each column, the value with the most digits before its point and the one with the most after
 * it. They decide its type in Parquet. {@link #writeTo} writes them as two rows of the table, so
 * the extremes of several splits can be combined with {@link #add}.
 */
public final class Extremes {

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

  public void add(Batch batch) {
    for (int column = 0; column < types.length; column++) {
      if (!mayNotFit(types[column]) && hasValues(column)) {
        continue;
      }
      Vector values = batch.column(column);
      int[] rows = Positions.withValues(values);
      for (int row :
          values instanceof Longs && rows.length > 0
              ? candidates(((Longs) values).values, ((Longs) values).scale, rows)
              : rows) {
        values.get(row, cell);
        add(column);
      }
    }
  }

  /** Of these rows, those with the greatest value, the least, and the most places. */
  private static int[] candidates(long[] values, int scale, int[] rows) {
    int greatest = rows[0];
    int least = rows[0];
    int finest = rows[0];
    long unit = Decimal.powerOfTen(scale);
    for (int row : rows) {
      greatest = values[row] > values[greatest] ? row : greatest;
      least = values[row] < values[least] ? row : least;
      for (; unit > 1 && values[row] % unit != 0; unit /= 10) {
        finest = row;
      }
    }
    return IntStream.of(greatest, least, finest).sorted().toArray();
  }

  /** Of a type that Parquet always holds, it keeps one short value, to show that there are any. */
  private void add(int column) {
    if (types[column] == Type.STRING) {
      cell.setText("");
    }
    if (widest[column].isNull() || isWider(cell, widest[column], types[column])) {
      widest[column].copy(cell);
    }
    if (finest[column].isNull() || places(cell) > places(finest[column])) {
      finest[column].copy(cell);
    }
  }

  /** A later time is wider. Of two numbers of one length, one that no long holds is wider. */
  private static boolean isWider(Value value, Value other, Type type) {
    if (!type.isNumber()) {
      return value.compare(other) > 0;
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

  void writeTo(BatchSink out) throws IOException {
    RowWriter rows = new RowWriter(types.length, out);
    for (Value[] values : Arrays.asList(widest, finest)) {
      for (int column = 0; column < types.length; column++) {
        rows.set(column, types[column], values[column]);
      }
      rows.endRow();
    }
    rows.flush();
  }
}
