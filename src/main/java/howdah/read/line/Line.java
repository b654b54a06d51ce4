package howdah.read.line;

import howdah.error.Messages;
import howdah.format.csv.CsvRecord;
import howdah.format.csv.Dialect;
import howdah.read.input.ReadLimits;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A record that is kept to be judged.
 *
 * @param cells without the empty ones at the end, and cut short if they are very long
 * @param size how many cells it has in all
 * @param broken whether a quote in it is broken, in which case its one cell is its text
 * @param padded whether a space follows a delimiter, as in a sentence
 * @param needlessQuotes how many of its cells are in quotes that they do not need
 * @param hashed whether it starts with a # that is not in quotes
 */
record Line(
    long number,
    long lastNumber,
    List<String> cells,
    int size,
    boolean broken,
    boolean padded,
    boolean hashed,
    int needlessQuotes,
    boolean afterBlank) {
  private static final int LONGEST_CELL = ReadLimits.LONGEST_NAME + 1;
  private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#(N/A|[A-Z/0]+[!?])");

  static Line of(CsvRecord record, boolean afterBlank) {
    return new Line(
        record.line(),
        record.lastLine(),
        IntStream.range(0, record.filled())
            .mapToObj(i -> record.cell(i, LONGEST_CELL).strip())
            .toList(),
        record.size(),
        record.outcome() != CsvRecord.Outcome.CELLS,
        record.isPadded(),
        isHashed(record),
        needlessQuotesIn(record),
        afterBlank);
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

  /** Whether it starts as only comments do, and no hashtag, colour or rank. */
  boolean isMarkedAsComment() {
    return hashed && (cell(0).length() == 1 || "# \t".indexOf(cell(0).charAt(1)) >= 0);
  }

  /** Whether it is the dashes that SQL clients and Markdown draw below a header. */
  boolean isRule() {
    List<String> values = values();
    return !values.isEmpty()
        && values.stream().allMatch(cell -> cell.matches(":?[-=+]{2,}+:?"))
        && (values.size() > 1 || size == 1);
  }

  /** Empty cells at its end count towards the least, and not towards the most. */
  boolean hasWidthBetween(int least, int most) {
    return size >= least && cells.size() <= most;
  }

  String cell(int index) {
    return index < cells.size() ? cells.get(index) : "";
  }

  List<String> values() {
    return cells.stream().filter(cell -> !cell.isEmpty()).toList();
  }

  /** The same line, without the memory that its cells take. */
  Line withoutCells() {
    return new Line(
        number, lastNumber, List.of(), size, broken, padded, hashed, needlessQuotes, afterBlank);
  }

  int length() {
    return cells.stream().mapToInt(String::length).sum();
  }

  /** The line as a message shows it. */
  String quote() {
    return Messages.quote(String.join(", ", cells));
  }

  static int wordsIn(String text) {
    return text.isEmpty() ? 0 : text.split("\\s+", -1).length;
  }
}
