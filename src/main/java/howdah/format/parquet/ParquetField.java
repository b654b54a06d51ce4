package howdah.format.parquet;

import static howdah.engine.value.TimeFormat.SECONDS_PER_DAY;

import com.fasterxml.jackson.core.io.NumberOutput;
import howdah.engine.value.Bytes;
import howdah.engine.value.Decimal;
import howdah.engine.value.TimeFormat;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Dictionary;
import howdah.engine.vector.Longs;
import howdah.engine.vector.Texts;
import howdah.engine.vector.Vector;
import howdah.engine.vector.VectorBuilder;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.temporal.JulianFields;
import java.util.Arrays;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** Writes one of a result's columns in one of Parquet's types. */
public final class ParquetField implements ChunkWriter.Leaf, Serializable {
  private static final long serialVersionUID = 1;

  final int column;
  final String name;
  final ParquetType stored;
  private final Type type;
  private final boolean rounds;
  private final int decimalBytes;

  /**
   * @param column its position in the result
   * @param rounds whether a number with more digits than the type holds is rounded, and not refused
   */
  public ParquetField(int column, String name, Type type, ParquetType stored, boolean rounds) {
    this.column = column;
    this.name = name;
    this.type = type;
    this.stored = stored;
    this.rounds = rounds;
    decimalBytes = stored.bytes();
  }

  /** Throws an {@link UnwritableValueException} unless the value is null or fits. */
  void check(Value value) {
    if (!fits(value)) {
      throw misfit(value);
    }
  }

  boolean fits(Value value) {
    return value.isNull() || encode(value) != null;
  }

  @Override
  public PrimitiveType stored() {
    return stored.stored(name);
  }

  @Override
  public boolean keepsOrder() {
    return stored.kind != ParquetType.Kind.INT96 && (!stored.isString() || type == Type.STRING);
  }

  @Override
  public Vector encode(Vector values) {
    if (stored.isString() && stored.size == 0 && values instanceof Texts) {
      return values;
    }
    Vector quick = values instanceof Longs ? encodeByScaling((Longs) values) : null;
    if (quick != null) {
      return quick;
    }
    VectorBuilder raw = new VectorBuilder(values.size);
    Value value = new Value();
    for (int row = 0; row < values.size; row++) {
      Object encoded = encode(values.get(row, value));
      if (encoded == null) {
        throw misfit(value);
      } else if (encoded instanceof Long) {
        raw.append(Type.INTEGER, value.setNumber((Long) encoded));
      } else {
        raw.append(Type.STRING, value.setText((byte[]) encoded, 0, ((byte[]) encoded).length));
      }
    }
    return raw.build();
  }

  /** Null unless all values fit, and need only more places to be what is stored. */
  private @Nullable Vector encodeByScaling(Longs values) {
    int places = stored.places - values.scale;
    if (!stored.scales(values.type)
        || places < 0
        || places > Decimal.LONG_DIGITS
        || !fits(values.get(values.least(), new Value()))
        || !fits(values.get(values.greatest(), new Value()))) {
      return null;
    }
    long factor = Decimal.powerOfTen(places);
    if (stored.kind == ParquetType.Kind.DECIMAL) {
      return decimals(values, factor);
    }
    long[] raw = new long[values.size];
    Arrays.setAll(raw, row -> values.values[row] * factor);
    return Longs.of(raw);
  }

  /** Multiplies in 128 bits, by halves of 32, which is what a decimal of 38 digits takes. */
  private Texts decimals(Longs values, long factor) {
    ByteBuffer bytes = ByteBuffer.allocate(2 * Long.BYTES * values.size);
    int[] starts = new int[values.size];
    int[] ends = new int[values.size];
    for (int row = 0; row < values.size; row++) {
      long value = values.values[row];
      long low = value & 0xFFFF_FFFFL;
      long carried =
          (value >> 32) * (factor & 0xFFFF_FFFFL) + ((low * (factor & 0xFFFF_FFFFL)) >>> 32);
      long middle = (carried & 0xFFFF_FFFFL) + low * (factor >> 32);
      bytes
          .putLong((value >> 32) * (factor >> 32) + (carried >> 32) + (middle >> 32))
          .putLong(value * factor);
      ends[row] = bytes.position();
      starts[row] = ends[row] - decimalBytes;
    }
    return Texts.of(new Dictionary(bytes.array(), starts, ends, values.size));
  }

  /** The value's raw bits as a Long, or its raw bytes, or null if it does not fit. */
  private @Nullable Object encode(Value value) {
    switch (stored.kind) {
      case INTEGER:
      case DECIMAL:
        return exact(value.number().toBigDecimal());
      case DOUBLE:
      case FLOAT:
        return floating(value.number().toBigDecimal());
      case BOOLEAN:
        return (long) value.number().signum();
      case DATE:
        return TimeFormat.epochDay(value);
      case TIME:
      case TIMESTAMP:
      case INT96:
        return time(value);
      default:
        Value shown = type.shown(value, new Value());
        return stored.size > 0 && shown.text().codePoints().count() > stored.size
            ? null
            : new Bytes().append(shown).toArray();
    }
  }

  private @Nullable Object exact(BigDecimal number) {
    BigDecimal scaled = number.setScale(stored.places, RoundingMode.HALF_UP);
    if (!rounds && scaled.compareTo(number) != 0) {
      return null;
    } else if (stored.kind == ParquetType.Kind.INTEGER) {
      if (scaled.unscaledValue().bitLength() >= stored.size) {
        return null;
      }
      return scaled.longValue();
    } else if (scaled.precision() > stored.size) {
      return null;
    }
    byte[] least = scaled.unscaledValue().toByteArray();
    byte[] bytes = new byte[decimalBytes];
    Arrays.fill(bytes, (byte) (least[0] >> 7));
    System.arraycopy(least, 0, bytes, decimalBytes - least.length, least.length);
    return bytes;
  }

  /** A number fits if it is read back the same. */
  private @Nullable Object floating(BigDecimal number) {
    boolean wide = stored.kind == ParquetType.Kind.DOUBLE;
    String read =
        wide
            ? NumberOutput.toString(number.doubleValue(), true)
            : NumberOutput.toString(number.floatValue(), true);
    if (read.endsWith("Infinity") || (!rounds && new BigDecimal(read).compareTo(number) != 0)) {
      return null;
    }
    return wide
        ? Double.doubleToLongBits(number.doubleValue())
        : Float.floatToIntBits(number.floatValue());
  }

  private @Nullable Object time(Value value) {
    long day = TimeFormat.epochDay(value);
    long nanos = TimeFormat.nanoOfDay(value);
    long perSecond = (long) Math.pow(10, stored.places);
    long nanosPerUnit = TimeFormat.NANOS_PER_SECOND / perSecond;
    if (stored.kind == ParquetType.Kind.INT96) {
      return new NanoTime((int) LocalDate.ofEpochDay(day).getLong(JulianFields.JULIAN_DAY), nanos)
          .toBinary()
          .getBytes();
    } else if (nanos % nanosPerUnit != 0
        || nanos == TimeFormat.NANOS_PER_DAY
        || Math.abs(day) >= Long.MAX_VALUE / perSecond / SECONDS_PER_DAY) {
      return null;
    }
    return day * SECONDS_PER_DAY * perSecond + nanos / nanosPerUnit;
  }

  private UnwritableValueException misfit(Value value) {
    String shown = UnwritableValueException.show(value);
    if (stored.isString()) {
      return new UnwritableValueException(
          name, shown + " is longer than " + stored.spelling() + ". Cut the column down with left");
    } else if (type.isNumber()) {
      return new UnwritableValueException(
          name,
          shown
              + " does not fit "
              + stored
              + ". Round the column, or declare a type that holds it in output.columns, as in \""
              + name
              + ":decimal(38,18)\". All partitions of a table need that type, so publish any that have the narrower one again");
    }
    return new UnwritableValueException(
        name,
        type == Type.TIME && TimeFormat.nanoOfDay(value) == TimeFormat.NANOS_PER_DAY
            ? shown
                + " is past the last time that its readers hold. Cast the column to a string, or use CSV"
            : shown
                + " does not fit "
                + stored
                + ", which holds "
                + (stored.places == 3
                    ? "milliseconds"
                    : stored.places == 6 ? "microseconds" : "the years 1678 to 2261")
                + ". Cut the column down with date_trunc, cast it to a string, or use CSV");
  }
}
