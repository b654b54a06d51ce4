package howdah.read;

import static java.util.Objects.requireNonNull;

import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.format.cell.ColumnPlan;
import howdah.format.cell.Profile;
import howdah.format.csv.BadRowNote;
import howdah.format.csv.CsvFindings;
import howdah.format.csv.CsvRecord;
import howdah.format.csv.DoubtNote;
import howdah.format.csv.RowConverter;
import howdah.format.csv.SkippedNote;
import howdah.format.text.Compression;
import howdah.format.text.PieceReport;
import howdah.read.column.BrokenTypes;
import howdah.read.column.Layout;
import howdah.read.input.Question;
import howdah.read.input.ReadOptions;
import howdah.read.line.BadRows;
import howdah.read.line.Shape;
import howdah.read.line.Skipped;
import howdah.read.line.SkippedLines;
import howdah.read.line.TotalsRow;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers the notes and findings of one CSV file's pieces, and turns them into questions. */
final class FileScan {
  /** A file's outcome. Its {@code question} refuses the upload if the layout is confirmed. */
  record Result(
      String encoding,
      @Nullable Compression compression,
      List<Skipped> skipped,
      long rows,
      long rejects,
      Optional<Question> question) {}

  private final Shape shape;
  private final boolean skipsBadRows;
  private final Destination destination;
  private final BadRows badRows;
  private final List<ColumnPlan> plans;
  private final SkippedLines skipped;

  /** Holds the profiles and the sums of the pieces so far. */
  private final RowConverter evidence;

  private @Nullable PieceReport firstPiece;
  private @Nullable CsvRecord firstRow;
  private long rows;
  private long rejects;
  private @Nullable Question firstBadRow;
  private boolean firstBadRowIsNearACut;

  FileScan(
      int file,
      Shape shape,
      Layout layout,
      ReadOptions options,
      Destination destination,
      int mostSkippedEntries) {
    this.shape = shape;
    this.destination = destination;
    skipsBadRows = options.skipsBadRows();
    plans = layout.plansFor(file);
    evidence = new RowConverter(file, plans, layout.positionsIn(file));
    evidence.keepSums();
    badRows = new BadRows(shape, evidence);
    skipped = new SkippedLines(mostSkippedEntries);
  }

  void note(Serializable note, long linesBefore) throws IOException {
    if (note instanceof SkippedNote lines) {
      skipped.add(lines, linesBefore);
    } else if (note instanceof BadRowNote bad) {
      reject(bad, linesBefore);
    } else {
      throw badRows.question((DoubtNote) note, linesBefore).refusal();
    }
  }

  private void reject(BadRowNote bad, long linesBefore) throws IOException {
    if (firstBadRow == null) {
      firstBadRow = questionAbout(bad, linesBefore);
      firstBadRowIsNearACut = requireNonNull(bad.context).isCutShort;
    }
    if (!bad.isTentative && !skipsBadRows) {
      throw aboutFirstBadRow().refusal();
    }
    destination.reject(shape.file, linesBefore + bad.line, faultOf(bad, linesBefore));
    rejects++;
  }

  private String faultOf(BadRowNote bad, long linesBefore) {
    return bad.column == RowConverter.NONE
        ? badRows.faultOf(bad, linesBefore)
        : BrokenTypes.fault(shape.names().get(bad.column), bad.value, plans.get(bad.column));
  }

  private Question questionAbout(BadRowNote bad, long linesBefore) {
    BadRowNote.Context context = requireNonNull(bad.context);
    context.record.shiftLines(linesBefore);
    long goodRows = rows + context.rowsBefore;
    String fault = faultOf(bad, linesBefore);
    if (bad.column == RowConverter.NONE) {
      return badRows.aboutMalformed(context, fault, goodRows);
    }
    Question question =
        BrokenTypes.answers(
            shape.file.question(context.record.line(), "%s", fault),
            shape.names().get(bad.column),
            context.record.cell(bad.column),
            plans.get(bad.column));
    return badRows.orSkip(question, context.upcoming, goodRows);
  }

  /** The answers depend on the rows after the bad one, so its piece must not end among them. */
  private Question aboutFirstBadRow() {
    if (firstBadRowIsNearACut) {
      throw new Scanner.BadCutException();
    }
    return requireNonNull(firstBadRow);
  }

  void add(PieceReport report, long linesBefore) {
    CsvFindings findings = (CsvFindings) requireNonNull(report.findings);
    evidence.absorb(findings.profiles, findings.sums, linesBefore);
    rows += report.rows;
    if (report.start == 0) {
      firstPiece = report;
      firstRow = findings.firstRow;
    }
  }

  /** Call after the file's last piece is added. Totals are checked only if {@code withSums}. */
  Result finish(PieceReport lastPiece, long linesBefore, boolean withSums) {
    CsvFindings end = (CsvFindings) requireNonNull(lastPiece.findings);
    Optional<Question> question = aboutBadRows().or(() -> aboutNotes(end, linesBefore));
    if (withSums && firstRow != null) {
      TotalsRow top = TotalsRow.atTheTop(shape, firstRow);
      question = question.or(() -> top.question(evidence, rows));
    }
    if (withSums && end.lastRow != null) {
      end.lastRow.shiftLines(linesBefore);
      TotalsRow bottom =
          TotalsRow.atTheEnd(shape, end.lastRow, end.hasStatistics, end.linesFromLastRow);
      question = question.or(() -> bottom.question(evidence, rows));
    }
    PieceReport first = requireNonNull(firstPiece);
    return new Result(first.encoding, first.compression, skipped.list(), rows, rejects, question);
  }

  private Optional<Question> aboutBadRows() {
    if (rejects == 0 || (skipsBadRows && rejects <= rows)) {
      return Optional.empty();
    }
    return Optional.of(
        skipsBadRows ? aboutFirstBadRow().afterMostRows(rejects, rows) : aboutFirstBadRow());
  }

  private Optional<Question> aboutNotes(CsvFindings end, long linesBefore) {
    return Optional.ofNullable(end.possibleNote)
        .map(
            line ->
                shape
                    .file
                    .question(
                        linesBefore + line.number,
                        "%s could be a note or a row.",
                        Messages.quote(line.text()))
                    .answer(
                        "if the table has ended by then",
                        Remedy.of("skipFooter", end.linesFromPossibleNote))
                    .answer("if it is a row", Remedy.of("skipFooter", end.footerLines)));
  }

  Profile profileOf(int position) {
    return evidence.profileOf(position);
  }
}
