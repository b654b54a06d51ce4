package howdah.format.csv;

import howdah.engine.row.Bytes;
import howdah.engine.row.RowSink;
import howdah.format.cell.ColumnPlan;
import howdah.format.text.FileText;
import howdah.format.text.PieceConverter;
import howdah.format.text.PieceReport;
import howdah.format.text.TextLimits;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Converts the records that are plainly rows, and sets every other aside as a note. If the service
 * judges a record otherwise, it says so and has the piece converted again.
 */
public final class CsvPieceConverter implements PieceConverter {
  private static final long serialVersionUID = 1;

  /** The service judges a file's ending by this many of its last records, or by fewer long ones. */
  public static final int LAST_ROWS = 101;

  private static final int LAST_ROWS_CHARS = 512 << 10;

  private final Dialect dialect;
  private final PlainRows plain;
  private final List<ColumnPlan> plans;
  private final int[] written;

  /** The service sets these, and then leaves them. The head is the lines above the first row. */
  public long headLines;

  /** Only a file in one piece can have a last line before its end. */
  public long lastLine = Long.MAX_VALUE;

  public boolean keepsSums;

  /** By a piece's offset, the lines at which it is to decide the other way. */
  public final Map<Long, Set<Long>> overruled = new TreeMap<>();

  /** The last two are as {@link RowConverter} takes them. */
  public CsvPieceConverter(
      Dialect dialect, PlainRows plain, List<ColumnPlan> plans, int[] written) {
    this.dialect = dialect;
    this.plain = plain;
    this.plans = new ArrayList<>(plans);
    this.written = written.clone();
  }

  @Override
  public void convert(FileText text, RowSink rows, Notes notes, PieceReport report)
      throws IOException {
    Run run = new Run(text, rows, notes, report);
    try {
      run.convert();
    } finally {
      report.findings = run.findings();
    }
  }

  /**
   * From the middle of a quoted cell, a closing quote would seem to stand in or before a cell. A
   * bad row now and then is no such sign.
   */
  @Override
  public boolean startsWithRows(String lines, int count, TextLimits limits) throws IOException {
    CsvParser parser =
        new CsvParser(
            new StringReader(lines), dialect, lines.length() + 1, limits.columns, length -> {});
    CsvRecord record = new CsvRecord();
    for (int i = 0; i < count && parser.read(record); i++) {
      boolean whole =
          record.outcome() == CsvRecord.Outcome.CELLS
              || record.outcome() == CsvRecord.Outcome.COMMENT;
      if (!whole
          || (i == 0 && !plain.includes(record, dialect.delimiter))
          || endsAQuotedCell(record)) {
        return false;
      }
    }
    return true;
  }

  /** Only a row that does not fit counts, since inches are written with a quote too. */
  private boolean endsAQuotedCell(CsvRecord record) {
    return !plain.includes(record, dialect.delimiter)
        && IntStream.range(0, record.filled())
            .anyMatch(cell -> record.cell(cell).indexOf(dialect.quote) >= 0);
  }

  private final class Run {
    private final FileText text;
    private final RowSink rows;
    private final Notes notes;
    private final PieceReport report;
    private final CsvParser parser;
    private final RowConverter converter;
    private final Set<Long> contrary;
    private final CsvFindings findings = new CsvFindings();
    private final Bytes row = new Bytes();
    private final Deque<CsvNote> lastRows = new ArrayDeque<>();
    private long lastRowsChars;
    private CsvNote current = new CsvNote();

    Run(FileText text, RowSink rows, Notes notes, PieceReport report) {
      this.text = text;
      this.rows = rows;
      this.notes = notes;
      this.report = report;
      parser = text.parser(dialect);
      converter = new RowConverter(report.file, plans, written);
      if (keepsSums) {
        converter.keepSums();
      }
      contrary = overruled.getOrDefault(report.start, Collections.emptySet());
    }

    void convert() throws IOException {
      while (report.start == 0 && report.lines < headLines && parser.readLine(current.record)) {
        report.lines++;
      }
      report.endedMidway = report.start == 0 && report.lines < headLines && !report.endsFile;
      while (parser.read(current.record)) {
        CsvRecord record = current.record;
        current.rowsBefore = report.rows;
        current.afterBlank = findings.endsWithBlank;
        current.takenForRow = false;
        if (record.line() > lastLine) {
          notes.add(current.toBytes());
          return;
        }
        report.lines = record.lastLine();
        report.endedMidway |=
            !report.endsFile && record.outcome() == CsvRecord.Outcome.UNCLOSED_QUOTE;
        text.check(record);
        findings.endsWithBlank = record.isBlank();
        if (!findings.endsWithBlank) {
          accept(record);
        }
      }
    }

    private void accept(CsvRecord record) throws IOException {
      current.takenForRow =
          plain.includes(record, dialect.delimiter)
              != (!contrary.isEmpty() && contrary.contains(record.line()));
      if (!current.takenForRow
          || converter.firstBrokenType(record) != RowConverter.NONE
          || converter.firstBrokenAssumption(record) != RowConverter.NONE) {
        notes.add(current.toBytes());
        return;
      }
      converter.convert(record, row);
      if (written.length > 0) {
        rows.write(row);
      }
      if (report.rows++ == 0) {
        findings.edges.add(current.toBytes());
      } else {
        keep();
      }
    }

    /** The note that drops out of the last rows is used for the next record. */
    private void keep() {
      lastRows.add(current);
      lastRowsChars += current.record.chars().length;
      CsvNote spare = null;
      while (lastRows.size() > LAST_ROWS
          || (lastRowsChars > LAST_ROWS_CHARS && lastRows.size() > 1)) {
        spare = lastRows.remove();
        lastRowsChars -= spare.record.chars().length;
      }
      boolean reusable =
          spare != null && spare.record.chars().length <= LAST_ROWS_CHARS / LAST_ROWS;
      current = reusable ? Objects.requireNonNull(spare) : new CsvNote();
    }

    CsvFindings findings() throws IOException {
      for (CsvNote note : lastRows) {
        findings.edges.add(note.toBytes());
      }
      for (int i = 0; i < plans.size(); i++) {
        findings.profiles.add(converter.profileOf(i));
        if (keepsSums) {
          findings.sums.add(converter.sumOf(i));
        }
      }
      return findings;
    }
  }
}
