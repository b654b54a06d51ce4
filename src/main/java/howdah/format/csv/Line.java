package howdah.format.csv;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** A copy of a record, cut down to what it takes to tell a row from a header, a title or a note. */
public final class Line implements Serializable {
  private static final long serialVersionUID = 1;

  /** The most characters in a column's name. Cells keep one more, to show that they are longer. */
  public static final int LONGEST_NAME = 4000;

  private static final int LONGEST_CELL = LONGEST_NAME + 1;
  private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#(N/A|[A-Z/0]+[!?])");

  public final long number;
  public final long lastNumber;

  /** The stripped cells, without the empty ones at the end. */
  public final List<String> cells;

  /** How many cells it has, the empty ones at the end included. */
  public final int size;

  /** Whether the record is a comment or has a broken quote. Its one cell is then its text. */
  public final boolean broken;

  /** Whether a space follows a delimiter, as in a sentence. */
  public final boolean padded;

  /** Whether it starts with a # that is not in quotes. */
  public final boolean hashed;

  /** How many of its cells are in quotes that they do not need. */
  public final int needlessQuotes;

  public final boolean afterBlank;

  public Line(CsvRecord record, boolean afterBlank) {
    number = record.line();
    lastNumber = record.lastLine();
    cells =
        IntStream.range(0, record.filled())
            .mapToObj(i -> StringUtils.strip(record.cell(i, LONGEST_CELL)))
            .collect(Collectors.toList());
    size = record.size();
    broken = record.outcome() != CsvRecord.Outcome.CELLS;
    padded = record.isPadded();
    hashed = isHashed(record);
    needlessQuotes = needlessQuotesIn(record);
    this.afterBlank = afterBlank;
  }

  private Line(Line other) {
    number = other.number;
    lastNumber = other.lastNumber;
    cells = Collections.emptyList();
    size = other.size;
    broken = other.broken;
    padded = other.padded;
    hashed = other.hashed;
    needlessQuotes = other.needlessQuotes;
    afterBlank = other.afterBlank;
  }

  /** The same line, without the memory that its cells take. */
  public Line withoutCells() {
    return new Line(this);
  }

  static int needlessQuotesIn(CsvRecord record) {
    int count = 0;
    for (int i = record.filled(); i >= 0; i--) {
      count += (record.isQuoted(i) && !Dialect.needsQuotes(record.cell(i, LONGEST_CELL))) ? 1 : 0;
    }
    return count;
  }

  static boolean isHashed(CsvRecord record) {
    return record.end(0) > record.start(0)
        && record.chars()[record.start(0)] == '#'
        && !record.isQuoted(0)
        && !SPREADSHEET_ERROR.matcher(record.cell(0, 20)).matches();
  }

  /** Whether {@code other} is the same header, in the same place of another file. */
  public boolean isSameAs(Line other) {
    return number == other.number
        && lastNumber == other.lastNumber
        && size == other.size
        && needlessQuotes == other.needlessQuotes
        && broken == other.broken
        && padded == other.padded
        && cells.equals(other.cells);
  }

  /** Whether its # is alone or before a space, a tab or a #, unlike a hashtag's or a colour's. */
  public boolean isMarkedAsComment() {
    return hashed && (cell(0).length() == 1 || "# \t".indexOf(cell(0).charAt(1)) >= 0);
  }

  /** Whether it is the dashes that SQL clients and Markdown draw below a header. */
  public boolean isRule() {
    List<String> values = values();
    return !values.isEmpty()
        && values.stream().allMatch(cell -> cell.matches(":?[-=+]{2,}+:?"))
        && (values.size() > 1 || size == 1);
  }

  /** Empty cells at its end count towards {@code least}, and not towards {@code most}. */
  public boolean hasWidthBetween(int least, int most) {
    return size >= least && cells.size() <= most;
  }

  public String cell(int index) {
    return index < cells.size() ? cells.get(index) : "";
  }

  /** The cells that are not empty. */
  public List<String> values() {
    return cells.stream().filter(cell -> !cell.isEmpty()).collect(Collectors.toList());
  }

  public int length() {
    return cells.stream().mapToInt(String::length).sum();
  }

  /** The cells as a message shows them. */
  public String text() {
    return String.join(", ", cells);
  }

  public static int wordsIn(String text) {
    return text.isEmpty() ? 0 : text.split("\\s+", -1).length;
  }
}
