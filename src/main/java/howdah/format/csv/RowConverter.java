package howdah.format.csv;

import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.RowWriter;
import howdah.format.cell.Cell;
import howdah.format.cell.ColumnConverter;
import howdah.format.cell.ColumnPlan;
import howdah.format.cell.Kind;
import howdah.format.cell.Profile;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Profiles the records of one file, or of a piece of one, and writes them as rows. A column is
 * named by its position in the file.
 */
public final class RowConverter {
  /** Stands for a column that the file lacks, or for no column at all. */
  public static final int NONE = -1;

  private final int file;
  private final Cell cell = new Cell();
  private final ColumnConverter[] columns;
  private final int[] written;
  private final int[] unwritten;
  private final int[] typed;
  private final Value number = new Value();
  private Decimal[] sums = {};

  /**
   * @param file the file's position among the dataset's files
   * @param plans one for each of the file's columns
   * @param written for each column of the table, its position in the file, or {@link #NONE}
   */
  public RowConverter(int file, List<ColumnPlan> plans, int[] written) {
    this.file = file;
    this.written = written.clone();
    columns = new ColumnConverter[plans.size()];
    Arrays.setAll(columns, i -> new ColumnConverter(plans.get(i), cell));
    int[] sorted = IntStream.of(written).sorted().toArray();
    unwritten =
        IntStream.range(0, columns.length)
            .filter(i -> Arrays.binarySearch(sorted, i) < 0)
            .toArray();
    typed =
        IntStream.range(0, columns.length)
            .filter(i -> plans.get(i).typeIsGiven && plans.get(i).type != Type.STRING)
            .toArray();
  }

  /** The first column whose cell breaks its given type, whatever the rest of the file holds. */
  public int firstBrokenType(CsvRecord record) {
    for (int position : typed) {
      read(position, record);
      if (!columns[position].hasType()) {
        return position;
      }
    }
    return NONE;
  }

  /**
   * The first column whose cell breaks its given type under the unit or the decimal mark that its
   * plan assumes. That cell is still profiled, since it may be what overturns the assumption.
   */
  public int firstBrokenAssumption(CsvRecord record) {
    for (int position : typed) {
      ColumnConverter column = columns[position];
      if (column.plan.type.isNumber()) {
        read(position, record);
        if (!column.suitsAssumptions()) {
          column.profile.add(cell, file, record.line());
          return position;
        }
      }
    }
    return NONE;
  }

  /** Profiles the record, and sets the cells of the current row. */
  public void convert(CsvRecord record, RowWriter rows) {
    for (int position : unwritten) {
      profile(position, record);
      addToSum(position, null);
    }
    for (int column = 0; column < written.length; column++) {
      if (written[column] != NONE) {
        convert(written[column], record, rows, column);
      }
    }
  }

  private void convert(int position, CsvRecord record, RowWriter rows, int column) {
    ColumnConverter converter = columns[position];
    Value value =
        converter.writeFamiliar(
            record.chars(),
            record.start(position),
            record.end(position),
            record.isQuoted(position),
            rows,
            column);
    if (value == null) {
      profile(position, record);
      value = converter.write(rows, column);
    } else if (!converter.plan.type.isNumber()) {
      return; // A familiar date or word has no number to add.
    }
    addToSum(position, converter.plan.type.isNumber() ? value : null);
  }

  private Kind read(int position, CsvRecord record) {
    return columns[position].read(
        record.chars(), record.start(position), record.end(position), record.isQuoted(position));
  }

  private void profile(int position, CsvRecord record) {
    Profile profile = columns[position].profile;
    if (read(position, record) != Kind.EMPTY) {
      profile.quotedCells += record.isQuoted(position) ? 1 : 0;
    } else if (record.start(position) == record.end(position)
        && position < record.size()
        && record.filled() > 0) {
      // An all-empty row is left out, since it has quotes only so as not to be blank.
      profile.hasQuotedEmpty |= record.isQuoted(position);
      profile.hasBareEmpty |= !record.isQuoted(position);
    }
    profile.add(cell, file, record.line());
  }

  /**
   * {@code written} is the cell's number if it was written as one, which saves reading it again.
   */
  private void addToSum(int position, @Nullable Value written) {
    if (position < sums.length) {
      Value value = written != null ? written : columns[position].number(number);
      if (!value.isNull()) {
        sums[position].add(value.number());
      }
    }
  }

  public Profile profileOf(int position) {
    return columns[position].profile;
  }

  /** Adds the profiles and sums of the next piece, which starts after {@code linesBefore} lines. */
  public void absorb(List<Profile> profiles, List<BigDecimal> moreSums, long linesBefore) {
    for (int i = 0; i < columns.length; i++) {
      profiles.get(i).shiftLines(linesBefore);
      columns[i].profile.merge(profiles.get(i));
    }
    for (int i = 0; i < moreSums.size(); i++) {
      number.setNumber().set(moreSums.get(i));
      sums[i].add(number.number());
    }
  }

  /** From now on, adds up each column's numbers. A row that may hold totals is checked by these. */
  public void keepSums() {
    sums = new Decimal[columns.length];
    Arrays.setAll(sums, i -> new Decimal());
  }

  public BigDecimal sumOf(int position) {
    return sums[position].toBigDecimal();
  }

  /** The number in the cell at {@code position}, with as many places as were written, or null. */
  public @Nullable BigDecimal numberIn(CsvRecord record, int position) {
    read(position, record);
    if (columns[position].number(number).isNull()) {
      return null;
    }
    BigDecimal value = number.number().toBigDecimal();
    boolean hasPlaces = cell.number.digits.hasFraction(columns[position].decimalMark);
    int places = hasPlaces ? cell.number.digits.count - cell.number.digits.wholeCount : 0;
    return value.setScale(Math.max(places, value.scale()));
  }
}
