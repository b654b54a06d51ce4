package howdah.format.orc;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Longs;
import howdah.engine.vector.Vector;
import howdah.engine.vector.VectorBuilder;
import howdah.format.columnar.FloatingPoint;
import howdah.format.columnar.ForeignValues;
import howdah.format.columnar.JsonText;
import howdah.format.columnar.ValueRange;
import java.util.Arrays;
import java.util.List;
import org.apache.orc.BinaryColumnStatistics;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.DateColumnStatistics;
import org.apache.orc.DecimalColumnStatistics;
import org.apache.orc.DoubleColumnStatistics;
import org.apache.orc.IntegerColumnStatistics;
import org.apache.orc.OrcFile;
import org.apache.orc.StringColumnStatistics;
import org.apache.orc.TimestampColumnStatistics;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.Decimal64ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.MultiValuedColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.UnionColumnVector;
import org.jspecify.annotations.Nullable;

/** Gives ORC's columns their types, and turns their values and their statistics into Howdah's. */
public final class OrcValues {
  private static final long MILLIS_PER_DAY = 86_400_000;

  private final ForeignValues foreign = new ForeignValues();
  private final JsonText json;
  private final Value collection = new Value();

  public OrcValues(int mostBytes) {
    json = new JsonText(mostBytes);
  }

  static Type typeOf(TypeDescription type) {
    switch (type.getCategory()) {
      case BOOLEAN:
        return Type.BOOLEAN;
      case BYTE:
      case SHORT:
      case INT:
      case LONG:
        return Type.INTEGER;
      case FLOAT:
      case DOUBLE:
      case DECIMAL:
        return Type.DECIMAL;
      case DATE:
        return Type.DATE;
      case TIMESTAMP:
        return Type.TIMESTAMP;
      case TIMESTAMP_INSTANT:
        return Type.TIMESTAMPTZ;
      default:
        return Type.STRING;
    }
  }

  private static boolean isNull(ColumnVector vector, int row) {
    return !vector.noNulls && vector.isNull[vector.isRepeating ? 0 : row];
  }

  /**
   * Copies some rows of a column. {@code way} has the structs that it lies in, and then its own
   * vector.
   */
  Vector read(TypeDescription type, List<ColumnVector> way, int from, int to) {
    ColumnVector vector = way.get(way.size() - 1);
    boolean[] nulls = way.stream().allMatch(each -> each.noNulls) ? null : new boolean[to - from];
    for (ColumnVector each : way) {
      for (int row = from; nulls != null && row < to; row++) {
        nulls[row - from] |= isNull(each, row);
      }
    }
    Vector quick = vector.isRepeating ? null : readOrdinary(type, vector, from, to, nulls);
    if (quick != null) {
      return quick.withNulls(nulls);
    }
    Type own = typeOf(type);
    VectorBuilder cells = new VectorBuilder(to - from);
    for (int row = from; row < to; row++) {
      cells.append(
          own, nulls != null && nulls[row - from] ? foreign.nothing() : read(type, vector, row));
    }
    return cells.build();
  }

  /** Null unless the values are numbers that one loop can convert. */
  private static @Nullable Vector readOrdinary(
      TypeDescription type, ColumnVector vector, int from, int to, boolean @Nullable [] nulls) {
    if (vector instanceof DoubleColumnVector) {
      double[] numbers = new double[to - from];
      Arrays.setAll(
          numbers,
          i -> nulls != null && nulls[i] ? 0 : ((DoubleColumnVector) vector).vector[from + i]);
      return FloatingPoint.toDecimals(
          numbers, numbers.length, type.getCategory() == TypeDescription.Category.FLOAT);
    }
    return vector instanceof LongColumnVector && typeOf(type).isNumber()
        ? new Longs(
            typeOf(type),
            Arrays.copyOfRange(((LongColumnVector) vector).vector, from, to),
            scaleOf(vector),
            to - from,
            null)
        : null;
  }

  private static int scaleOf(ColumnVector vector) {
    return vector instanceof Decimal64ColumnVector ? ((Decimal64ColumnVector) vector).scale : 0;
  }

  /** The value is good until the next call. */
  public Value read(TypeDescription type, ColumnVector vector, int row) {
    if (isNull(vector, row)) {
      return foreign.nothing();
    } else if (type.getCategory().isPrimitive()) {
      return primitive(type, vector, vector.isRepeating ? 0 : row);
    }
    Bytes text = collection.buffer();
    appendJson(text, type, vector, row);
    return collection.setText(text);
  }

  private Value primitive(TypeDescription type, ColumnVector vector, int at) {
    switch (type.getCategory()) {
      case BOOLEAN:
        return foreign.truth(((LongColumnVector) vector).vector[at] != 0);
      case FLOAT:
        return foreign.number((float) ((DoubleColumnVector) vector).vector[at]);
      case DOUBLE:
        return foreign.number(((DoubleColumnVector) vector).vector[at]);
      case DECIMAL:
        return vector instanceof Decimal64ColumnVector
            ? foreign.number(((Decimal64ColumnVector) vector).vector[at], scaleOf(vector))
            : foreign.number(
                ((DecimalColumnVector) vector).vector[at].getHiveDecimal().bigDecimalValue());
      case DATE:
        return foreign.date(((LongColumnVector) vector).vector[at]);
      case TIMESTAMP:
      case TIMESTAMP_INSTANT:
        TimestampColumnVector times = (TimestampColumnVector) vector;
        // Before 1970, writers in C++ count the fraction back from the next second.
        long second = Math.floorDiv(times.time[at] - times.nanos[at] / 1_000_000, 1000L);
        return foreign.timestampOfSecond(second, times.nanos[at]);
      default:
        if (vector instanceof LongColumnVector) {
          return foreign.number(((LongColumnVector) vector).vector[at], 0);
        }
        BytesColumnVector texts = (BytesColumnVector) vector;
        return texts.length[at] == 0
            ? foreign.text("")
            : foreign.text(texts.vector[at], texts.start[at], texts.start[at] + texts.length[at]);
    }
  }

  private void appendJson(Bytes text, TypeDescription type, ColumnVector vector, int row) {
    int at = vector.isRepeating ? 0 : row;
    List<TypeDescription> children = type.getChildren();
    if (isNull(vector, row) || type.getCategory().isPrimitive()) {
      json.appendValue(text, read(type, vector, row), typeOf(type));
    } else if (vector instanceof StructColumnVector) {
      text.append('{');
      for (int i = 0; i < children.size(); i++) {
        json.appendString(i == 0 ? text : text.append(','), type.getFieldNames().get(i));
        appendJson(text.append(':'), children.get(i), ((StructColumnVector) vector).fields[i], row);
      }
      text.append('}');
    } else if (vector instanceof UnionColumnVector) {
      UnionColumnVector union = (UnionColumnVector) vector;
      appendJson(text, children.get(union.tags[at]), union.fields[union.tags[at]], row);
    } else {
      appendItems(text, children, (MultiValuedColumnVector) vector, at);
    }
  }

  private void appendItems(
      Bytes text, List<TypeDescription> children, MultiValuedColumnVector vector, int at) {
    boolean list = vector instanceof ListColumnVector;
    text.append(list ? '[' : '{');
    for (int i = 0; i < vector.lengths[at]; i++) {
      int item = (int) vector.offsets[at] + i;
      json.append(text, i == 0 ? "" : ",");
      if (list) {
        appendJson(text, children.get(0), ((ListColumnVector) vector).child, item);
      } else {
        Bytes key = new Bytes();
        appendJson(key, children.get(0), ((MapColumnVector) vector).keys, item);
        json.appendKey(text, key);
        appendJson(text, children.get(1), ((MapColumnVector) vector).values, item);
      }
    }
    text.append(list ? ']' : '}');
  }

  /**
   * A NaN spoils the bounds of floats, so those are not used. Timestamps' bounds get a day's room,
   * since writers have differed about their zone.
   */
  static ValueRange range(ColumnStatistics stripe, long rows, OrcFile.WriterVersion version) {
    ForeignValues foreign = new ForeignValues();
    boolean mayBeNull = stripe.getNumberOfValues() < rows;
    if (stripe.getNumberOfValues() == 0 || stripe instanceof DoubleColumnStatistics) {
      return ValueRange.UNKNOWN;
    } else if (stripe instanceof IntegerColumnStatistics) {
      IntegerColumnStatistics whole = (IntegerColumnStatistics) stripe;
      return ValueRange.between(
          () -> foreign.number(whole.getMinimum(), 0),
          () -> foreign.number(whole.getMaximum(), 0),
          mayBeNull);
    } else if (stripe instanceof DateColumnStatistics) {
      DateColumnStatistics days = (DateColumnStatistics) stripe;
      return ValueRange.between(
          () -> foreign.date(days.getMinimumDayOfEpoch()),
          () -> foreign.date(days.getMaximumDayOfEpoch()),
          mayBeNull);
    } else if (stripe instanceof StringColumnStatistics) {
      StringColumnStatistics texts = (StringColumnStatistics) stripe;
      if (texts.getMinimum() != null && texts.getMaximum() != null && isAscii(texts)) {
        return ValueRange.ofText(
            texts.getMinimum().getBytes(UTF_8),
            texts.getMaximum().getBytes(UTF_8),
            mayBeNull,
            true);
      }
    } else if (stripe instanceof DecimalColumnStatistics
        && version.includes(OrcFile.WriterVersion.ORC_517)) {
      DecimalColumnStatistics numbers = (DecimalColumnStatistics) stripe;
      if (numbers.getMinimum() != null && numbers.getMaximum() != null) {
        return ValueRange.between(
            () -> foreign.number(numbers.getMinimum().bigDecimalValue()),
            () -> foreign.number(numbers.getMaximum().bigDecimalValue()),
            mayBeNull);
      }
    } else if (stripe instanceof TimestampColumnStatistics) {
      TimestampColumnStatistics times = (TimestampColumnStatistics) stripe;
      if (times.getMinimumUTC() != null) {
        return ValueRange.between(
            () -> foreign.timestamp(times.getMinimumUTC().getTime() - MILLIS_PER_DAY, 1000),
            () -> foreign.timestamp(times.getMaximumUTC().getTime() + MILLIS_PER_DAY, 1000),
            mayBeNull);
      }
    }
    return ValueRange.unbounded(mayBeNull);
  }

  /** The length of all of a column's strings together. */
  static long textBytes(ColumnStatistics stripe) {
    return stripe instanceof StringColumnStatistics
        ? ((StringColumnStatistics) stripe).getSum()
        : stripe instanceof BinaryColumnStatistics ? ((BinaryColumnStatistics) stripe).getSum() : 0;
  }

  /** Bounds that are not ASCII may have lost bytes when the library made strings of them. */
  private static boolean isAscii(StringColumnStatistics texts) {
    return (texts.getMinimum() + texts.getMaximum()).chars().allMatch(next -> next < 0x80);
  }
}
