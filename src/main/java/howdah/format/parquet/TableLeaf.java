package howdah.format.parquet;

import static java.util.Objects.requireNonNull;

import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import howdah.engine.vector.Longs;
import howdah.engine.vector.Vector;
import org.apache.commons.lang3.StringUtils;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a column of Howdah's own table is held in Parquet. A part's first rows do not
 * show what its later ones will need, so a column may have several leaves, of which each row fills
 * at most one. Values that no type of Parquet's holds are spelled, in a leaf of strings.
 *
 * <p>Its name has the column's position, Howdah's type and the scale, as in {@code 3_decimal_2} or
 * {@code 3_decimal_text}.
 */
final class TableLeaf implements ChunkWriter.Leaf {
  /** Stands in place of the scale where values are text. */
  private static final int TEXT = -1;

  private final int column;
  private final Type type;
  private final int scale;
  private final PrimitiveType stored;

  private TableLeaf(int column, Type type, int scale) {
    this.column = column;
    this.type = type;
    this.scale = scale;
    stored =
        describe(type, scale)
            .named(
                column
                    + "_"
                    + type.spelling()
                    + "_"
                    + (scale == TEXT ? "text" : String.valueOf(scale)));
  }

  static TableLeaf ofStrings(int column) {
    return new TableLeaf(column, Type.STRING, TEXT);
  }

  static int columnIn(String name) {
    return Integer.parseInt(StringUtils.substringBefore(name, "_"));
  }

  static Type typeIn(String name) {
    return Type.spelled(StringUtils.substringBetween(name, "_"));
  }

  /** A leaf that holds the values, which is {@code current} if that does. */
  static TableLeaf holding(int column, Vector values, @Nullable TableLeaf current) {
    int scale =
        values instanceof Longs
            ? scaleFor((Longs) values, current == null ? 0 : current.scale)
            : TEXT;
    return current != null && current.scale == scale
        ? current
        : new TableLeaf(column, values.type, scale);
  }

  private static int scaleFor(Longs values, int current) {
    boolean isTime = values.type.isTemporal() && values.type != Type.DATE;
    // Parquet has times in milliseconds, microseconds and nanoseconds.
    int scale =
        Math.max(
            current,
            isTime
                ? Math.max(values.type == Type.TIME ? 6 : 3, (values.scale + 2) / 3 * 3)
                : values.scale);
    return current == TEXT || (isTime && scale > 9) || values.atScale(scale) == null ? TEXT : scale;
  }

  private static Types.PrimitiveBuilder<PrimitiveType> describe(Type type, int scale) {
    if (scale == TEXT) {
      return Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
    } else if (type == Type.BOOLEAN) {
      return Types.optional(PrimitiveTypeName.BOOLEAN);
    } else if (type == Type.DATE) {
      return Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.dateType());
    }
    Types.PrimitiveBuilder<PrimitiveType> longs = Types.optional(PrimitiveTypeName.INT64);
    if (type.isNumber() || type == Type.INTERVAL) {
      return scale == 0
          ? longs
          : longs.as(LogicalTypeAnnotation.decimalType(scale, Decimal.LONG_DIGITS));
    }
    LogicalTypeAnnotation.TimeUnit unit = ParquetType.unitOf(scale);
    return longs.as(
        type == Type.TIME
            ? LogicalTypeAnnotation.timeType(false, unit)
            : LogicalTypeAnnotation.timestampType(type == Type.TIMESTAMPTZ, unit));
  }

  int column() {
    return column;
  }

  @Override
  public PrimitiveType stored() {
    return stored;
  }

  @Override
  public Vector encode(Vector values) {
    if (scale == TEXT) {
      return values.as(Type.STRING);
    }
    return new Longs(
        Type.INTEGER, requireNonNull(((Longs) values).atScale(scale)).values, 0, values.size, null);
  }

  @Override
  public boolean keepsOrder() {
    // An interval is stored as a plain number, which no filter on intervals could be compared with.
    return type != Type.INTERVAL && (scale != TEXT || type == Type.STRING);
  }
}
