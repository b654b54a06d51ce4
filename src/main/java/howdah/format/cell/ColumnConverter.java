package howdah.format.cell;

import howdah.engine.spelling.BooleanText;
import howdah.engine.spelling.DatePattern;
import howdah.engine.spelling.Digits;
import howdah.engine.spelling.IntervalText;
import howdah.engine.spelling.TimeText;
import howdah.engine.value.Bytes;
import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.RowWriter;
import org.jspecify.annotations.Nullable;

/** Reads, profiles and writes the cells of one column of one file, by its plan. */
public final class ColumnConverter {
  public final ColumnPlan plan;
  public final Profile profile = new Profile();

  private static final char[] NO_TEXT = {};
  private static final int POINT_TRAITS = Trait.POINT_ONLY.bit() | Trait.AMBIGUOUS_POINT.bit();

  private final Cell cell;

  private final Value value = new Value();
  private final NullValues nullValues;
  private final @Nullable DatePattern pattern;

  /** Null unless the plan takes a plain number or date for just what it says. */
  private final @Nullable Forms forms;

  /** The cell last read, with any spaces around it. */
  private char[] text = NO_TEXT;

  private int start;
  private int end;
  private boolean isQuoted;

  public char decimalMark;

  /** For strings that are read one by one, as those of JSON are. */
  public ColumnConverter(ColumnPlan plan) {
    this(plan, new Cell());
  }

  public ColumnConverter(ColumnPlan plan, Cell cell) {
    this.plan = plan;

    this.cell = cell;
    nullValues = new NullValues(plan.nullValues);
    pattern = plan.datePattern == null ? null : new DatePattern(plan.datePattern);
    boolean takesPlainCells =
        (plan.type == Type.DATE || (plan.type.isNumber() && plan.decimalMark == '.'))
            && pattern == null
            && plan.collisionCapacity == 0
            && plan.nullValues.stream().flatMapToInt(String::chars).noneMatch(Character::isDigit);
    forms = takesPlainCells ? new Forms() : null;
    if (plan.collisionCapacity > 0) {
      profile.watchForCollisions(plan.collisionCapacity);
    }
  }

  public Kind read(String string) {
    return read(string.toCharArray(), 0, string.length(), true);
  }

  /** Reads a cell. The other methods are about the cell last read. */
  public Kind read(char[] chars, int from, int to, boolean quoted) {
    text = chars;
    start = from;
    end = to;
    isQuoted = quoted;
    Kind kind = cell.read(chars, from, to, nullValues, pattern);
    boolean isTyped = plan.hasTypedNumbers && !quoted;
    decimalMark = isTyped ? '.' : plan.decimalMark;
    if (isTyped && kind == Kind.NUMBER) {
      cell.traits &= ~POINT_TRAITS;
    }
    return kind;
  }

  /**
   * Profiles and writes a cell at once, if the profile has seen its like. Returns what {@link
   * #write} does, or null if the cell needs a closer look.
   */
  public @Nullable Value writeFamiliar(
      char[] chars, int from, int to, boolean quoted, RowWriter rows, int column) {
    if (plan.type == Type.STRING) {
      if (!profile.addIfRepeated(chars, from, to)) {
        return null;
      }
      rows.setText(column, chars, from, to);
      value.setNull();
    } else {
      boolean isDate = plan.type == Type.DATE;
      Decimal number = value.setNumber(plan.type);
      if (forms == null
          || !(isDate
              ? forms.readDate(chars, from, to, number)
              : forms.readNumber(chars, from, to, quoted, number))) {
        return null;
      }
      profile.addFamiliar(isDate ? Kind.TIME : Kind.NUMBER, chars, from, to);
      rows.set(column, plan.type, value);
    }
    profile.quotedCells += quoted ? 1 : 0;
    return value;
  }

  /** The date or time that was last read. */
  public TimeText time() {
    return cell.time;
  }

  /** Whether the cell is null or, as far as the plan knows, a value of the plan's type. */
  public boolean fits() {
    return hasType() && suitsAssumptions();
  }

  /** Adds the cell to the profile, and lets go of its text, which may be long. */
  public void addToProfile(int file, long line) {
    profile.add(cell, file, line);
    text = NO_TEXT;
    cell.text = NO_TEXT;
  }

  /** Whether the cell is null, or of the plan's type in some reading that the options allow. */
  public boolean hasType() {
    if (cell.kind.isNull()) {
      return true;
    }
    if (plan.type == Type.BOOLEAN) {
      return truth() != null;
    }
    if (plan.type == Type.INTERVAL) {
      return interval() != null;
    }
    if (plan.type.isTemporal()) {
      return cell.kind == Kind.TIME
          && cell.time.fits(plan.type)
          && (!plan.conventionIsGiven || cell.time.allows(plan.dateOrder));
    }
    if (!cell.kind.hasNumber()) {
      return false;
    }
    Digits digits = cell.number.digits;
    boolean contrary = digits.decimalMark != 0 && digits.decimalMark != decimalMark;
    return isNullNumber()
        || digits.isAmbiguous
        || (!(plan.conventionIsGiven && contrary)
            && (plan.type == Type.DECIMAL || digits.isWhole(decimalMark)));
  }

  /** Whether a number also suits the unit and the decimal mark that the plan has assumed. */
  public boolean suitsAssumptions() {
    String unit = plan.unit;
    if (unit == null || !plan.type.isNumber() || !isNumber()) {
      return true;
    }
    return (cell.number.unitLength == 0 || cell.number.hasUnit(unit))
        && (plan.type == Type.DECIMAL || cell.number.digits.isWhole(decimalMark));
  }

  /**
   * Sets a cell of the current row, which stays null if this is no value of the plan's type.
   * Returns the value, unless that is a string.
   */
  public Value write(RowWriter rows, int column) {
    value.setNull();
    if (plan.type == Type.STRING
        && (cell.kind != Kind.EMPTY || (plan.keepsEmptyStrings && isQuoted && start == end))) {
      rows.setText(column, text, start, end);
    } else if (!convert(plan.type, value).isNull()) {
      rows.set(column, plan.type, value);
    } else {
      profile.nulls++;
    }
    return value;
  }

  /** The cell as a value of {@code type}, or null if it is none or that type is the string. */
  public Value convert(Type type, Value into) {
    if (type.isNumber() && isNumber()) {
      profile.wroteFraction |= cell.number.digits.hasFraction(decimalMark);
      return number(into);
    } else if (cell.kind == Kind.TIME && cell.time.fits(type)) {
      return cell.time.as(type, plan.dateOrder, into);
    }
    if (type == Type.INTERVAL) {
      String interval = cell.kind.isNull() ? null : interval();
      return interval == null ? into.setNull() : into.setText(interval);
    }
    String truth = (type == Type.BOOLEAN && !cell.kind.isNull()) ? truth() : null;
    return truth == null ? into.setNull() : into.setTruth(truth.equals("true"));
  }

  /** The cell as a number, or null if it is none. */
  public Value number(Value into) {
    if (!isNumber()) {
      return into.setNull();
    }
    Bytes spelling = into.buffer();
    cell.number.spell(decimalMark, spelling);
    return into.setText(spelling);
  }

  public boolean isNumber() {
    return cell.kind.hasNumber() && !isNullNumber();
  }

  private boolean isNullNumber() {
    return cell.kind == Kind.NUMBER && nullValues.includes(cell.number, decimalMark);
  }

  private @Nullable String interval() {
    return IntervalText.spelling(new String(cell.text, cell.start, cell.end - cell.start));
  }

  private @Nullable String truth() {
    return BooleanText.read(cell.text, cell.start, cell.end);
  }
}
