package howdah.format.hive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.engine.value.Decimal;
import howdah.engine.value.TimeFormat;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.format.columnar.FieldKind;
import howdah.format.columnar.ForeignValues;
import howdah.format.columnar.NoValueException;
import howdah.format.columnar.SchemaField;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.binary.Base64;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Reads values as Hive spells them, in its text files and in partitions' names. As in Hive and
 * Spark, text that is no value of its type is null.
 */
public final class HiveValues {
  private static final int MOST_DIGITS = 200;
  private static final Pattern INTEGER = Pattern.compile("([+-]?\\d++)(?:\\.\\d*+)?");
  private static final Pattern MOMENT =
      Pattern.compile(
          "(\\d{4})-(\\d\\d?)-(\\d\\d?)(?:[ T](\\d\\d?):(\\d\\d?)(?::(\\d\\d?)(?:\\.(\\d{1,9}))?)?Z?)?");

  private final ForeignValues foreign = new ForeignValues();
  private final Value moment = new Value();

  public Value read(SchemaField field, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return read(field, bytes, 0, bytes.length);
  }

  /** The value is good until the next call. */
  Value read(SchemaField field, byte[] bytes, int start, int end) {
    if (field.kind == FieldKind.BINARY) {
      byte[] raw = Arrays.copyOfRange(bytes, start, end);
      byte[] decoded = Base64.isBase64(raw) ? Base64.decodeBase64(raw) : raw;
      return foreign.text(decoded, 0, decoded.length);
    } else if (field.kind.type == Type.STRING) {
      return text(field, bytes, start, end);
    }
    try {
      return end == start || end - start > MOST_DIGITS
          ? foreign.nothing()
          : parse(field, new String(bytes, start, end - start, ISO_8859_1));
    } catch (NumberFormatException | DateTimeException noValue) {
      return foreign.nothing();
    }
  }

  private Value text(SchemaField field, byte[] bytes, int start, int end) {
    Value whole = foreign.text(bytes, start, end);
    if (field.size == 0) {
      return whole;
    }
    int[] kept = whole.text().codePoints().limit(field.size).toArray();
    String cut = new String(kept, 0, kept.length);
    return foreign.text(field.kind == FieldKind.CHAR ? StringUtils.stripEnd(cut, " ") : cut);
  }

  private Value parse(SchemaField field, String text) {
    switch (field.kind) {
      case BOOLEAN:
        return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")
            ? foreign.truth(Boolean.parseBoolean(text))
            : foreign.nothing();
      case INTEGER:
        return integer(text, field.size);
      case FLOAT:
        return foreign.number(Float.parseFloat(text));
      case DOUBLE:
        return foreign.number(Double.parseDouble(text));
      case DECIMAL:
        BigDecimal exact = Decimal.read(text.trim(), MOST_DIGITS);
        BigDecimal rounded =
            exact == null ? null : exact.setScale(field.places, RoundingMode.HALF_UP);
        return rounded == null || rounded.precision() > field.size
            ? foreign.nothing()
            : foreign.number(rounded);
      case NULL:
        return foreign.nothing();
      default:
        return moment(text.trim(), field.kind.type);
    }
  }

  /** Hive drops a fraction. */
  private Value integer(String text, int bits) {
    boolean hasFraction = text.indexOf('.') >= 0 && INTEGER.matcher(text).matches();
    long number = Long.parseLong(hasFraction ? StringUtils.substringBefore(text, '.') : text);
    int spareBits = Long.SIZE - bits;
    return number << spareBits >> spareBits == number
        ? foreign.number(number, 0)
        : foreign.nothing();
  }

  private Value moment(String text, Type type) {
    Matcher parts = MOMENT.matcher(text);
    if (!parts.matches()) {
      return foreign.nothing();
    }
    IntUnaryOperator part = group -> NumberUtils.toInt(parts.group(group));
    LocalDateTime read =
        LocalDateTime.of(
            part.applyAsInt(1),
            part.applyAsInt(2),
            part.applyAsInt(3),
            part.applyAsInt(4),
            part.applyAsInt(5),
            part.applyAsInt(6),
            NumberUtils.toInt(StringUtils.rightPad(parts.group(7), 9, '0')));
    if (!TimeFormat.canHold(read)) {
      throw new NoValueException("a date outside the years 1 to 9999");
    }
    return TimeFormat.set(moment, read, type);
  }
}
