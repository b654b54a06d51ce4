package howdah.mapreduce.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.mapreduce.csv.CsvRecord;
import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.row.RowFormat;
import howdah.mapreduce.row.Type;
import howdah.mapreduce.spelling.BooleanText;
import howdah.mapreduce.spelling.DatePattern;
import howdah.mapreduce.spelling.Digits;
import org.jspecify.annotations.Nullable;

/** Reads, profiles and writes the cells of one column of one file, by its plan. */
final class ColumnConverter {
  final ColumnPlan plan;
  final Profile profile = new Profile();

  private final int position;
  private final Cell cell;
  private final NullValues nullValues;
  private final @Nullable DatePattern pattern;

  ColumnConverter(ColumnPlan plan, int position, Cell cell) {
    this.plan = plan;
    this.position = position;
    this.cell = cell;
    nullValues = new NullValues(plan.nullValues);
    pattern = plan.datePattern == null ? null : new DatePattern(plan.datePattern);
    if (plan.collisionCapacity > 0) {
      profile.watchForCollisions(plan.collisionCapacity);
    }
  }

  /** Reads this column's cell. The other methods are about the cell last read. */
  Kind read(CsvRecord record) {
    return cell.read(
        record.chars(), record.start(position), record.end(position), nullValues, pattern);
  }

  /** Whether it is null, or a value of the plan's type in some reading that the options allow. */
  boolean hasType() {
    if (cell.kind.isNull()) {
      return true;
    }
    if (plan.type == Type.BOOLEAN) {
      return truth() != null;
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
    boolean contrary = digits.decimalMark != 0 && digits.decimalMark != plan.decimalMark;
    return isNullNumber()
        || digits.isAmbiguous
        || (!(plan.conventionIsGiven && contrary)
            && (plan.type == Type.DECIMAL || digits.isWhole(plan.decimalMark)));
  }

  /** Whether a number also suits the unit and the decimal mark that the plan has assumed. */
  boolean suitsAssumptions() {
    String unit = plan.unit;
    if (unit == null || !plan.type.isNumber() || !cell.kind.hasNumber() || isNullNumber()) {
      return true;
    }
    return (cell.number.unitLength == 0 || cell.number.hasUnit(unit))
        && (plan.type == Type.DECIMAL || cell.number.digits.isWhole(plan.decimalMark));
  }

  void write(CsvRecord record, Bytes row) {
    Kind kind = cell.kind;
    if (plan.type == Type.STRING && kind != Kind.EMPTY) {
      RowFormat.appendCell(row, record.chars(), record.start(position), record.end(position));
    } else if (plan.type.isNumber() && spellNumber(row)) {
      profile.wroteFraction |= cell.number.digits.hasFraction(plan.decimalMark);
      row.append('\t');
    } else if (kind == Kind.TIME && cell.time.fits(plan.type)) {
      cell.time.spell(plan.type, plan.dateOrder, row);
      row.append('\t');
    } else {
      String truth = (plan.type == Type.BOOLEAN && !kind.isNull()) ? truth() : null;
      if (truth == null) {
        RowFormat.appendNull(row);
        profile.nulls++;
      } else {
        row.append(truth.getBytes(UTF_8)).append('\t');
      }
    }
  }

  /** Appends the cell if it is a number, and says whether it was. */
  boolean spellNumber(Bytes out) {
    boolean number = cell.kind.hasNumber() && !isNullNumber();
    if (number) {
      cell.number.spell(plan.decimalMark, out);
    }
    return number;
  }

  private boolean isNullNumber() {
    return cell.kind == Kind.NUMBER && nullValues.includes(cell.number, plan.decimalMark);
  }

  private @Nullable String truth() {
    return BooleanText.read(cell.text, cell.start, cell.end);
  }
}
