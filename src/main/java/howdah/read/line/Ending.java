package howdah.read.line;

import howdah.format.csv.CsvRecord;
import howdah.format.csv.TotalLabels;
import howdah.read.input.ReadOptions;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/**
 * Divides the last records of a file into rows, totals and a footer, which come in that order.
 * Records are named by their position among those last ones.
 */
final class Ending {
  private static final Pattern NOTE =
      Pattern.compile(
          "(?is)(sources?|notes?|footnotes?|quelle|fuente|fonte|copyright|generated|exported|printed)\\s*:.*"
              + "|(foot)?notes? (\\d+|(to|on|for) .{1,40}) ?:.*|(generated|exported|printed|created|last updated) (on|by|at) .*|end of (file|report|data).*"
              + "|©.*|\\*+ \\p{L}.*|\\(?\\d+ (rows?|records?)\\b.*|[-=_*`]{3,}");
  private static final int FEWEST_WORDS_OF_A_SENTENCE = 3;

  private static final int LONGEST_SUMMARY = 20;

  private final Shape shape;
  private final Body body;
  private final List<CsvRecord> records;
  private final IntFunction<Line> lines;

  /** Where the footer starts, and before it where the totals do. Either may be empty. */
  final int footer;

  final int totals;

  Ending(Shape shape, List<CsvRecord> records, IntFunction<Line> lines) {
    this.shape = shape;
    this.body = shape.body;
    this.records = records;
    this.lines = lines;
    footer = shape.options.skipFooter() == null ? findFooter() : records.size();
    totals = shape.options.totals() == ReadOptions.Totals.KEEP ? footer : findTotals();
  }

  /** Below a heading such as Notes, any lines that are unlike rows are in the footer. */
  private int findFooter() {
    for (int i = records.size() - 1;
        i > 0 && body.typedColumns() > 0 && !body.looksLikeARow(lines.apply(i));
        i--) {
      if (headsNotes(lines.apply(i))) {
        return footerAbove(i);
      }
    }
    return footerAbove(records.size());
  }

  /** Whether a blank line and its first word show that the line starts the notes. */
  static boolean headsNotes(Line line) {
    return line.afterBlank()
        && (NOTE.matcher(line.cell(0)).matches() || line.cell(0).matches("(?i)(foot)?notes?"));
  }

  /**
   * Works upwards until a line is surely in the table. A footer must start with a note, and go on
   * with notes and sentences. If a blank line or the totals set it apart from the rows, it may go
   * on with anything that is not a whole row.
   */
  private int footerAbove(int end) {
    int start = end;
    boolean allSentences = true;
    for (int i = end - 1; i >= 0 && !isInTheTable(i); i--) {
      Line line = lines.apply(i);
      boolean belowTotals = i > 0 && hasTotals(i - 1);
      boolean note = isNote(line) || (belowTotals && isSentence(line));
      allSentences &= note || isSentence(line);
      if (note && (allSentences || belowTotals || line.afterBlank())) {
        start = i;
        allSentences = true;
      }
    }
    return start;
  }

  /** Whether the record is surely no part of a footer. */
  private boolean isInTheTable(int position) {
    Line line = lines.apply(position);
    boolean fitsTheWidth =
        !line.broken()
            && (line.size() >= shape.columns.fewestCells() || shape.options.fill())
            && line.cells().size() <= shape.names().size();
    boolean hasContent =
        line.values().size() > 1 || body.fits(line) > 0 || shape.names().size() == 1;
    return (fitsTheWidth && hasContent && !isNote(line) && !isSentence(line))
        || line.number() == shape.first.number()
        || isQuotedAsData(position)
        || hasTotals(position);
  }

  /** Whether the line could not be a row, by its words or by its place. */
  private boolean isNote(Line line) {
    List<String> values = line.values();
    if (line.broken() || values.isEmpty()) {
      return false;
    } else if (shape.isOneColumnOfWords()) {
      return values.get(0).matches("\\(\\d+ rows?( affected)?\\)");
    }
    boolean narrow = line.size() < shape.columns.fewestCells() && !shape.options.fill();
    boolean hasNoValues = body.fits(line) == 0;
    if (!body.isProse(line) && !(hasNoValues && (narrow || values.size() == 1))) {
      return false;
    }
    boolean misplaced = body.misfits(line) > 0;
    boolean lacksSeveral = line.size() == 1 && shape.columns.fewestCells() > 2;
    return NOTE.matcher(values.get(0)).matches()
        || (body.isLoneRemark(line) && misplaced && (line.afterBlank() || isSentence(line)))
        || (line.afterBlank() && (isSentence(line) || (narrow && (misplaced || lacksSeveral))));
  }

  /** Whether the line is likelier a note than a row, though it could be either. */
  private boolean isSentence(Line line) {
    return !line.broken()
        && shape.names().size() > 1
        && body.startsWithRemark(line)
        && (line.values().size() == 1 || body.isProse(line))
        && Line.wordsIn(String.join(" ", line.values())) >= FEWEST_WORDS_OF_A_SENTENCE;
  }

  /**
   * The first of the last rows that may be notes or a summary, unless the user has said where the
   * table ends.
   */
  OptionalInt possibleNote() {
    int first = totals;
    for (int i = totals - 1;
        i > 0 && i >= totals - LONGEST_SUMMARY && shape.options.skipFooter() == null;
        i--) {
      Line line = lines.apply(i);
      boolean summary = TotalLabels.isSummary(line.cell(0)) && shape.names().size() > 1;
      boolean misplaced = body.column(0).isTyped() && body.lookOf(line.cell(0)) == Look.WORD;
      // Above a note, a lone cell after a blank line is the notes' heading.
      boolean heading = first < totals && line.afterBlank() && line.values().size() == 1;
      boolean note = !isInTheTable(i) && (isSentence(line) || isNote(line) || heading);
      if (isQuotedAsData(i) || !(note || summary || misplaced)) {
        break;
      }
      first = (note || summary || (line.afterBlank() && shape.names().size() > 1)) ? i : first;
    }
    return first < totals ? OptionalInt.of(first) : OptionalInt.empty();
  }

  /**
   * An export sets off a row that could be misjudged, with quotes that a cell does not need. They
   * mean nothing in a file whose header, or whose row before, has such quotes too.
   */
  private boolean isQuotedAsData(int position) {
    Line before = position > 0 ? lines.apply(position - 1) : shape.first;
    return shape.hasHeader
        && lines.apply(position).needlessQuotes() > 0
        && shape.first.needlessQuotes() == 0
        && (before.needlessQuotes() == 0 || before.cells().isEmpty());
  }

  /** Rows such as an average may follow the totals, and go with them. */
  private int findTotals() {
    int last = footer - 1;
    while (last > 0 && TotalLabels.isStatistic(TotalLabels.of(records.get(last)))) {
      last--;
    }
    return (last >= 0 && hasTotals(last) && !isQuotedAsData(footer - 1)) ? last : footer;
  }

  private boolean hasTotals(int position) {
    String label = TotalLabels.of(records.get(position));
    if (records.get(position).outcome() != CsvRecord.Outcome.CELLS || !TotalLabels.isTotal(label)) {
      return false;
    }
    List<String> values = lines.apply(position).values();
    boolean saysMore =
        !values.get(0).equals(label)
            || values.stream().skip(1).anyMatch(cell -> body.lookOf(cell) == Look.WORD);
    boolean hasFigures = values.stream().anyMatch(cell -> body.lookOf(cell).isNumeric());
    return (hasFigures || shape.options.totals() == ReadOptions.Totals.SKIP)
        && !(TotalLabels.mayBeAName(label) && saysMore);
  }

  /** The row to hold to the columns' sums, unless the user has said what to do with totals. */
  Optional<CsvRecord> possibleTotals() {
    if (shape.options.totals() != null || footer == 0) {
      return Optional.empty();
    } else if (totals < footer) {
      return Optional.of(records.get(totals));
    }
    CsvRecord last = records.get(footer - 1);
    return (!TotalLabels.isTotal(TotalLabels.of(last))
            && last.outcome() == CsvRecord.Outcome.CELLS
            && !isQuotedAsData(footer - 1))
        ? Optional.of(last)
        : Optional.empty();
  }
}
