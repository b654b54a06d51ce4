package howdah.format.columnar;

import static howdah.engine.value.TimeFormat.SECONDS_PER_DAY;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import howdah.engine.spelling.Unicode;
import howdah.engine.value.TimeFormat;
import howdah.engine.value.TooMuchDataException;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;

/**
 * Turns Parquet's and ORC's typed values into Howdah's, one at a time. Each result is good until
 * the next call. A value that Howdah cannot hold throws a {@link NoValueException}.
 */
public final class ForeignValues {

  private final Value value = new Value();
  private final CharsetDecoder utf8 = UTF_8.newDecoder();

  public Value nothing() {
    return value.setNull();
  }

  public Value truth(boolean truth) {
    return value.setTruth(truth);
  }

  public Value number(long digits, int places) {
    value.setNumber().setScaled(digits, places);
    return value;
  }

  public Value number(BigDecimal number) {
    value.setNumber().set(number);
    return value;
  }

  /** The shortest decimal for the double. The JDK's may not be, and varies by version. */
  public Value number(double number) {
    return Double.isNaN(number) ? nothing() : finite(NumberOutput.toString(number, true));
  }

  public Value number(float number) {
    return Float.isNaN(number) ? nothing() : finite(NumberOutput.toString(number, true));
  }

  private Value finite(String text) {
    if (text.endsWith("Infinity")) {
      throw new NoValueException("an infinity");
    } else if (text.indexOf('E') >= 0) {
      return number(new BigDecimal(text));
    }
    String plain = text.equals("-0.0") ? "0" : text;
    return value
        .setText(plain.endsWith(".0") ? plain.substring(0, plain.length() - 2) : plain)
        .readAs(Type.DECIMAL);
  }

  public Value date(long epochDay) {
    value.setNumber(Type.DATE).set(checked(epochDay));
    return value;
  }

  public Value time(long nanoOfDay) {
    if (nanoOfDay < 0 || nanoOfDay > TimeFormat.NANOS_PER_DAY) {
      throw new NoValueException("a time outside the day");
    }
    TimeFormat.setSeconds(
        value.setNumber(Type.TIME),
        nanoOfDay / TimeFormat.NANOS_PER_SECOND,
        nanoOfDay % TimeFormat.NANOS_PER_SECOND);
    return value;
  }

  /** The moment that is {@code units} after the start of 1970. */
  public Value timestamp(long units, long unitsPerSecond) {
    long nanos =
        Math.floorMod(units, unitsPerSecond) * (TimeFormat.NANOS_PER_SECOND / unitsPerSecond);
    return timestampOfSecond(Math.floorDiv(units, unitsPerSecond), nanos);
  }

  /** The nanoseconds may be negative, or more than a second. */
  public Value timestampOfSecond(long epochSecond, long nanos) {
    long second = epochSecond + Math.floorDiv(nanos, TimeFormat.NANOS_PER_SECOND);
    checked(Math.floorDiv(second, SECONDS_PER_DAY));
    TimeFormat.setSeconds(
        value.setNumber(Type.TIMESTAMP), second, Math.floorMod(nanos, TimeFormat.NANOS_PER_SECOND));
    return value;
  }

  private static long checked(long epochDay) {
    if (epochDay < TimeFormat.FIRST_DAY || epochDay > TimeFormat.LAST_DAY) {
      throw new NoValueException("a date outside the years 1 to 9999");
    }
    return epochDay;
  }

  /** Text in NFC, as all of Howdah's is. */
  public Value text(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && bytes[at] > 0) {
      at++;
    }
    try {
      return at == end
          ? value.setText(bytes, start, end)
          : text(utf8.decode(ByteBuffer.wrap(bytes, start, end - start)).toString());
    } catch (CharacterCodingException e) {
      throw new NoValueException("bytes that are not text");
    }
  }

  public Value text(String text) {
    if (text.indexOf('\0') >= 0) {
      throw new NoValueException("bytes that are not text");
    }
    try {
      return value.setText(Unicode.normalize(text));
    } catch (TooMuchDataException e) {
      throw new NoValueException("too many combining marks");
    }
  }
}
