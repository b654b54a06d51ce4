package howdah.format.parquet;

import static org.apache.parquet.schema.LogicalTypeAnnotation.dateType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.decimalType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.intType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timeType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;
import static org.apache.parquet.schema.Types.optional;

import howdah.engine.value.Type;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** A column's type in a Parquet file, spelled as a job's {@code output.columns} declares it. */
public final class ParquetType implements Serializable {
  private static final long serialVersionUID = 1;

  public static final int MOST_DIGITS = 38;
  public static final String LISTED =
      "integer, int32, int16, int8, decimal(precision,places), double, float, date, time, timestamp, timestamptz, int96, boolean, string and varchar(length)";

  /** Spark and Hive hold times to the microsecond. */
  private static final int MICROSECONDS = 6;

  private static final int NANOSECONDS = 9;
  private static final List<TimeUnit> UNITS =
      Arrays.asList(TimeUnit.MILLIS, TimeUnit.MICROS, TimeUnit.NANOS);
  private static final Pattern DECIMAL =
      Pattern.compile("(?:decimal|numeric)\\((\\d{1,2})(?:,(\\d{1,2}))?\\)");

  private static final Pattern VARCHAR = Pattern.compile("varchar\\(([1-9]\\d{0,4})\\)");

  enum Kind {
    INTEGER,
    DECIMAL,
    DOUBLE,
    FLOAT,
    DATE,
    TIME,
    TIMESTAMP,
    INT96,
    BOOLEAN,
    STRING,
    /** One that Howdah does not write, such as a list. */
    OTHER
  }

  final Kind kind;

  /** An integer's bits, a decimal's digits, or the most characters of a string that has a limit. */
  final int size;

  /** The digits after the point, of a decimal or of a time's seconds. */
  final int places;

  final boolean isInstant;

  private ParquetType(Kind kind, int size, int places, boolean isInstant) {
    this.kind = kind;
    this.size = size;
    this.places = places;
    this.isInstant = isInstant;
  }

  private ParquetType(Kind kind, int size) {
    this(kind, size, 0, false);
  }

  public static ParquetType decimal(int precision, int places) {
    return new ParquetType(Kind.DECIMAL, precision, places, false);
  }

  /** The default Parquet type for one of Howdah's. A decimal gets room for most values. */
  public static ParquetType usualFor(Type type) {
    switch (type) {
      case INTEGER:
        return new ParquetType(Kind.INTEGER, Long.SIZE);
      case DECIMAL:
        return decimal(MOST_DIGITS, 18);
      case DATE:
        return new ParquetType(Kind.DATE, 0);
      case BOOLEAN:
        return new ParquetType(Kind.BOOLEAN, 0);
      case TIME:
        return new ParquetType(Kind.TIME, 0, MICROSECONDS, false);
      case TIMESTAMP:
      case TIMESTAMPTZ:
        return new ParquetType(Kind.TIMESTAMP, 0, MICROSECONDS, type == Type.TIMESTAMPTZ);
      default:
        return new ParquetType(Kind.STRING, 0);
    }
  }

  /** The type that {@code text} names, if any, for a column of Howdah's type {@code column}. */
  public static Optional<ParquetType> parse(String text, Type column) {
    String name = text.toLowerCase(Locale.ROOT).replace(" ", "");
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      int places = decimal.group(2) == null ? 0 : Integer.parseInt(decimal.group(2));
      return Optional.of(decimal(Integer.parseInt(decimal.group(1)), places))
          .filter(type -> type.size >= Math.max(1, places) && type.size <= MOST_DIGITS);
    }
    Matcher varchar = VARCHAR.matcher(name);
    if (varchar.matches()) {
      return Optional.of(new ParquetType(Kind.STRING, Integer.parseInt(varchar.group(1))));
    }
    switch (name) {
      case "bigint":
      case "int64":
        return Optional.of(usualFor(Type.INTEGER));
      case "int32":
      case "int16":
      case "int8":
        return Optional.of(
            new ParquetType(Kind.INTEGER, Integer.parseInt(name.substring("int".length()))));
      case "double":
        return Optional.of(new ParquetType(Kind.DOUBLE, 0));
      case "float":
        return Optional.of(new ParquetType(Kind.FLOAT, 0));
      case "int96":
        return Optional.of(new ParquetType(Kind.INT96, 0, NANOSECONDS, column == Type.TIMESTAMPTZ));
      default:
        return Stream.of(Type.values())
            .filter(type -> type != Type.NULL && type.spelling().equals(name))
            .findFirst()
            .map(ParquetType::usualFor);
    }
  }

  /** The type of a column in an existing file, which Howdah reads as {@code read}. */
  public static ParquetType of(@Nullable PrimitiveType stored, Type read) {
    if (stored == null) {
      return new ParquetType(Kind.OTHER, 0);
    }
    LogicalTypeAnnotation meaning = stored.getLogicalTypeAnnotation();
    PrimitiveTypeName physical = stored.getPrimitiveTypeName();
    if (meaning instanceof DecimalLogicalTypeAnnotation) {
      DecimalLogicalTypeAnnotation decimal = (DecimalLogicalTypeAnnotation) meaning;
      return decimal(decimal.getPrecision(), decimal.getScale());
    } else if (meaning instanceof IntLogicalTypeAnnotation) {
      IntLogicalTypeAnnotation integer = (IntLogicalTypeAnnotation) meaning;
      return new ParquetType(integer.isSigned() ? Kind.INTEGER : Kind.OTHER, integer.getBitWidth());
    } else if (meaning instanceof TimestampLogicalTypeAnnotation) {
      int places = 3 * (1 + UNITS.indexOf(((TimestampLogicalTypeAnnotation) meaning).getUnit()));
      return new ParquetType(Kind.TIMESTAMP, 0, places, read == Type.TIMESTAMPTZ);
    } else if (physical == PrimitiveTypeName.INT32 && read == Type.INTEGER) {
      return new ParquetType(Kind.INTEGER, Integer.SIZE);
    } else if (physical == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY) {
      return new ParquetType(Kind.OTHER, 0);
    }
    // Doubles, floats and INT96 are declared by their physical types' names.
    return (meaning == null ? parse(physical.name(), read) : Optional.<ParquetType>empty())
        .orElse(usualFor(read));
  }

  /** Whether a column of Howdah's type keeps its meaning in this one, if its values fit. */
  public boolean takes(Type type) {
    switch (kind) {
      case INTEGER:
      case DECIMAL:
      case DOUBLE:
      case FLOAT:
        return type.isNumber();
      case INT96:
        return type.hasDate();
      case TIMESTAMP:
        return type.hasDate() && isInstant == (type == Type.TIMESTAMPTZ);
      default:
        return kind == usualFor(type).kind;
    }
  }

  /** Whether it holds a value of Howdah's type as that value's number, scaled by its places. */
  boolean scales(Type type) {
    return takes(type)
        && !isFloating()
        && !isString()
        && kind != Kind.INT96
        && (type == Type.DATE) == (kind == Kind.DATE);
  }

  public boolean isString() {
    return kind == Kind.STRING;
  }

  public boolean isWhole() {
    return kind == Kind.INTEGER || (kind == Kind.DECIMAL && places == 0);
  }

  public boolean isFloating() {
    return kind == Kind.DOUBLE || kind == Kind.FLOAT;
  }

  public boolean isWritable() {
    return kind != Kind.OTHER;
  }

  /** Whether other readers take the two for one type. */
  public boolean agreesWith(ParquetType other) {
    return toString().equals(other.toString());
  }

  /** A decimal is bytes whatever its precision, since Hive 3 reads no other. */
  PrimitiveType stored(String name) {
    switch (kind) {
      case INTEGER:
        return size >= Integer.SIZE
            ? optional(size == Long.SIZE ? PrimitiveTypeName.INT64 : PrimitiveTypeName.INT32)
                .named(name)
            : optional(PrimitiveTypeName.INT32).as(intType(size, true)).named(name);
      case DECIMAL:
        return optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
            .length(bytes())
            .as(decimalType(places, size))
            .named(name);
      case DATE:
        return optional(PrimitiveTypeName.INT32).as(dateType()).named(name);
      case TIME:
        return optional(PrimitiveTypeName.INT64).as(timeType(false, TimeUnit.MICROS)).named(name);
      case TIMESTAMP:
        return optional(PrimitiveTypeName.INT64)
            .as(timestampType(isInstant, unitOf(places)))
            .named(name);
      case STRING:
        return optional(PrimitiveTypeName.BINARY).as(stringType()).named(name);
      default:
        return optional(PrimitiveTypeName.valueOf(kind.name())).named(name);
    }
  }

  /** The unit of a time with 3, 6 or 9 places. */
  static TimeUnit unitOf(int places) {
    return UNITS.get(places / 3 - 1);
  }

  /** The fewest bytes that hold a decimal's digits and its sign. */
  int bytes() {
    return BigInteger.TEN.pow(size).bitLength() / Byte.SIZE + 1;
  }

  /**
   * As it is declared. A file does not record a string's limit, so {@link #toString} leaves that
   * out.
   */
  public String spelling() {
    return isString() && size > 0 ? "varchar(" + size + ")" : toString();
  }

  @Override
  public String toString() {
    switch (kind) {
      case INTEGER:
        return size == Long.SIZE ? "integer" : "int" + size;
      case DECIMAL:
        return "decimal(" + size + "," + places + ")";
      case TIMESTAMP:
        return (isInstant ? "timestamptz" : "timestamp")
            + (places == MICROSECONDS ? "" : "(" + places + ")");
      case OTHER:
        return "a type that Howdah does not write";
      default:
        return kind.name().toLowerCase(Locale.ROOT);
    }
  }
}
