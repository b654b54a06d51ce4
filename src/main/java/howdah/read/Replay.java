package howdah.read;

import static java.util.Objects.requireNonNull;

import howdah.format.csv.CsvFindings;
import howdah.format.csv.CsvNote;
import howdah.format.csv.CsvPieceConverter;
import howdah.format.csv.CsvRecord;
import howdah.format.csv.RowConverter;
import howdah.format.text.PieceReport;
import howdah.read.line.Records;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One CSV file as tasks saw it, for the service to judge as if it read the file itself. The lines
 * above the first row come from the file. After them come the records that tasks set aside, the
 * rows at the edges of each piece, and stand-ins that only count for all the other rows.
 */
final class Replay implements Records {
  private final int file;
  private final long headLines;
  private final Reports reports;
  private final Corrections corrections;
  private final RowConverter evidence;

  /** The offset of each piece so far, by the number of lines before it. */
  private final NavigableMap<Long, Long> pieces = new TreeMap<>();

  /** The lines of the notes that tasks took for rows, until the service has agreed. */
  private final Set<Long> takenForRows = new HashSet<>();

  private final Deque<CsvNote> edges = new ArrayDeque<>();
  private @Nullable Records head;
  private @Nullable PieceReport piece;
  private @Nullable CsvNote note;
  private boolean endsWithBlank;
  private long notesLeft;
  private long rows;
  private int standIns;
  private long line;

  /** The converter is given the pieces' profiles and sums. */
  Replay(
      int file, long headLines, Reports reports, Corrections corrections, RowConverter evidence) {
    this.file = file;
    this.headLines = headLines;
    this.reports = reports;
    this.corrections = corrections;
    this.evidence = evidence;
  }

  Records after(Records fromTheFile) {
    head = fromTheFile;
    return this;
  }

  @Override
  public boolean read(CsvRecord record) throws IOException {
    if (head != null && head.read(record) && record.firstLine() <= headLines) {
      return true;
    }
    head = null;
    while (piece == null || !readWithin(piece, record)) {
      if (piece != null && piece.endsFile) {
        return false;
      }
      enterNextPiece();
    }
    line = record.lastLine();
    return true;
  }

  private void enterNextPiece() throws IOException {
    piece = reports.next(file);
    pieces.put(reports.linesBefore(), piece.start);
    rows = 0;
    edges.clear();
    endsWithBlank = false;
    if (piece.findings instanceof CsvFindings findings) {
      evidence.absorb(findings.profiles, findings.sums, reports.linesBefore());
      endsWithBlank = findings.endsWithBlank;
      for (byte[] edge : findings.edges) {
        edges.add(new CsvNote(edge));
      }
    }
    notesLeft = piece.notes;
  }

  /** The notes are read one ahead, but a fault that follows them waits for the rows before it. */
  private boolean readWithin(PieceReport report, CsvRecord record) throws IOException {
    if (note == null && notesLeft > 0) {
      notesLeft--;
      note = new CsvNote(requireNonNull(reports.nextNote()));
    }
    long rowsBeforeNote = note == null ? report.rows : note.rowsBefore;
    CsvNote edge = edges.peek();
    if (rows < rowsBeforeNote && edge != null && edge.rowsBefore == rows) {
      if (give(edge, record, true)) {
        edges.remove();
        rows++;
      }
    } else if (rows < rowsBeforeNote) {
      // The service looks this far past a bad row. Further on, one stand-in does for any number.
      long count =
          standIns++ < CsvPieceConverter.LAST_ROWS
              ? 1
              : Math.min(rowsBeforeNote, edge == null ? Long.MAX_VALUE : edge.rowsBefore) - rows;
      record.standIn(count, line);
      rows += count;
    } else if (note != null) {
      note = give(note, record, false) ? null : note;
    } else if (endsWithBlank) {
      endsWithBlank = false;
      record.standIn(0, line);
    } else {
      return reports.nextNote() != null;
    }
    return true;
  }

  /** Returns false if it has given the blank line before the note, and must be called again. */
  private boolean give(CsvNote next, CsvRecord record, boolean converted) {
    if (next.afterBlank) {
      next.afterBlank = false;
      record.standIn(0, line);
      return false;
    }
    record.copy(next.record, reports.linesBefore(), converted);
    standIns = 0;
    if (next.takenForRow && !converted) {
      takenForRows.add(record.line());
    }
    return true;
  }

  @Override
  public void rereadAsComment(CsvRecord record) throws IOException {
    if (head == null) {
      throw new Tasks.HopelessException();
    }
    head.rereadAsComment(record);
  }

  @Override
  public void settle(CsvRecord record, boolean isRow) {
    boolean taken = record.convertedRows() > 0 || takenForRows.remove(record.line());
    if (taken != isRow) {
      if (record.size() == 0) {
        throw new Tasks.HopelessException();
      }
      Map.Entry<Long, Long> within = requireNonNull(pieces.lowerEntry(record.line()));
      corrections.overrule(file, within.getValue(), record.line() - within.getKey());
    }
  }

  /** Takes in the pieces that lie past a footer, and gives what all of them showed. */
  RowConverter finish() throws IOException {
    while (piece == null || !piece.endsFile) {
      enterNextPiece();
    }
    return evidence;
  }

  RowConverter evidence() {
    return evidence;
  }
}
