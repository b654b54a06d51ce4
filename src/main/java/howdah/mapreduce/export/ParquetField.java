package howdah.mapreduce.export;

import static org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit.MICROS;
import static org.apache.parquet.schema.LogicalTypeAnnotation.dateType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.decimalType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timeType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;
import static org.apache.parquet.schema.Types.optional;

import howdah.mapreduce.row.TimeFormat;
import howdah.mapreduce.row.Type;
import howdah.mapreduce.row.Value;
import java.io.Serializable;
import java.util.Arrays;
import org.apache.commons.lang3.StringUtils;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.PrimitiveType;

/** How one column is stored in Parquet. */
final class ParquetField implements Serializable {
  private static final long serialVersionUID = 1;

  /** Only these two precisions are used, so that one day's folder mostly matches the next day's. */
  private static final int LONG_DIGITS = 18;

  private static final int MOST_DIGITS = 38;
  private static final int WIDE_BYTES = 16;

  /** Spark and Hive hold times to the microsecond. */
  private static final int MOST_PLACES_OF_A_SECOND = 6;

  private static final int LONGEST_SHOWN = 120;

  final String name;
  private final Type type;

  /** Zero for what is not stored as a decimal. */
  private final int precision;

  private final int scale;

  ParquetField(String name, Type type, Value widest, Value finest) {
    this.name = name;
    this.type = type;
    boolean empty = widest.isNull();
    scale = (type == Type.DECIMAL && !empty) ? Extremes.places(finest) : 0;
    int digits = (type.isNumber() && !empty) ? Extremes.wholeDigits(widest) + scale : 0;
    boolean decimal =
        type == Type.DECIMAL || (type == Type.INTEGER && !empty && !Extremes.fitsALong(widest));
    precision = !decimal ? 0 : digits <= LONG_DIGITS ? LONG_DIGITS : MOST_DIGITS;
    if (digits > MOST_DIGITS) {
      boolean alone =
          scale == Extremes.places(widest)
              || Extremes.wholeDigits(widest) == Extremes.wholeDigits(finest);
      String values =
          alone
              ? show(scale > 0 ? finest : widest) + " needs"
              : show(widest) + " and " + show(finest) + " together need";
      throw new UnwritableValueException(
          name,
          values
              + " "
              + digits
              + " digits, and its readers hold "
              + MOST_DIGITS
              + ". Round the column, or cast it to a string");
    } else if (type.isTemporal() && !empty && Extremes.places(finest) > MOST_PLACES_OF_A_SECOND) {
      throw new UnwritableValueException(
          name,
          show(finest)
              + " is finer than the microseconds that its readers hold. Cut the column down with date_trunc, or cast it to a string");
    } else if (type == Type.TIME
        && !empty
        && TimeFormat.nanoOfDay(widest) == TimeFormat.NANOS_PER_DAY) {
      throw new UnwritableValueException(
          name,
          show(widest)
              + " is past the last time that its readers hold. Cast the column to a string");
    }
  }

  private static String show(Value value) {
    return StringUtils.abbreviate(value.text(), LONGEST_SHOWN);
  }

  PrimitiveType stored() {
    if (precision > 0) {
      return (precision == LONG_DIGITS
              ? optional(INT64)
              : optional(FIXED_LEN_BYTE_ARRAY).length(WIDE_BYTES))
          .as(decimalType(scale, precision))
          .named(name);
    }
    switch (type) {
      case INTEGER:
        return optional(INT64).named(name);
      case BOOLEAN:
        return optional(BOOLEAN).named(name);
      case DATE:
        return optional(INT32).as(dateType()).named(name);
      case TIME:
        return optional(INT64).as(timeType(false, MICROS)).named(name);
      case TIMESTAMP:
      case TIMESTAMPTZ:
        return optional(INT64).as(timestampType(type == Type.TIMESTAMPTZ, MICROS)).named(name);
      default:
        return optional(BINARY).as(stringType()).named(name);
    }
  }

  void write(Value value, RecordConsumer out) {
    if (precision == MOST_DIGITS) {
      out.addBinary(Binary.fromConstantByteArray(wide(value)));
    } else if (type.isNumber()) {
      out.addLong(unscaled(value));
    } else if (type == Type.BOOLEAN) {
      out.addBoolean(value.bytes()[value.start()] == 't');
    } else if (type == Type.DATE) {
      out.addInteger((int) TimeFormat.date(value).toEpochDay());
    } else if (type.isTemporal()) {
      long day = type == Type.TIME ? 0 : TimeFormat.date(value).toEpochDay();
      out.addLong(day * (TimeFormat.NANOS_PER_DAY / 1000) + TimeFormat.nanoOfDay(value) / 1000);
    } else {
      out.addBinary(
          Binary.fromReusedByteArray(value.bytes(), value.start(), value.end() - value.start()));
    }
  }

  /** It counts downwards, since a long goes one further below zero than above. */
  private long unscaled(Value number) {
    byte[] text = number.bytes();
    long negated = 0;
    for (int at = number.start(); at < number.end(); at++) {
      negated = text[at] >= '0' ? negated * 10 - (text[at] - '0') : negated;
    }
    for (int places = Extremes.places(number); places < scale; places++) {
      negated *= 10;
    }
    return text[number.start()] == '-' ? negated : -negated;
  }

  private byte[] wide(Value number) {
    byte[] least = number.number().toBigDecimal().setScale(scale).unscaledValue().toByteArray();
    byte[] bytes = new byte[WIDE_BYTES];
    Arrays.fill(bytes, (byte) (least[0] >> 7));
    System.arraycopy(least, 0, bytes, WIDE_BYTES - least.length, least.length);
    return bytes;
  }
}
