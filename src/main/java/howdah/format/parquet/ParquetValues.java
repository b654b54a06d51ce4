package howdah.format.parquet;

import howdah.engine.value.Decimal;
import howdah.engine.value.TimeFormat;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Longs;
import howdah.engine.vector.Nulls;
import howdah.engine.vector.Texts;
import howdah.engine.vector.Vector;
import howdah.engine.vector.VectorBuilder;
import howdah.format.columnar.FloatingPoint;
import howdah.format.columnar.ForeignValues;
import howdah.format.columnar.NoValueException;
import howdah.format.columnar.ValueRange;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.UUID;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UnknownLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Gives one of Parquet's primitive columns its type, and turns its values into Howdah's. */
class ParquetValues extends PrimitiveConverter {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;

  private static final int MOST_PLACES = 400;
  private static final int MOST_DECIMAL_BYTES = 200;

  final PrimitiveType stored;
  final Type type;

  private final @Nullable LogicalTypeAnnotation meaning;
  private final ParquetWriterHints hints;
  private final ForeignValues foreign = new ForeignValues();
  private final boolean unsigned;
  private int scale;
  private long unitsPerSecond = 1;
  private Value latest = new Value();

  ParquetValues(PrimitiveType stored, ParquetWriterHints hints) {
    this.stored = stored;
    this.hints = hints;
    meaning = stored.getLogicalTypeAnnotation();
    unsigned =
        meaning instanceof IntLogicalTypeAnnotation
            && !((IntLogicalTypeAnnotation) meaning).isSigned();
    if (meaning instanceof DecimalLogicalTypeAnnotation) {
      scale = ((DecimalLogicalTypeAnnotation) meaning).getScale();
      type = Type.DECIMAL;
    } else if (meaning instanceof TimeLogicalTypeAnnotation) {
      unitsPerSecond = perSecond(((TimeLogicalTypeAnnotation) meaning).getUnit());
      type = Type.TIME;
    } else if (meaning instanceof TimestampLogicalTypeAnnotation) {
      TimestampLogicalTypeAnnotation timestamp = (TimestampLogicalTypeAnnotation) meaning;
      unitsPerSecond = perSecond(timestamp.getUnit());
      type = timestamp.isAdjustedToUTC() ? Type.TIMESTAMPTZ : Type.TIMESTAMP;
    } else if (meaning instanceof DateLogicalTypeAnnotation) {
      type = Type.DATE;
    } else {
      type = meaning instanceof UnknownLogicalTypeAnnotation ? Type.NULL : plainType(stored);
    }
  }

  private Type plainType(PrimitiveType stored) {
    switch (stored.getPrimitiveTypeName()) {
      case BOOLEAN:
        return Type.BOOLEAN;
      case INT32:
      case INT64:
        return Type.INTEGER;
      case FLOAT:
      case DOUBLE:
        return Type.DECIMAL;
      case INT96:
        return hints.typeOfInt96(stored.getName());
      default:
        return Type.STRING;
    }
  }

  private static long perSecond(LogicalTypeAnnotation.TimeUnit unit) {
    return unit == LogicalTypeAnnotation.TimeUnit.MILLIS
        ? 1000
        : unit == LogicalTypeAnnotation.TimeUnit.MICROS ? 1_000_000 : TimeFormat.NANOS_PER_SECOND;
  }

  /** Converts {@linkplain Plain raw} values, by one loop where they are ordinary. */
  Vector convert(Vector raw) {
    if (type == Type.NULL) {
      return new Nulls(raw.size);
    }
    Vector quick =
        raw instanceof Longs ? convertOrdinary((Longs) raw) : convertOrdinary((Texts) raw);
    if (quick != null) {
      return quick;
    }
    VectorBuilder converted = new VectorBuilder(raw.size);
    for (int row = 0; row < raw.size; row++) {
      converted.append(
          type,
          raw instanceof Longs ? ofBits(((Longs) raw).values[row]) : ofBytes((Texts) raw, row));
    }
    return converted.build();
  }

  private @Nullable Vector convertOrdinary(Longs raw) {
    if (mayBeNaN()) {
      boolean wereFloats = stored.getPrimitiveTypeName() == PrimitiveTypeName.FLOAT;
      double[] numbers = new double[raw.size];
      Arrays.setAll(
          numbers,
          row ->
              wereFloats
                  ? Float.intBitsToFloat((int) raw.values[row])
                  : Double.longBitsToDouble(raw.values[row]));
      return FloatingPoint.toDecimals(numbers, raw.size, wereFloats);
    }
    int places = type.isTemporal() ? (int) Math.round(Math.log10((double) unitsPerSecond)) : scale;
    boolean ordinary =
        places >= 0
            && places <= Decimal.LONG_DIGITS
            && type != Type.STRING
            && (hints.isOwn || !(unsigned || type.isTemporal()) || areOrdinary(raw));
    return ordinary ? new Longs(type, raw.values, places, raw.size, null) : null;
  }

  /** Whether all mean what they say: no calendar shifts them, and none is out of range. */
  private boolean areOrdinary(Longs raw) {
    LongSummaryStatistics range = Arrays.stream(raw.values, 0, raw.size).summaryStatistics();
    if (!type.hasDate()) {
      return range.getMin() >= 0
          && (unsigned || range.getMax() <= TimeFormat.SECONDS_PER_DAY * unitsPerSecond);
    }
    long unitsPerDay = type == Type.DATE ? 1 : TimeFormat.SECONDS_PER_DAY * unitsPerSecond;
    return range.getMin() / unitsPerDay > ParquetWriterHints.LAST_SHIFTED_DAY
        && range.getMax() / unitsPerDay <= TimeFormat.LAST_DAY;
  }

  private @Nullable Vector convertOrdinary(Texts raw) {
    if (isText()) {
      return hints.isOwn || isPlainAscii(raw) ? raw : null;
    } else if (type != Type.DECIMAL || scale < 0 || scale > Decimal.LONG_DIGITS) {
      return null;
    }
    byte[] bytes = raw.dictionary.bytes;
    long[] digits = new long[raw.size];
    for (int row = 0; row < raw.size; row++) {
      long number = raw.start(row) < raw.end(row) ? bytes[raw.start(row)] : Long.MIN_VALUE;
      for (int at = raw.start(row) + 1; at < raw.end(row) && number != Long.MIN_VALUE; at++) {
        number =
            number << Byte.SIZE >> Byte.SIZE == number
                ? number << Byte.SIZE | (bytes[at] & 0xFF)
                : Long.MIN_VALUE;
      }
      if (number == Long.MIN_VALUE) {
        return null;
      }
      digits[row] = number;
    }
    return new Longs(type, digits, scale, raw.size, null);
  }

  /** Whether the strings have neither NUL nor a character that could need checking or composing. */
  private static boolean isPlainAscii(Texts raw) {
    byte[] bytes = raw.dictionary.bytes;
    int signs = 0;
    for (int row = 0; row < raw.size; row++) {
      for (int at = raw.start(row), end = raw.end(row); at < end; at++) {
        signs |= bytes[at] - 1;
      }
    }
    return signs >= 0;
  }

  private Value ofBits(long bits) {
    switch (stored.getPrimitiveTypeName()) {
      case FLOAT:
        return foreign.number(Float.intBitsToFloat((int) bits));
      case DOUBLE:
        return foreign.number(Double.longBitsToDouble(bits));
      case INT32:
        return ofLong(unsigned ? Integer.toUnsignedLong((int) bits) : bits);
      default:
        return ofLong(bits);
    }
  }

  private Value ofBytes(Texts raw, int row) {
    return ofBytes(
        ByteBuffer.wrap(raw.dictionary.bytes, raw.start(row), raw.end(row) - raw.start(row)));
  }

  /** Takes each value that Parquet's library hands over. */
  void accept(Value value) {
    latest = value;
  }

  boolean isWanted() {
    return true;
  }

  Value latest() {
    return latest;
  }

  @Override
  public void addBoolean(boolean truth) {
    if (isWanted()) {
      accept(foreign.truth(truth));
    }
  }

  @Override
  public void addInt(int number) {
    addLong(unsigned ? Integer.toUnsignedLong(number) : number);
  }

  @Override
  public void addLong(long number) {
    if (isWanted()) {
      accept(ofLong(number));
    }
  }

  @Override
  public void addFloat(float number) {
    if (isWanted()) {
      accept(foreign.number(number));
    }
  }

  @Override
  public void addDouble(double number) {
    if (isWanted()) {
      accept(foreign.number(number));
    }
  }

  @Override
  public void addBinary(Binary binary) {
    if (isWanted()) {
      accept(ofBytes(binary.toByteBuffer()));
    }
  }

  private Value ofLong(long number) {
    if (type == Type.DATE) {
      return foreign.date(hints.day(number));
    } else if (type == Type.TIME) {
      return foreign.time(Math.multiplyExact(number, TimeFormat.NANOS_PER_SECOND / unitsPerSecond));
    } else if (type.hasDate()) {
      long second = Math.floorDiv(number, unitsPerSecond);
      return foreign.timestampOfSecond(
          type == Type.TIMESTAMPTZ ? hints.secondOfInstant(second) : second,
          Math.floorMod(number, unitsPerSecond) * (TimeFormat.NANOS_PER_SECOND / unitsPerSecond));
    }
    return (unsigned && number < 0)
        ? foreign.number(new BigDecimal(Long.toUnsignedString(number)))
        : foreign.number(number, checkedScale());
  }

  private Value ofBytes(ByteBuffer bytes) {
    int start = bytes.arrayOffset() + bytes.position();
    int end = start + bytes.remaining();
    if (isText()) {
      return foreign.text(bytes.array(), start, end);
    } else if (type == Type.DECIMAL && bytes.remaining() <= MOST_DECIMAL_BYTES) {
      return foreign.number(
          new BigDecimal(
              new BigInteger(Arrays.copyOfRange(bytes.array(), start, end)), checkedScale()));
    } else if (type.hasDate()) {
      long nanos = bytes.order(ByteOrder.LITTLE_ENDIAN).getLong();
      long second =
          (bytes.getInt() - JULIAN_DAY_OF_1970) * 86_400
              + Math.floorDiv(nanos, TimeFormat.NANOS_PER_SECOND);
      return foreign.timestampOfSecond(
          hints.secondOfInt96(second), Math.floorMod(nanos, TimeFormat.NANOS_PER_SECOND));
    } else if (meaning instanceof UUIDLogicalTypeAnnotation) {
      return foreign.text(new UUID(bytes.getLong(), bytes.getLong()).toString());
    }
    throw new NoValueException("a value of Parquet's type " + meaning);
  }

  private int checkedScale() {
    if (scale > MOST_PLACES) {
      throw new NoValueException("a number with over " + MOST_PLACES + " places");
    }
    return scale;
  }

  /** Older writers do not mark their strings as such. */
  private boolean isText() {
    return type == Type.STRING
        && (meaning == null
            || meaning instanceof StringLogicalTypeAnnotation
            || meaning instanceof EnumLogicalTypeAnnotation
            || meaning instanceof JsonLogicalTypeAnnotation);
  }

  /** A NaN is null here, but no footer counts it as one. */
  boolean mayBeNaN() {
    return type == Type.DECIMAL && meaning == null;
  }

  /** Parquet's library has already dropped any bounds that the writer is known to get wrong. */
  ValueRange range(Statistics<?> statistics, long rows) {
    if (statistics.getNumNulls() == rows) {
      return ValueRange.NULLS;
    }
    boolean mayBeNull = statistics.getNumNulls() != 0 || mayBeNaN();
    if (!statistics.hasNonNullValue() || (meaning == null && type.hasDate())) {
      return ValueRange.unbounded(mayBeNull);
    }
    // Howdah's own strings are read as they lie, and others' are put in NFC.
    return isText()
        ? ValueRange.ofText(
            statistics.getMinBytes(), statistics.getMaxBytes(), mayBeNull, !hints.isOwn)
        : ValueRange.between(
            () -> ofBound(statistics.genericGetMin()),
            () -> ofBound(statistics.genericGetMax()),
            mayBeNull);
  }

  private Value ofBound(Object bound) {
    if (bound instanceof Integer) {
      addInt((Integer) bound);
    } else if (bound instanceof Long) {
      addLong((Long) bound);
    } else if (bound instanceof Float) {
      addFloat((Float) bound);
    } else if (bound instanceof Double) {
      addDouble((Double) bound);
    } else if (bound instanceof Boolean) {
      addBoolean((Boolean) bound);
    } else {
      addBinary((Binary) bound);
    }
    return latest;
  }
}
