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
 * header, or reported in a note. Up to about {@link #MOST_HELD} records are read ahead, so that
 * {@link Ending} can judge the file's last records together before {@link #next} returns any.
 *
 * <p>If the piece has too little of the file to be judged as the whole file would be, reading stops
 * and {@link PieceReport#badCut} is set.
 */
final class CandidateRows {
  private static final int MOST_HELD = 100;
  private static final int MOST_HELD_CHARS = 256 << 10;

  /**
   * A record whose array has grown larger is not used again, which bounds the spare room in the
   * arrays that are held.
   */
  private static final int LARGEST_REUSED = MOST_HELD_CHARS / MOST_HELD;

  /** The first row may be totals, so it is kept. A longer one is kept only if labelled so. */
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
  private @Nullable Held lastReturned;
  private long candidateCount;
  private boolean ended;

  private long lastNonBlankLine;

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
    for (int i = 0;
        report.start == 0 && i < rules.skippedTopLines && parser.readLine(record);
        i++) {
      skip(record.line(), record.line(), SkippedNote.TITLE, false);
    }
  }

  /** The next record, which is good until the next call, or null after the last. */
  @SuppressWarnings("ReferenceEquality") // The first row's record must not be overwritten.
  @Nullable CsvRecord next() throws IOException {
    boolean reusable =
        lastReturned != null
            && lastReturned.record.chars().length <= LARGEST_REUSED
            && lastReturned.record != findings.firstRow;
    Held spare = reusable ? lastReturned : null;
    while (!ended && held.size() <= MOST_HELD && heldChars <= MOST_HELD_CHARS) {
      holdNext(spare == null ? new Held() : spare);
      spare = null;
    }
    lastReturned = held.poll();
    if (lastReturned == null) {
      return null;
    }
    heldChars -= lastReturned.record.length;
    return lastReturned.record;
  }

  /** Reads on to the next record that may be a row, or to the end. */
  private void holdNext(Held next) throws IOException {
    CsvRecord record = next.record;
    next.afterBlank = false;
    while (!ended && parser.read(record)) {
      if (record.line() > rules.lastLineBeforeFooter) {
        skip(
            record.line(),
            rules.lastLineBeforeFooter + rules.givenFooterLines,
            SkippedNote.FOOTER,
            false);
        break;
      } else if (!report.endsFile && record.outcome() == CsvRecord.Outcome.UNCLOSED_QUOTE) {
        giveUpOnTheCut();
        return;
      }
      record.cleanAndCheck(text);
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
    if (candidateCount++ == 0 && report.start == 0 && mayHoldTotalsAtTheTop(record)) {
      findings.firstRow = record;
    }
    lastNonBlankLine = record.lastLine();
    held.add(next);
    heldChars += record.length;
  }

  private boolean mayHoldTotalsAtTheTop(CsvRecord record) {
    return rules.hasHeader
        && !rules.keepsTotals
        && !rules.skipsTotals
        && (record.end(record.size() - 1) <= LONGEST_FIRST_ROW
            || TotalLabels.isTotal(TotalLabels.of(record)));
  }

  /** Reports a line to skip or a doubt, and says whether the record was either, or the header. */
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

  private void skip(long first, long last, String reason, boolean countsTowardsCap)
      throws IOException {
    lastNonBlankLine = Math.max(lastNonBlankLine, last);
    notes.add(new SkippedNote(first, last, reason, countsTowardsCap));
  }

  private void end() throws IOException {
    ended = true;
    if (report.endsFile) {
      judgeEnding();
    } else if (report.start == 0 && candidateCount == 0) {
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
    if (report.start > 0 && candidateCount == records.size() && ending.dependsOnEarlierRecords()) {
      giveUpOnTheCut();
      return;
    }
    if (ending.footerStart < records.size()) {
      findings.footerLines = linesToTheEnd(records.get(ending.footerStart).line());
    }
    if (totals.isPresent()) {
      findings.lastRow = totals.get();
      findings.linesFromLastRow = linesToTheEnd(totals.get().line());
      findings.hasStatistics = ending.footerStart - ending.totalsStart > 1;
    }
    if (note.isPresent()) {
      findings.possibleNote = new Line(records.get(note.getAsInt()), false);
      findings.linesFromPossibleNote = linesToTheEnd(findings.possibleNote.number);
    }
    for (int i = ending.totalsStart; i < records.size(); i++) {
      skip(
          records.get(i).line(),
          records.get(i).lastLine(),
          i < ending.footerStart ? SkippedNote.TOTALS : SkippedNote.FOOTER,
          false);
      held.removeLast();
    }
  }

  void giveUpOnTheCut() {
    report.badCut = true;
    stop();
  }

  /** Drops the held records, so that {@link #next} returns null from now on. */
  void stop() {
    ended = true;
    held.clear();
  }

  /** The records that follow the one last given out, as far as they have been read. */
  List<CsvRecord> upcoming() {
    return held.stream().map(each -> each.record).collect(Collectors.toList());
  }

  /** Whether reading has reached the piece's end or was stopped. Records may still be held. */
  boolean hasEnded() {
    return ended;
  }

  /** Whether {@link #upcoming} would have more records if the file were in one piece. */
  boolean isCutShort() {
    return ended && !report.endsFile;
  }

  /** The {@code skipFooter} that drops {@code line} and all after it, once the file has ended. */
  long linesToTheEnd(long line) {
    return (rules.givenFooterLines > 0
            ? rules.lastLineBeforeFooter + rules.givenFooterLines
            : lastNonBlankLine)
        - line
        + 1;
  }
}
