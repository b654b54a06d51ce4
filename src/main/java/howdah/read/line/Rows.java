package howdah.read.line;

import howdah.error.Remedy;
import howdah.format.csv.CsvParser;
import howdah.format.csv.CsvPieceConverter;
import howdah.format.csv.CsvRecord;
import howdah.format.csv.TotalLabels;
import howdah.format.text.FileText;
import howdah.read.input.Question;
import howdah.read.input.ReadOptions;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The records of one file that are meant as rows, good or bad. Every other line is blank, the
 * header, or goes into the account of skipped lines. Records are held back for a while, so that
 * those at the end can be judged together before any of them is given out.
 */
public final class Rows {
  private static final int MOST_HELD = CsvPieceConverter.LAST_ROWS - 1;
  private static final int MOST_HELD_CHARS = 256 << 10;

  /** A record whose array has grown larger is not used again, so that the array can be freed. */
  private static final int LARGEST_REUSED = 16 << 10;

  private static final int LONGEST_KEPT = 16 << 10;

  private static final class Held {
    final CsvRecord record = new CsvRecord();
    boolean afterBlank;
    boolean isKept;
  }

  private final Shape shape;
  private final FileText text;
  private final Records records;
  private final SkippedLines skipped;
  private final Deque<Held> held = new ArrayDeque<>();
  private long heldChars;
  private @Nullable Held lent;
  private boolean ended;
  private long lastLine;
  private long footerLines;
  private final List<TotalsRow> totalsRows = new ArrayList<>();
  private Optional<Line> possibleNote = Optional.empty();

  /** The function is given the records of the text, and gives those to be judged. */
  public Rows(Shape shape, FileText text, UnaryOperator<Records> source, int mostSkippedEntries)
      throws IOException {
    this.shape = shape;
    this.text = text;
    CsvParser parser = text.parser(shape.dialect);
    records = source.apply(Records.of(parser));
    skipped = new SkippedLines(mostSkippedEntries);
    CsvRecord record = new CsvRecord();
    for (int i = 0; i < shape.givenLines && parser.readLine(record); i++) {
      skipped.add(record.line(), record.line(), Skipped.TITLE);
    }
  }

  /** The next record, which is good until the next call, or null after the last. */
  public @Nullable CsvRecord next() throws IOException {
    boolean reusable = lent != null && lent.record.chars().length <= LARGEST_REUSED && !lent.isKept;
    Held spare = reusable ? lent : null;
    lent = null;
    while (!ended && held.size() <= MOST_HELD && heldChars <= MOST_HELD_CHARS) {
      hold(spare == null ? new Held() : spare);
      spare = null;
    }
    lent = held.poll();
    if (lent == null) {
      return null;
    }
    heldChars -= lent.record.chars().length;
    return lent.record;
  }

  /** Reads on to the next record that may be a row, or to the end. */
  private void hold(Held next) throws IOException {
    CsvRecord record = next.record;
    next.afterBlank = false;
    while (records.read(record)) {
      if (record.line() > shape.lastLine) {
        long footer = Optional.ofNullable(shape.options.skipFooter()).orElseThrow();
        skipped.add(record.line(), shape.lastLine + footer, Skipped.FOOTER);
        break;
      }
      text.check(record);
      boolean converted = record.convertedRows() > 0;
      if (!converted && record.isBlank()) {
        next.afterBlank = true;
      } else if (converted || !isAccountedFor(record)) {
        if (lastLine == 0
            && !converted
            && shape.hasHeader
            && shape.options.totals() == null
            && mayBeKept(record)) {
          next.isKept = true;
          totalsRows.add(TotalsRow.atTheTop(shape, record));
        }
        lastLine = record.lastLine();
        held.add(next);
        heldChars += record.chars().length;
        return;
      }
    }
    ended = true;
    judgeEnding();
  }

  /** A first row is kept to the file's end, and the memory budget has no room for a long one. */
  private static boolean mayBeKept(CsvRecord record) {
    return record.end(record.size() - 1) <= LONGEST_KEPT
        || TotalLabels.isTotal(TotalLabels.of(record));
  }

  private boolean isAccountedFor(CsvRecord record) throws IOException {
    long firstLine = shape.first.number();
    if (record.line() == firstLine && record.outcome() != CsvRecord.Outcome.COMMENT) {
      return shape.hasHeader;
    }
    String reason = record.line() < firstLine ? reasonAbove(record) : reasonAmongRows(record);
    if (reason == null) {
      return false;
    }
    if (reason.equals(Skipped.COMMENTS) && record.lastLine() > record.line()) {
      records.rereadAsComment(record); // A quote in a comment must not swallow the next lines.
    }
    skipped.addAmongRows(record.line(), record.lastLine(), reason);
    return true;
  }

  private static String reasonAbove(CsvRecord record) {
    return (record.outcome() == CsvRecord.Outcome.COMMENT || Line.isHashed(record))
        ? Skipped.COMMENTS
        : Skipped.TITLE;
  }

  private @Nullable String reasonAmongRows(CsvRecord record) {
    if (record.outcome() == CsvRecord.Outcome.COMMENT || isComment(record)) {
      return Skipped.COMMENTS;
    }
    if (shape.hasHeader && repeats(record, shape.first)) {
      return Skipped.REPEATED_HEADER;
    }
    if (shape.hasHeader
        && record.line() == shape.first.lastNumber() + 1
        && Line.of(record, false).isRule()) {
      return Skipped.TITLE;
    }
    for (int i = 0; i < shape.titles.size(); i++) {
      if (repeats(record, shape.titles.get(i))) {
        return Skipped.TITLE;
      }
    }
    boolean subtotal =
        shape.options.totals() == ReadOptions.Totals.SKIP
            && TotalLabels.marksSubtotal(record, shape.totalsColumn);
    return subtotal ? Skipped.TOTALS : null;
  }

  /** By default a line that starts with # is a comment if it does not fit the table. */
  private boolean isComment(CsvRecord record) {
    if (shape.options.comment() != null || !Line.isHashed(record)) {
      return false;
    }
    Line line = Line.of(record, false);
    if (shape.body.hasHashes() && !line.isMarkedAsComment()) {
      return false;
    }
    if (line.broken()
        || line.size() < shape.columns.fewestCells()
        || line.cells().size() > shape.names().size()) {
      return true;
    }
    Body body = shape.body;
    if (body.misfits(line) == 0 && !line.isMarkedAsComment()) {
      return false;
    } else if (body.fits(line) > 0 && !body.isProse(line)) {
      throw shape
          .file
          .question(
              line.number(), "%s could be a row, or one that was commented out.", line.quote())
          .answer("to skip all lines that start with #", Remedy.of("comment", "#"))
          .answer("to read them as rows", Remedy.of("comment", ReadOptions.NONE))
          .refusal();
    }
    return body.misfits(line) > 0
        || body.isProse(line)
        || (line.values().size() == 1 && line.size() > 1);
  }

  private boolean repeats(CsvRecord record, Line line) {
    // Every row passes here, and nearly all differ in the length or the start of their first cell.
    String first = line.cell(0);
    int length = record.end(0) - record.start(0);
    if (length != first.length()
        || (length > 0
            && Character.toLowerCase(record.chars()[record.start(0)])
                != Character.toLowerCase(first.charAt(0)))) {
      return false;
    }
    if (shape.isOneColumnOfWords() || record.filled() != line.cells().size()) {
      return false;
    }
    // An export sets off a row that is like its header, with quotes around one cell.
    if (Line.needlessQuotesIn(record) == line.needlessQuotes() + 1) {
      return false;
    }
    for (int i = 0; i < line.cells().size(); i++) {
      if (!record.cell(i).strip().equalsIgnoreCase(line.cell(i))) {
        return false;
      }
    }
    return true;
  }

  private void judgeEnding() {
    List<Held> last = new ArrayList<>(held);
    Ending ending =
        new Ending(
            shape,
            last.stream().map(each -> each.record).toList(),
            i -> Line.of(last.get(i).record, last.get(i).afterBlank));
    footerLines =
        ending.footer == last.size()
            ? 0
            : footerFrom(last.get(ending.footer).record.line()).orElseThrow();
    ending
        .possibleTotals()
        .map(
            row ->
                TotalsRow.atTheEnd(
                    shape,
                    row,
                    ending.footer - ending.totals > 1,
                    footerFrom(row.line()).orElseThrow()))
        .ifPresent(totalsRows::add);
    ending
        .possibleNote()
        .ifPresent(i -> possibleNote = Optional.of(Line.of(last.get(i).record, false)));
    for (int i = ending.totals; i < last.size(); i++) {
      CsvRecord record = last.get(i).record;
      skipped.add(
          record.line(), record.lastLine(), i < ending.footer ? Skipped.TOTALS : Skipped.FOOTER);
      records.settle(record, false);
      held.removeLast();
    }
  }

  /** Call it for each record that was given out, and has the cells of a row. */
  public void confirm(CsvRecord record) {
    records.settle(record, true);
  }

  /** The records that follow the one last given out, as far as they have been read. */
  public List<CsvRecord> upcoming() {
    return held.stream().map(each -> each.record).toList();
  }

  /**
   * The value of {@code skipFooter} that drops this line and all after it, if the end is in sight.
   */
  Optional<Long> footerFrom(long line) {
    long given = Optional.ofNullable(shape.options.skipFooter()).orElse(0);
    long last = given > 0 ? shape.lastLine + given : Math.max(lastLine, skipped.lastLine());
    return ended ? Optional.of(last - line + 1) : Optional.empty();
  }

  /** Once the rows are read: those that may hold totals, if the options leave that open. */
  public List<TotalsRow> totalsRows() {
    return List.copyOf(totalsRows);
  }

  /** Once the rows are read: the question whether the last of them are notes. */
  public Optional<Question> aboutNotes() {
    return possibleNote.map(
        line ->
            shape
                .file
                .question(line.number(), "%s could be a note or a row.", line.quote())
                .answer(
                    "if the table has ended by then",
                    Remedy.of("skipFooter", footerFrom(line.number()).orElseThrow()))
                .answer("if it is a row", Remedy.of("skipFooter", footerLines)));
  }

  public List<Skipped> skipped() {
    return skipped.list();
  }
}
