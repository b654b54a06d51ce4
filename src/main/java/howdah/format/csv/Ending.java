package howdah.format.csv;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/**
 * Divides the last records of a file into rows, totals and a footer, which come in that order. A
 * position is an index into those last records.
 */
public final class Ending {
  private static final Pattern NOTE =
      Pattern.compile(
          "(?is)(sources?|notes?|footnotes?|quelle|fuente|fonte|copyright|generated|exported|printed)\\s*:.*"
              + "|(foot)?notes? (\\d+|(to|on|for) .{1,40}) ?:.*|(generated|exported|printed|created|last updated) (on|by|at) .*|end of (file|report|data).*"
              + "|©.*|\\*+ \\p{L}.*|\\(?\\d+ (rows?|records?)\\b.*|[-=_*`]{3,}");
  private static final int FEWEST_WORDS_OF_A_SENTENCE = 3;

  private static final int LONGEST_SUMMARY = 20;

  private final RowRules rules;
  private final Body body;
  private final List<CsvRecord> records;
  private final IntFunction<Line> lines;

  /** The number of the table's first line, or -1 if that is in an earlier piece. */
  private final long firstLine;

  private int earliestSeen;

  /**
   * The positions where the footer and the totals start. With no footer, {@code footerStart} is the
   * number of records. With no totals, {@code totalsStart} equals {@code footerStart}.
   */
  public final int footerStart;

  public final int totalsStart;

  public Ending(RowRules rules, List<CsvRecord> records, IntFunction<Line> lines, long firstLine) {
    this.rules = rules;
    this.body = rules.body;
    this.records = records;
    this.lines = lines;
    this.firstLine = firstLine;
    earliestSeen = records.size() - 1;
    footerStart = rules.footerIsGiven ? records.size() : findFooter();
    totalsStart = rules.keepsTotals ? footerStart : findTotals();
  }

  /**
   * Whether the judging so far has looked at either of the first two records, in which case records
   * before them might have changed the result.
   */
  boolean dependsOnEarlierRecords() {
    return earliestSeen < 2;
  }

  private Line line(int position) {
    earliestSeen = Math.min(earliestSeen, position);
    return lines.apply(position);
  }

  private CsvRecord record(int position) {
    earliestSeen = Math.min(earliestSeen, position);
    return records.get(position);
  }

  /** Below a heading such as Notes, any lines that are unlike rows are in the footer. */
  private int findFooter() {
    for (int i = records.size() - 1;
        i > 0 && body.typedColumns() > 0 && !body.looksLikeARow(line(i));
        i--) {
      if (headsNotes(line(i))) {
        return footerAbove(i);
      }
    }
    return footerAbove(records.size());
  }

  /** Whether a blank line and its first word show that the line starts the notes. */
  public static boolean headsNotes(Line line) {
    return line.afterBlank
        && (NOTE.matcher(line.cell(0)).matches() || line.cell(0).matches("(?i)(foot)?notes?"));
  }

  /**
   * Finds where the footer starts, working upwards from {@code end} until a line is in the table. A
   * footer must start with a note, and go on with notes and sentences. If a blank line or the
   * totals set it apart from the rows, it may go on with anything that is not a whole row.
   */
  private int footerAbove(int end) {
    int start = end;
    boolean allSentences = true;
    for (int i = end - 1; i >= 0 && !isInTheTable(i); i--) {
      Line line = line(i);
      boolean belowTotals = i > 0 && hasTotals(i - 1);
      boolean note = isNote(line) || (belowTotals && isSentence(line));
      allSentences &= note || isSentence(line);
      if (note && (allSentences || belowTotals || line.afterBlank)) {
        start = i;
        allSentences = true;
      }
    }
    return start;
  }

  /** Whether the record is surely no part of a footer. */
  private boolean isInTheTable(int position) {
    Line line = line(position);
    boolean fitsTheWidth =
        !line.broken
            && (line.size >= rules.fewestCells || rules.fillsShortRows)
            && line.cells.size() <= rules.columns;
    boolean hasContent = line.values().size() > 1 || body.fits(line) > 0 || rules.columns == 1;
    return (fitsTheWidth && hasContent && !isNote(line) && !isSentence(line))
        || line.number == firstLine
        || isQuotedAsData(position)
        || hasTotals(position);
  }

  /** Whether the line could not be a row, by its words or by its place. */
  private boolean isNote(Line line) {
    List<String> values = line.values();
    if (line.broken || values.isEmpty()) {
      return false;
    } else if (rules.isOneColumnOfWords()) {
      return values.get(0).matches("\\(\\d+ rows?( affected)?\\)");
    }
    boolean narrow = line.size < rules.fewestCells && !rules.fillsShortRows;
    boolean hasNoValues = body.fits(line) == 0;
    if (!body.isProse(line) && !(hasNoValues && (narrow || values.size() == 1))) {
      return false;
    }
    boolean misplaced = body.misfits(line) > 0;
    boolean lacksSeveral = line.size == 1 && rules.fewestCells > 2;
    return NOTE.matcher(values.get(0)).matches()
        || (body.isLoneRemark(line) && misplaced && (line.afterBlank || isSentence(line)))
        || (line.afterBlank && (isSentence(line) || (narrow && (misplaced || lacksSeveral))));
  }

  /** Whether the line is likelier a note than a row, though it could be either. */
  private boolean isSentence(Line line) {
    return !line.broken
        && rules.columns > 1
        && body.startsWithRemark(line)
        && (line.values().size() == 1 || body.isProse(line))
        && Line.wordsIn(String.join(" ", line.values())) >= FEWEST_WORDS_OF_A_SENTENCE;
  }

  /**
   * The position from which the table's last rows may be notes or a summary. It is empty if there
   * are no such rows, or if the user gave {@code skipFooter}.
   */
  public OptionalInt possibleNote() {
    int first = totalsStart;
    for (int i = totalsStart - 1;
        i > 0 && i >= totalsStart - LONGEST_SUMMARY && !rules.footerIsGiven;
        i--) {
      Line line = line(i);
      boolean summary = TotalLabels.isSummary(line.cell(0)) && rules.columns > 1;
      boolean misplaced = body.column(0).isTyped() && body.lookOf(line.cell(0)) == Look.WORD;
      // Above a note, a lone cell after a blank line is the notes' heading.
      boolean heading = first < totalsStart && line.afterBlank && line.values().size() == 1;
      boolean note = !isInTheTable(i) && (isSentence(line) || isNote(line) || heading);
      if (isQuotedAsData(i) || !(note || summary || misplaced)) {
        break;
      }
      first = (note || summary || (line.afterBlank && rules.columns > 1)) ? i : first;
    }
    return first < totalsStart ? OptionalInt.of(first) : OptionalInt.empty();
  }

  /**
   * Whether the record has the needless quotes with which {@link CsvFormat} marks a row as data.
   * They mean nothing if the header, or the row before, has such quotes too.
   */
  private boolean isQuotedAsData(int position) {
    Line before = position > 0 ? line(position - 1) : rules.first;
    return rules.hasHeader
        && line(position).needlessQuotes > 0
        && rules.first.needlessQuotes == 0
        && (before.needlessQuotes == 0 || before.cells.isEmpty());
  }

  /** Rows such as an average may follow the totals, and go with them. */
  private int findTotals() {
    int last = footerStart - 1;
    while (last > 0 && TotalLabels.isStatistic(TotalLabels.of(record(last)))) {
      last--;
    }
    return (last >= 0 && hasTotals(last) && !isQuotedAsData(footerStart - 1)) ? last : footerStart;
  }

  private boolean hasTotals(int position) {
    String label = TotalLabels.of(record(position));
    if (record(position).outcome() != CsvRecord.Outcome.CELLS || !TotalLabels.isTotal(label)) {
      return false;
    }
    List<String> values = line(position).values();
    boolean saysMore =
        !values.get(0).equals(label)
            || values.stream().skip(1).anyMatch(cell -> body.lookOf(cell) == Look.WORD);
    boolean hasFigures = values.stream().anyMatch(cell -> body.lookOf(cell).isNumeric());
    return (hasFigures || rules.skipsTotals) && !(TotalLabels.mayBeAName(label) && saysMore);
  }

  /** The row to compare with the columns' sums, unless the user gave {@code totalsStart}. */
  public Optional<CsvRecord> possibleTotals() {
    if (rules.keepsTotals || rules.skipsTotals || footerStart == 0) {
      return Optional.empty();
    } else if (totalsStart < footerStart) {
      return Optional.of(record(totalsStart));
    }
    CsvRecord last = record(footerStart - 1);
    return (!TotalLabels.isTotal(TotalLabels.of(last))
            && last.outcome() == CsvRecord.Outcome.CELLS
            && !isQuotedAsData(footerStart - 1))
        ? Optional.of(last)
        : Optional.empty();
  }
}
