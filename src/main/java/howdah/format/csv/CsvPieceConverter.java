package howdah.format.csv;

import howdah.engine.vector.BatchSink;
import howdah.engine.vector.RowWriter;
import howdah.format.cell.ColumnPlan;
import howdah.format.text.FileText;
import howdah.format.text.PieceConverter;
import howdah.format.text.PieceReport;
import howdah.format.text.TextLimits;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Converts a CSV file, or a piece of one. It profiles and writes the good rows, and reports every
 * other line in a {@link SkippedNote}, a {@link BadRowNote} or a {@link DoubtNote}. Its findings
 * are {@link CsvFindings}.
 */
public final class CsvPieceConverter implements PieceConverter {
  private static final long serialVersionUID = 1;

  /** Text longer than this passes {@link #startsWithRows} however few records it has. */
  private static final int LONG_LINES = 16 << 10;

  private final RowRules rules;
  private final List<ColumnPlan> plans;
  private final int[] written;
  private final boolean keepsSums;
  private final long mostRecords;

  /**
   * @param plans one for each of the file's columns
   * @param written for each column of the table, which of the file's columns it is
   * @param mostRecords how many rows, good or bad, to read before stopping
   */
  public CsvPieceConverter(
      RowRules rules, List<ColumnPlan> plans, int[] written, boolean keepsSums, long mostRecords) {
    this.rules = rules;
    this.plans = new ArrayList<>(plans);
    this.written = written.clone();
    this.keepsSums = keepsSums;
    this.mostRecords = mostRecords;
  }

  @Override
  public void convert(FileText text, BatchSink rows, Notes notes, PieceReport report)
      throws IOException {
    CsvFindings findings = new CsvFindings();
    Run run = new Run(new CandidateRows(rules, text, notes, report, findings), rows, notes, report);
    run.convert();
    run.rows.flush();
    for (int i = 0; i < plans.size(); i++) {
      findings.profiles.add(run.converter.profileOf(i));
      if (keepsSums) {
        findings.sums.add(run.converter.sumOf(i));
      }
    }
    report.findings = findings;
  }

  /**
   * Text that starts inside a quoted cell shows as a broken quote, or a malformed record that is
   * the first or has a quote. Other bad rows do not count, nor does an inch mark in a good row.
   */
  @Override
  public boolean startsWithRows(String lines, int count, TextLimits limits) throws IOException {
    CsvParser parser =
        new CsvParser(
            new StringReader(lines),
            rules.dialect,
            lines.length() + 1,
            limits.columns,
            length -> {});
    CsvRecord record = new CsvRecord();
    int read = 0;
    for (; read < count && parser.read(record); read++) {
      boolean broken =
          record.outcome() != CsvRecord.Outcome.CELLS
              && record.outcome() != CsvRecord.Outcome.COMMENT;
      if (broken || (rules.isMalformed(record) && (read == 0 || hasAQuote(record)))) {
        return false;
      }
    }
    // The file's last piece needs some rows above its totals and its footer.
    return read == count || lines.length() > LONG_LINES;
  }

  private boolean hasAQuote(CsvRecord record) {
    return IntStream.range(0, record.filled())
        .anyMatch(cell -> record.cell(cell).indexOf(rules.dialect.quote) >= 0);
  }

  private final class Run {
    private final CandidateRows candidates;
    private final RowWriter rows;
    private final Notes notes;
    private final PieceReport report;
    private final RowConverter converter;

    private long badRows;

    Run(CandidateRows candidates, BatchSink rows, Notes notes, PieceReport report) {
      this.candidates = candidates;
      this.rows = new RowWriter(written.length, rows);
      this.notes = notes;
      this.report = report;
      converter = new RowConverter(report.file, plans, written);
      if (keepsSums) {
        converter.keepSums();
      }
    }

    void convert() throws IOException {
      for (CsvRecord record;
          report.rows + badRows < mostRecords && (record = candidates.next()) != null; ) {
        if (rules.mayJoinRows(record)) {
          doubt(record);
        } else if (rules.isMalformed(record)) {
          reject(record, RowConverter.NONE, false);
        } else {
          accept(record);
        }
      }
    }

    private void accept(CsvRecord record) throws IOException {
      int broken = converter.firstBrokenType(record);
      int column = broken != RowConverter.NONE ? broken : converter.firstBrokenAssumption(record);
      if (column != RowConverter.NONE) {
        reject(record, column, broken == RowConverter.NONE);
        return;
      }
      converter.convert(record, rows);
      if (written.length > 0) {
        rows.endRow();
      }
      report.rows++;
    }

    /** Near a cut this gives up, since reading ahead in the whole file might meet a fault first. */
    private void doubt(CsvRecord record) throws IOException {
      if (candidates.isCutShort()) {
        candidates.giveUpOnTheCut();
      } else {
        notes.add(new DoubtNote(DoubtNote.Kind.JOINED_ROWS, record));
        candidates.stop();
      }
    }

    private void reject(CsvRecord record, int column, boolean tentative) throws IOException {
      boolean refuses = !tentative && !rules.skipsBadRows;
      if (refuses && candidates.isCutShort()) {
        candidates.giveUpOnTheCut();
        return;
      }
      notes.add(
          new BadRowNote(
              record,
              column,
              tentative,
              badRows++ == 0 ? new BadRowNote.Context(record, report.rows, candidates) : null));
      if (refuses) {
        candidates.stop();
      }
    }
  }
}
