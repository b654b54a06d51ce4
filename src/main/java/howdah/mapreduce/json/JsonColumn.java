package howdah.mapreduce.json;

import howdah.mapreduce.expression.Cast;
import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.row.Decimal;
import howdah.mapreduce.row.Type;
import howdah.mapreduce.row.Value;
import howdah.mapreduce.spelling.DateOrder;
import howdah.mapreduce.spelling.TimeText;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One key's value in the object in hand, and what is known of all its values. */
final class JsonColumn {
  /** As in CSV, a number may have this many digits before its point, and this many after. */
  private static final int MOST_WHOLE_DIGITS = Decimal.MOST_GIVEN_DIGITS;

  private static final int MOST_PLACES = 340;

  private static final Pattern ISO_TIME =
      Pattern.compile(
          "\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,9})?)?(Z|[+-]\\d\\d(:?\\d\\d)?)?)?"
              + "|\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?");

  final String key;
  final JsonProfile profile = new JsonProfile();

  /** The number of the object in which it was last seen. */
  long seenIn = -1;

  /** Whether it has been in an object that became a row. */
  boolean isKept;

  private final Type written;
  private final boolean typeIsGiven;
  private final Set<String> nullValues;
  private final Matcher isoTime = ISO_TIME.matcher("");
  private final TimeText time = new TimeText();
  private final Value value = new Value();
  private Type type = Type.NULL;
  private String text = "";

  JsonColumn(String key, JsonLayout layout) {
    this.key = key;
    written = layout.written.getOrDefault(key, Type.NULL);
    typeIsGiven = layout.given.contains(key);
    nullValues = layout.nullValues.getOrDefault(key, Collections.emptySet());
  }

  void setNull() {
    type = Type.NULL;
    value.setNull();
  }

  void setBoolean(String spelling) {
    set(Type.BOOLEAN, spelling);
  }

  /** NaN is null. An infinity, or a number too long to hold, is text among the numbers. */
  void setNumber(String spelling, boolean whole) {
    if (spelling.equals("NaN")) {
      setNull();
    } else {
      set(
          readNumber(spelling, whole) ? (whole ? Type.INTEGER : Type.DECIMAL) : Type.STRING,
          spelling);
    }
  }

  void setString(String string) {
    boolean mayBeTime =
        string.length() >= 8 && (string.charAt(4) == '-' || string.charAt(2) == ':');
    boolean isTime =
        mayBeTime
            && isoTime.reset(string).matches()
            && time.read(string.toCharArray(), 0, string.length());
    set(isTime && time.fits(time.type()) ? time.type() : Type.STRING, string);
  }

  private void set(Type found, String spelling) {
    type = found;
    text = spelling;
    if (!nullValues.isEmpty() && nullValues.contains(spelling)) {
      setNull();
    } else if (written == Type.STRING || (written == Type.BOOLEAN && found == written)) {
      value.setText(spelling);
    } else if (found.isTemporal() && written.isTemporal() && time.fits(written)) {
      Bytes spelled = value.buffer();
      time.spell(written, DateOrder.DMY, spelled);
      value.setText(spelled);
    } else if (typeIsGiven) {
      castToGivenType();
    } else if (!(found.isNumber() && written.isNumber())) {
      value.setNull();
    }
  }

  private void castToGivenType() {
    boolean fits;
    if (written.isNumber()) {
      fits =
          readNumber(text.trim(), false)
              && (written == Type.DECIMAL || value.text().indexOf('.') < 0);
    } else {
      String literal = Cast.literal(text, written);
      fits = literal != null;
      value.setText(literal == null ? "" : literal);
    }
    if (!fits) {
      throw new BadJson(BadJson.Kind.BROKEN_TYPE, key, text);
    }
  }

  private boolean readNumber(String spelling, boolean whole) {
    if (whole && spelling.length() <= MOST_WHOLE_DIGITS) {
      value.setText(spelling.equals("-0") ? "0" : spelling);
      return true;
    } else if (spelling.length() > MOST_WHOLE_DIGITS + MOST_PLACES) {
      return false;
    }
    try {
      BigDecimal number = new BigDecimal(spelling).stripTrailingZeros();
      value.setNumber().set(number);
      return (long) number.precision() - number.scale() <= MOST_WHOLE_DIGITS
          && number.scale() <= MOST_PLACES;
    } catch (NumberFormatException | ArithmeticException e) {
      return false;
    }
  }

  /** Call it once the object is known to be a row. */
  void addToProfile(int file, long line) {
    if (type != Type.NULL) {
      profile.add(type, text, file, line);
    }
    text = "";
  }

  Value value() {
    return value;
  }
}
