package howdah.format.csv;

import howdah.format.text.FileText;
import howdah.format.text.PieceConverter;
import howdah.format.text.PieceReport;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The records of one piece that are meant as rows, good or bad. Every other line is blank, the
 * header, or reported in a {@link SkippedNote}. Records are held back for a while, so that those at
 * the end of the file can be judged together, by {@link Ending}, before any of them is given out.
 *
 * <p>Where the piece has too little of the file to be judged as the whole file would be, this stops
 * and sets {@link PieceReport#badCut}.
 */
final class CandidateRows {
  private static final int MOST_HELD = 100;
  private static final int MOST_HELD_CHARS = 256 << 10;

  /** A record whose array has grown larger is not used again, so that the array can be freed. */
  private static final int LARGEST_REUSED = 16 << 10;

  /**
   * The first row is kept to the end of the file, and the memory budget has no room for a long one.
   */
  private static final int LONGEST_FIRST_ROW = 16 << 10;

  private static final class Held {
    final CsvRecord record = new CsvRecord();
    boolean afterBlank;
  }

  private final RowRules rules;
  private final FileText text;
  private final CsvParser parser;
  private final PieceConverter.Notes notes;
  private final PieceReport report;
  private final CsvFindings findings;

  /** The number of the table's first line, or -1 if that is in an earlier piece. */
  private final long firstLine;

  private final Deque<Held> held = new ArrayDeque<>();
  private long heldChars;
  private @Nullable Held given;
  private long candidates;
  private boolean ended;

  /** The last line so far that was not blank. */
  private long lastLine;

  CandidateRows(
      RowRules rules,
      FileText text,
      PieceConverter.Notes notes,
      PieceReport report,
      CsvFindings findings)
      throws IOException {
    this.rules = rules;
    this.text = text;
    this.notes = notes;
    this.report = report;
    this.findings = findings;
    parser = CsvParser.of(text, rules.dialect);
    firstLine = report.start == 0 ? rules.first.number : -1;
    CsvRecord record = new CsvRecord();
    for (int i = 0; report.start == 0 && i < rules.givenLines && parser.readLine(record); i++) {
      skip(record.line(), record.line(), SkippedNote.TITLE, false);
    }
  }

  /** The next record, which is good until the next call, or null after the last. */
  @SuppressWarnings("ReferenceEquality") // The first row's record must not be overwritten.
  @Nullable CsvRecord next() throws IOException {
    boolean reusable =
        given != null
            && given.record.chars().length <= LARGEST_REUSED
            && given.record != findings.firstRow;
    Held spare = reusable ? given : null;
    while (!ended && held.size() <= MOST_HELD && heldChars <= MOST_HELD_CHARS) {
      holdNext(spare == null ? new Held() : spare);
      spare = null;
    }
    given = held.poll();
    if (given == null) {
      return null;
    }
    heldChars -= given.record.chars().length;
    return given.record;
  }

  /** Reads on to the next record that may be a row, or to the end. */
  private void holdNext(Held next) throws IOException {
    CsvRecord record = next.record;
    next.afterBlank = false;
    while (!ended && parser.read(record)) {
      if (record.line() > rules.lastLine) {
        skip(record.line(), rules.lastLine + rules.givenFooterLines, SkippedNote.FOOTER, false);
        break;
      } else if (!report.endsFile && record.outcome() == CsvRecord.Outcome.UNCLOSED_QUOTE) {
        giveUpOnTheCut();
        return;
      }
      record.check(text);
      boolean blank = record.isBlank();
      next.afterBlank |= blank;
      boolean candidate = !blank && !isAccountedFor(record);
      report.lines = record.lastLine();
      if (candidate) {
        hold(next);
        return;
      }
    }
    if (!ended) {
      end();
    }
  }

  private void hold(Held next) {
    CsvRecord record = next.record;
    if (candidates++ == 0 && report.start == 0 && mayHoldTotalsAtTheTop(record)) {
      findings.firstRow = record;
    }
    lastLine = record.lastLine();
    held.add(next);
    heldChars += record.chars().length;
  }

  private boolean mayHoldTotalsAtTheTop(CsvRecord record) {
    return rules.hasHeader
        && !rules.keepsTotals
        && !rules.skipsTotals
        && (record.end(record.size() - 1) <= LONGEST_FIRST_ROW
            || TotalLabels.isTotal(TotalLabels.of(record)));
  }

  /** Whether the record is the header, or has been reported as skipped or as a doubt. */
  private boolean isAccountedFor(CsvRecord record) throws IOException {
    boolean comment = record.outcome() == CsvRecord.Outcome.COMMENT;
    String reason;
    if (record.line() == firstLine && !comment) {
      return rules.hasHeader;
    } else if (record.line() < firstLine) {
      reason = comment || Line.isHashed(record) ? SkippedNote.COMMENTS : SkippedNote.TITLE;
    } else if (rules.mayBeCommentedOut(record)) {
      notes.add(new DoubtNote(DoubtNote.Kind.COMMENTED_OUT, record));
      stop();
      return true;
    } else {
      reason =
          rules.reasonToSkip(
              record, report.start == 0 && record.line() == rules.first.lastNumber + 1);
    }
    if (reason == null) {
      return false;
    } else if (reason.equals(SkippedNote.COMMENTS) && record.lastLine() > record.line()) {
      parser.rereadAsComment(record); // A quote in a comment must not swallow the next lines.
    }
    skip(record.line(), record.lastLine(), reason, true);
    return true;
  }

  private void skip(long first, long last, String reason, boolean mayRecur) throws IOException {
    lastLine = Math.max(lastLine, last);
    notes.add(new SkippedNote(first, last, reason, mayRecur));
  }

  private void end() throws IOException {
    ended = true;
    if (report.endsFile) {
      judgeEnding();
    } else if (report.start == 0 && candidates == 0) {
      // The titles or the header may go on in the next piece, which would take them for rows.
      giveUpOnTheCut();
    }
  }

  private void judgeEnding() throws IOException {
    List<Held> last = new ArrayList<>(held);
    List<CsvRecord> records = upcoming();
    Ending ending =
        new Ending(
            rules, records, i -> new Line(last.get(i).record, last.get(i).afterBlank), firstLine);
    Optional<CsvRecord> totals = ending.possibleTotals();
    OptionalInt note = ending.possibleNote();
    if (report.start > 0 && candidates == records.size() && ending.dependsOnEarlierRecords()) {
      giveUpOnTheCut();
      return;
    }
    if (ending.footer < records.size()) {
      findings.footerLines = linesToTheEnd(records.get(ending.footer).line());
    }
    if (totals.isPresent()) {
      findings.lastRow = totals.get();
      findings.linesFromLastRow = linesToTheEnd(totals.get().line());
      findings.hasStatistics = ending.footer - ending.totals > 1;
    }
    if (note.isPresent()) {
      findings.possibleNote = new Line(records.get(note.getAsInt()), false);
      findings.linesFromPossibleNote = linesToTheEnd(findings.possibleNote.number);
    }
    for (int i = ending.totals; i < records.size(); i++) {
      skip(
          records.get(i).line(),
          records.get(i).lastLine(),
          i < ending.footer ? SkippedNote.TOTALS : SkippedNote.FOOTER,
          false);
      held.removeLast();
    }
  }

  void giveUpOnTheCut() {
    report.badCut = true;
    stop();
  }

  /** Gives no further record. */
  void stop() {
    ended = true;
    held.clear();
  }

  /** The records that follow the one last given out, as far as they have been read. */
  List<CsvRecord> upcoming() {
    return held.stream().map(each -> each.record).collect(Collectors.toList());
  }

  /** Whether the piece has been read to its end, though records may still be held. */
  boolean hasEnded() {
    return ended;
  }

  /** Whether {@link #upcoming} would have more records if the file were in one piece. */
  boolean isCutShort() {
    return ended && !report.endsFile;
  }

  /** Once the file has ended: the {@code skipFooter} that drops this line and all after it. */
  long linesToTheEnd(long line) {
    return (rules.givenFooterLines > 0 ? rules.lastLine + rules.givenFooterLines : lastLine)
        - line
        + 1;
  }
}
