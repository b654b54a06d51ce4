package howdah.format.json;

import howdah.engine.spelling.TimeText;
import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.RowWriter;
import howdah.format.cell.ColumnConverter;
import howdah.format.cell.ColumnPlan;
import howdah.format.cell.Kind;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One key's value in the object in hand, and what is known of all its values. */
final class JsonColumn {
  /** As in CSV, these limit a number's digits before its point and after it. */
  private static final int MOST_WHOLE_DIGITS = Decimal.MOST_GIVEN_DIGITS;

  private static final int MOST_PLACES = 340;

  private static final Pattern ISO_TIME =
      Pattern.compile(
          "\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,9})?)?(Z|[+-]\\d\\d(:?\\d\\d)?)?)?"
              + "|\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?");

  final String key;
  final JsonProfile profile;

  /** The number of the last object that had this key. */
  long seenIn = -1;

  /** Whether the key has been in an object that became a row. */
  boolean isKept;

  /** Its place among the table's columns, or -1 if it is not written. */
  int position = -1;

  private final Type written;
  private final ColumnPlan plan;
  private final ColumnConverter strings;
  private final Matcher isoTime = ISO_TIME.matcher("");

  private final Value value = new Value();
  private Type type = Type.NULL;
  private Kind kind = Kind.EMPTY;
  private String text = "";

  /** Whether the value in hand is one that {@code strings} has read. */
  private boolean isString;

  JsonColumn(String key, JsonLayout layout) {
    this.key = key;
    written = layout.written.getOrDefault(key, Type.NULL);
    plan = layout.planOf(key);
    strings = new ColumnConverter(plan);
    profile = new JsonProfile(strings.profile);
  }

  void setNull() {
    type = Type.NULL;
    value.setNull();
  }

  /** For a boolean, or for a list or an object as JSON text. */
  void setOther(Type found, String spelling) {
    if (!begin(found, spelling, false)) {
      return;
    } else if (written == Type.STRING || written == found) {
      value.setText(spelling);
    } else {
      setMisfit();
    }
  }

  /** NaN is null. An infinity, or a number too long to hold, is text among the numbers. */
  void setNumber(String spelling, boolean whole) {
    if (spelling.equals("NaN")) {
      setNull();
    } else if (!readNumber(spelling, whole)
        || (plan.typeIsGiven && !written.isNumber() && written != Type.STRING)) {
      setString(spelling);
    } else if (begin(whole ? Type.INTEGER : Type.DECIMAL, spelling, false)) {
      if (written == Type.STRING) {
        value.setText(spelling);
      } else if (written != Type.DECIMAL
          && (written != Type.INTEGER || value.text().indexOf('.') >= 0)) {
        setMisfit();
      }
    }
  }

  void setString(String string) {
    if (!begin(Type.STRING, string, true)) {
      return;
    }
    TimeText time = strings.time();
    boolean isTime = kind == Kind.TIME && isoTime.reset(string).matches() && time.fits(time.type());
    type = isTime ? time.type() : Type.STRING;
    if (written == Type.STRING) {
      value.setText(string);
    } else if (plan.typeIsGiven
        ? strings.fits()
        : isTime && written.isTemporal() && time.fits(written)) {
      strings.convert(written, value);
    } else {
      setMisfit();
    }
  }

  /** Makes a value the current one. Returns false if the user has said that it means null. */
  private boolean begin(Type found, String spelling, boolean string) {
    type = found;
    text = spelling;
    isString = string;
    kind = string || !plan.nullValues.isEmpty() ? strings.read(spelling) : Kind.TEXT;
    if (kind == Kind.EMPTY && (!spelling.isEmpty() || plan.nullValues.contains(""))) {
      setNull();
    }
    return type != Type.NULL;
  }

  /** Throws if the type was given. Otherwise writes null, and the profile shows the right type. */
  private void setMisfit() {
    if (plan.typeIsGiven) {
      throw new BadJson(BadJson.Kind.BROKEN_TYPE, key, text);
    }
    value.setNull();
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
      if (isString) {
        strings.addToProfile(file, line);
      } else if (!type.isNumber()) {
        profile.others++;
      }
    }
    text = "";
  }

  void write(RowWriter rows) {
    if (position >= 0) {
      rows.set(position, written, value);
    }
  }
}
