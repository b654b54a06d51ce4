package howdah.read.line;

import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.format.csv.BadRowNote;
import howdah.format.csv.CsvRecord;
import howdah.format.csv.DoubtNote;
import howdah.format.csv.Line;
import howdah.format.csv.RowConverter;
import howdah.format.csv.RowRules;
import howdah.read.input.Question;
import howdah.read.input.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Describes the records of one file that cannot be rows, and asks what they mean. */
public final class BadRows {
  private static final String SHIFT_WARNING = "may leave cells under the wrong names";

  private final Shape shape;
  private final RowRules rules;

  private final RowConverter converter;
  private final Columns columns;
  private final ReadOptions options;
  private final char delimiter;

  /** {@code converter} says which cells break their columns' given types. */
  public BadRows(Shape shape, RowConverter converter) {
    this.shape = shape;

    this.converter = converter;
    rules = shape.rules();
    columns = shape.columns;
    options = shape.options;
    delimiter = shape.dialect.delimiter;
  }

  /** The record's fault, as a sentence. {@code linesBefore} counts lines in earlier pieces. */
  public String faultOf(BadRowNote bad, long linesBefore) {
    if (bad.outcome != CsvRecord.Outcome.CELLS) {
      return "a quoted cell starts here and %s.%s"
          .formatted(
              bad.outcome == CsvRecord.Outcome.UNCLOSED_QUOTE
                  ? "never closes"
                  : "has text after its closing quote",
              bad.firstLine < bad.line
                  ? " Its row starts on line " + (linesBefore + bad.firstLine) + "."
                  : "");
    }
    int expected = Math.max(columns.fewestCells(), Math.min(bad.cells, columns.names().size()));
    return "the row has %d %s where %d %s expected, with the delimiter %s."
        .formatted(
            bad.cells,
            bad.cells == 1 ? "cell" : "cells",
            expected,
            expected == 1 ? "is" : "are",
            delimiter == Delimiters.CONTROL_A
                ? "Ctrl-A"
                : Messages.quote(String.valueOf(delimiter)));
  }

  public Question question(DoubtNote doubt, long linesBefore) {
    long line = linesBefore + doubt.line.number;
    return switch (doubt.kind) {
      case COMMENTED_OUT ->
          shape
              .file
              .question(
                  line,
                  "%s could be a row, or one that was commented out.",
                  Messages.quote(doubt.line.text()))
              .answer("to skip all lines that start with #", Remedy.of("comment", "#"))
              .answer("to read them as rows", Remedy.of("comment", ReadOptions.NONE));
      case JOINED_ROWS ->
          shape
              .file
              .question(
                  line,
                  "a quote here joins lines that could be rows, up to line %d.",
                  linesBefore + doubt.line.lastNumber)
              .answer(
                  "if quotes are ordinary characters in this file",
                  Remedy.of("quote", ReadOptions.NONE))
              .answer("if they enclose cells", Remedy.of("quote", "\""));
    };
  }

  /** Leaving rows out is an answer only if, as far as can be seen, most rows would remain. */
  public Question orSkip(Question question, List<CsvRecord> upcoming, long goodRows) {
    long bad =
        upcoming.stream()
            .filter(
                each ->
                    rules.isMalformed(each) || converter.firstBrokenType(each) != RowConverter.NONE)
            .count();
    return question.orSkipIf(
        !options.skipsBadRows() && bad + 1 <= goodRows + upcoming.size() - bad, Remedy.NONE);
  }

  /** Skipped rows are listed as rejects, so skipping is offered before keeping wrong rows. */
  public Question aboutMalformed(BadRowNote.Context context, String fault, long goodRows) {
    CsvRecord record = context.record;
    List<CsvRecord> upcoming = context.upcoming;
    long bad = 1 + upcoming.stream().filter(rules::isMalformed).count();
    boolean fewAreBad = 2 * bad <= goodRows + upcoming.size() + 1;
    Question question =
        shape
            .file
            .question(
                record.line(),
                "%s",
                fault
                    + (mayBeShifted(record)
                        ? " A cell that holds the delimiter needs quotes around it."
                        : ""))
            .answerIf(
                hasEscapedQuote(record),
                "if quotes inside a cell are written \\\"",
                Remedy.of("escape", "backslash"));
    question = orSkip(question, upcoming, goodRows);
    question =
        record.outcome() == CsvRecord.Outcome.CELLS
            ? aboutWidth(question, record, fewAreBad, goodRows == 0)
            : aboutQuotes(question, record);
    Optional<Long> footer =
        Optional.ofNullable(context.linesToTheEnd)
            .filter(lines -> goodRows > 0 && (2 * bad > upcoming.size() + 1));
    boolean dropsRows =
        upcoming.stream()
            .anyMatch(
                each ->
                    !rules.isMalformed(each) && shape.body.looksLikeARow(new Line(each, false)));
    return footer.isEmpty()
        ? question
        : question.answer(
            "if the table has ended by then",
            Remedy.of("skipFooter", footer.get()),
            dropsRows ? "drops the good rows below too" : null);
  }

  /** Whether a delimiter within a cell may have pushed the later cells to the right. */
  private boolean mayBeShifted(CsvRecord record) {
    Line line = new Line(record, false);
    int last = columns.names().size() - 1;
    if (line.broken || line.cells.size() <= last + 1) {
      return !line.broken && line.size > last + 1 && !shape.body.showsNoShift(line);
    }
    // Under a header, only a typed value in the last column shows that nothing has moved.
    boolean lastIsInPlace =
        shape.body.column(last).isTyped()
            && !(shape.body.column(last).isNumeric()
                && line.cell(last + 1).matches("\\d+(\\.\\d+)?"));
    return !shape.body.showsNoShift(line) || (shape.hasHeader && !lastIsInPlace);
  }

  private Question aboutQuotes(Question question, CsvRecord record) {
    return aboutTheStart(question, record)
        .answerIf(
            shape.dialect.backslashEscapes,
            "if quotes inside a cell are written twice",
            Remedy.of("escape", "double"))
        .answer(
            "if quotes are ordinary characters in this file", Remedy.of("quote", ReadOptions.NONE));
  }

  private boolean hasEscapedQuote(CsvRecord record) {
    return !shape.dialect.backslashEscapes
        && IntStream.range(0, record.filled())
            .anyMatch(
                i ->
                    record.cell(i).contains("\\\"")
                        || (record.isQuoted(i) && record.cell(i).endsWith("\\")));
  }

  private Question aboutTheStart(Question question, CsvRecord record) {
    if (shape.likelyStart <= shape.first.number || record.line() > shape.likelyStart) {
      return question;
    }
    boolean dropsNames =
        shape.hasHeader
            && shape.first.size > 1
            && record.size() == shape.first.size + 1
            && shape.body.fits(new Line(record, false)) > 0
            && shape.first.cells.stream()
                .allMatch(name -> Line.wordsIn(name) == 1 && !shape.body.lookOf(name).isTyped());
    return question.answer(
        "if the table starts on line " + shape.likelyStart,
        Remedy.of("skipRows", shape.likelyStart - 1),
        dropsNames ? "drops the names above it" : null);
  }

  private Question aboutWidth(
      Question asked, CsvRecord record, boolean fewAreBad, boolean firstRow) {
    Line line = new Line(record, false);
    int width = columns.names().size();
    boolean oneColumn = shape.first.size == 1 && shape.unusedDelimiter.isPresent();
    boolean singleQuoted =
        options.quote() == null
            && line.cells.stream().anyMatch(cell -> cell.startsWith("'") && !cell.endsWith("'"))
            && line.cells.stream().anyMatch(cell -> cell.endsWith("'"));
    Question question =
        asked
            .answerIf(singleQuoted, "if cells are in single quotes", Remedy.of("quote", "'"))
            .answerIf(
                oneColumn,
                "if the file has one column",
                Remedy.of("delimiter", shape.unusedDelimiter.orElse("")));
    question = aboutTheStart(question, record);
    if (line.cells.size() <= width) {
      return question.answer(
          "if the row only differs in empty cells at its end",
          Remedy.of("fill", true),
          shape.body.misfits(line) > 0 || mayBeShifted(record) ? SHIFT_WARNING : null);
    }
    List<String> more = new ArrayList<>(columns.names());
    IntStream.range(width, line.cells.size()).forEach(i -> more.add("c" + (i + 1)));
    List<String> rowNames = Stream.concat(Stream.of("row"), columns.names().stream()).toList();
    return question
        .answer(
            "if the other rows lack cells at their end",
            Remedy.of("fill", true).and("header", shape.hasHeader).and("column", more),
            mayBeShifted(record) ? SHIFT_WARNING : null)
        .answerIf(
            shape.hasHeader && !fewAreBad && !oneColumn && line.size == width + 1,
            "if it is the first column that has no name, as R writes it",
            Remedy.of("header", true).and("column", rowNames))
        .answerIf(
            firstRow
                && shape.hasHeader
                && options.header() == null
                && shape.likelyStart > shape.first.number,
            "if line " + shape.first.number + " is a row that lacks cells at its end",
            Remedy.of("fill", true).and("header", false).and("skipRows", shape.first.number - 1));
  }
}
