package howdah.read;

import howdah.engine.row.Bytes;
import howdah.engine.row.RowSink;
import howdah.error.Remedy;
import howdah.format.cell.ColumnPlan;
import howdah.format.cell.Profile;
import howdah.format.csv.CsvRecord;
import howdah.format.csv.RowConverter;
import howdah.format.text.Compression;
import howdah.format.text.FileText;
import howdah.read.column.BrokenTypes;
import howdah.read.column.Layout;
import howdah.read.input.Question;
import howdah.read.input.ReadOptions;
import howdah.read.line.BadRows;
import howdah.read.line.Rows;
import howdah.read.line.Shape;
import howdah.read.line.Skipped;
import howdah.read.line.TotalsRow;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One reading of one file by a layout: it profiles and writes the good rows, and rejects the bad.
 */
final class FileScan {
  /**
   * @param headLines the lines above its first row, or the greatest long if it has none
   * @param needsSums whether the file has a row that may hold totals
   * @param question what refuses the upload if the layout is confirmed
   */
  record Result(
      String encoding,
      @Nullable Compression compression,
      long headLines,
      List<Skipped> skipped,
      long rows,
      long rejects,
      boolean needsSums,
      Optional<Question> question) {}

  private final Shape shape;
  private final ReadOptions options;
  private final FileText text;
  private final Destination destination;
  private final List<ColumnPlan> plans;
  private final RowConverter converter;
  private final RowSink out;
  private final @Nullable Replay replay;
  private final Rows rows;
  private final BadRows badRows;
  private final Bytes row = new Bytes();
  private long headLines = Long.MAX_VALUE;
  private long rowCount;
  private long rejectCount;
  private @Nullable Question firstBadRow;

  /** With a replay, tasks have written and profiled the rows, and it judges only the rest. */
  FileScan(
      int file,
      Shape shape,
      Layout layout,
      ReadOptions options,
      FileText text,
      Destination destination,
      @Nullable Replay replay,
      int mostSkippedEntries)
      throws IOException {
    this.shape = shape;
    this.options = options;
    this.text = text;
    this.destination = destination;
    plans = layout.plansFor(file);
    converter = new RowConverter(file, plans, layout.positionsIn(file));
    this.replay = replay;
    out = replay == null ? destination.rowsOf(shape.file()) : any -> {};
    rows =
        new Rows(
            shape, text, head -> replay == null ? head : replay.after(head), mostSkippedEntries);
    badRows = new BadRows(shape, rows);
  }

  Result run(long mostRecords, boolean withSums) throws IOException {
    if (withSums) {
      converter.keepSums();
    }
    for (CsvRecord record;
        rowCount + rejectCount < mostRecords && (record = rows.next()) != null; ) {
      headLines = Math.min(headLines, record.firstLine() - 1);
      accept(record);
    }
    RowConverter evidence = replay == null ? converter : replay.finish();
    List<TotalsRow> totals = rows.totalsRows();
    Optional<Question> question = aboutBadRows().or(rows::aboutNotes);
    for (TotalsRow candidate : withSums ? totals : List.<TotalsRow>of()) {
      question = question.or(() -> candidate.question(evidence, rowCount));
    }
    return new Result(
        text.bytes().charset.name(),
        text.bytes().compression,
        headLines,
        rows.skipped(),
        rowCount,
        rejectCount,
        !totals.isEmpty(),
        question);
  }

  private void accept(CsvRecord record) throws IOException {
    if (record.convertedRows() > 0) {
      rowCount += record.convertedRows();
      return;
    }
    badRows.refuseMergedRows(record);
    String fault = badRows.faultOf(record);
    if (fault != null) {
      if (firstBadRow == null) {
        firstBadRow = badRows.question(record, fault, rowCount, this::orSkip);
      }
      reject(record, fault, true);
      return;
    }
    rows.confirm(record);
    int broken = converter.firstBrokenType(record);
    int position = broken != RowConverter.NONE ? broken : converter.firstBrokenAssumption(record);
    if (position == RowConverter.NONE) {
      out.write(converter.convert(record, row));
      rowCount++;
      return;
    }
    String name = shape.names().get(position);
    String value = record.cell(position);
    fault = BrokenTypes.fault(name, value, plans.get(position));
    if (firstBadRow == null) {
      Question question = shape.file().question(record.line(), "%s", fault);
      firstBadRow = orSkip(BrokenTypes.answers(question, name, value, plans.get(position)));
    }
    reject(record, fault, broken != RowConverter.NONE);
  }

  /** Leaving rows out is an answer only if, as far as can be seen, most rows would remain. */
  private Question orSkip(Question question) {
    List<CsvRecord> upcoming = rows.upcoming();
    long bad =
        upcoming.stream()
            .filter(
                each ->
                    badRows.faultOf(each) != null
                        || converter.firstBrokenType(each) != RowConverter.NONE)
            .count();
    return question.orSkipIf(
        !options.skipsBadRows() && bad + 1 <= rowCount + upcoming.size() - bad, Remedy.NONE);
  }

  /**
   * A row that is bad only by the layout's assumptions refuses nothing until they are confirmed.
   */
  private void reject(CsvRecord record, String fault, boolean surely) throws IOException {
    if (surely && firstBadRow != null && !options.skipsBadRows()) {
      throw firstBadRow.refusal();
    }
    destination.reject(shape.file(), record.line(), fault);
    rejectCount++;
  }

  private Optional<Question> aboutBadRows() {
    if (!options.skipsBadRows()) {
      return Optional.ofNullable(firstBadRow);
    }
    return Optional.ofNullable(firstBadRow)
        .filter(any -> rejectCount > rowCount)
        .map(question -> question.afterMostRows(rejectCount, rowCount));
  }

  Profile profileOf(int position) {
    return (replay == null ? converter : replay.evidence()).profileOf(position);
  }
}
