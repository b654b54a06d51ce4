package howdah.format.parquet;

import howdah.engine.value.TimeFormat;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.format.columnar.NoValueException;
import howdah.format.columnar.Speller;
import howdah.format.columnar.ValueRange;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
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
import org.jspecify.annotations.Nullable;

/** Gives one of Parquet's primitive columns its type, and spells the values that it is handed. */
class ParquetValues extends PrimitiveConverter {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;

  private static final int MOST_PLACES = 400;
  private static final int MOST_DECIMAL_BYTES = 200;

  final PrimitiveType stored;
  final Type type;

  private final @Nullable LogicalTypeAnnotation meaning;
  private final ParquetWriterHints hints;
  private final Speller speller = new Speller();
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

  /** Takes each value as it is spelled. */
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
      accept(speller.truth(truth));
    }
  }

  @Override
  public void addInt(int number) {
    addLong(unsigned ? Integer.toUnsignedLong(number) : number);
  }

  @Override
  public void addLong(long number) {
    if (isWanted()) {
      accept(spellLong(number));
    }
  }

  @Override
  public void addFloat(float number) {
    if (isWanted()) {
      accept(speller.number(number));
    }
  }

  @Override
  public void addDouble(double number) {
    if (isWanted()) {
      accept(speller.number(number));
    }
  }

  @Override
  public void addBinary(Binary binary) {
    if (isWanted()) {
      accept(spellBytes(binary.toByteBuffer()));
    }
  }

  private Value spellLong(long number) {
    if (type == Type.DATE) {
      return speller.date(hints.day(number));
    } else if (type == Type.TIME) {
      return speller.time(Math.multiplyExact(number, TimeFormat.NANOS_PER_SECOND / unitsPerSecond));
    } else if (type.hasDate()) {
      long second = Math.floorDiv(number, unitsPerSecond);
      return speller.timestampOfSecond(
          type == Type.TIMESTAMPTZ ? hints.secondOfInstant(second) : second,
          Math.floorMod(number, unitsPerSecond) * (TimeFormat.NANOS_PER_SECOND / unitsPerSecond));
    }
    return (unsigned && number < 0)
        ? speller.number(new BigDecimal(Long.toUnsignedString(number)))
        : speller.number(number, checkedScale());
  }

  private Value spellBytes(ByteBuffer bytes) {
    int start = bytes.arrayOffset() + bytes.position();
    int end = start + bytes.remaining();
    if (isText()) {
      return speller.text(bytes.array(), start, end);
    } else if (type == Type.DECIMAL && bytes.remaining() <= MOST_DECIMAL_BYTES) {
      return speller.number(
          new BigDecimal(
              new BigInteger(Arrays.copyOfRange(bytes.array(), start, end)), checkedScale()));
    } else if (type.hasDate()) {
      long nanos = bytes.order(ByteOrder.LITTLE_ENDIAN).getLong();
      long second =
          (bytes.getInt() - JULIAN_DAY_OF_1970) * 86_400
              + Math.floorDiv(nanos, TimeFormat.NANOS_PER_SECOND);
      return speller.timestampOfSecond(
          hints.secondOfInt96(second), Math.floorMod(nanos, TimeFormat.NANOS_PER_SECOND));
    } else if (meaning instanceof UUIDLogicalTypeAnnotation) {
      return speller.text(new UUID(bytes.getLong(), bytes.getLong()).toString());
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
    return isText()
        ? ValueRange.ofText(statistics.getMinBytes(), statistics.getMaxBytes(), mayBeNull)
        : ValueRange.between(
            () -> spell(statistics.genericGetMin()),
            () -> spell(statistics.genericGetMax()),
            mayBeNull);
  }

  private Value spell(Object bound) {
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
