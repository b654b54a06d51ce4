package howdah.read.line;

import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.format.csv.CsvRecord;
import howdah.read.input.Question;
import howdah.read.input.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the records whose quotes or number of cells are wrong, and asks what they mean. */
public final class BadRows {
  private static final String SHIFTS = "may leave cells under the wrong names";

  private final Shape shape;
  private final Rows rows;
  private final Columns columns;
  private final ReadOptions options;
  private final char delimiter;

  public BadRows(Shape shape, Rows rows) {
    this.shape = shape;
    this.rows = rows;
    columns = shape.columns;
    options = shape.options;
    delimiter = shape.dialect.delimiter;
  }

  /** What is wrong with the record, as a sentence, or null if nothing is. */
  public @Nullable String faultOf(CsvRecord record) {
    if (record.outcome() != CsvRecord.Outcome.CELLS) {
      return "a quoted cell starts here and %s.%s"
          .formatted(
              record.outcome() == CsvRecord.Outcome.UNCLOSED_QUOTE
                  ? "never closes"
                  : "has text after its closing quote",
              record.firstLine() < record.line()
                  ? " Its row starts on line " + record.firstLine() + "."
                  : "");
    }
    if (record.convertedRows() > 0 || fitsTheWidth(record)) {
      return null;
    }
    int expected = Math.max(columns.fewestCells(), Math.min(record.size(), columns.names().size()));
    return "the row has %d %s where %d %s expected, with the delimiter %s."
        .formatted(
            record.size(),
            record.size() == 1 ? "cell" : "cells",
            expected,
            expected == 1 ? "is" : "are",
            delimiter == Delimiters.CONTROL_A
                ? "Ctrl-A"
                : Messages.quote(String.valueOf(delimiter)));
  }

  private boolean fitsTheWidth(CsvRecord record) {
    if (record.size() <= columns.names().size()) {
      return record.size() >= columns.fewestCells() || options.fill();
    }
    // A spare cell at the end may also be the last one, pushed there by a delimiter inside another.
    return record.filled() <= columns.names().size()
        && (record.size() <= columns.mostCells()
            || options.fill()
            || (columns.spareIsCommon() && showsNoShift(Line.of(record, false))));
  }

  private boolean showsNoShift(Line line) {
    return shape.body.misfits(line) == 0 && !shape.body.isProse(line);
  }

  /** Refuses a record that two stray quotes may have made out of several rows. */
  public void refuseMergedRows(CsvRecord record) {
    if (record.lastLine() == record.line() || !shape.mayHaveStrayQuotes()) {
      return;
    }
    long swallowed =
        IntStream.range(0, record.filled())
            .mapToObj(record::cell)
            .filter(cell -> cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0)
            .mapToLong(cell -> cell.chars().filter(each -> each == delimiter).count())
            .sum();
    if (swallowed >= (options.fill() ? 1 : columns.fewestCells() - 1)
        || (swallowed > 0 && !fitsTheWidth(record))) {
      throw shape
          .file
          .question(
              record.line(),
              "a quote here joins lines that could be rows, up to line %d.",
              record.lastLine())
          .answer(
              "if quotes are ordinary characters in this file",
              Remedy.of("quote", ReadOptions.NONE))
          .answer("if they enclose cells", Remedy.of("quote", "\""))
          .refusal();
    }
  }

  /**
   * Asks about a record that has this fault. So many good rows came before it. {@code orSkip} adds
   * the answer that leaves such rows out, which are then listed as rejects, and so comes before any
   * that leaves wrong rows in.
   */
  public Question question(
      CsvRecord record, String fault, long goodRows, UnaryOperator<Question> orSkip) {
    List<CsvRecord> upcoming = rows.upcoming();
    long bad = 1 + upcoming.stream().filter(each -> faultOf(each) != null).count();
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
    question = orSkip.apply(question);
    question =
        record.outcome() == CsvRecord.Outcome.CELLS
            ? aboutWidth(question, record, fewAreBad, goodRows == 0)
            : aboutQuotes(question, record);
    Optional<Long> footer =
        rows.footerFrom(record.line())
            .filter(lines -> goodRows > 0 && (2 * bad > upcoming.size() + 1));
    boolean dropsRows =
        upcoming.stream()
            .anyMatch(
                each -> faultOf(each) == null && shape.body.looksLikeARow(Line.of(each, false)));
    return footer.isEmpty()
        ? question
        : question.answer(
            "if the table has ended by then",
            Remedy.of("skipFooter", footer.get()),
            dropsRows ? "drops the good rows below too" : null);
  }

  /** Whether a delimiter within a cell may have pushed the later cells to the right. */
  private boolean mayBeShifted(CsvRecord record) {
    Line line = Line.of(record, false);
    int last = columns.names().size() - 1;
    if (line.broken() || line.cells().size() <= last + 1) {
      return !line.broken() && line.size() > last + 1 && !showsNoShift(line);
    }
    // Under a header, only a typed value in the last column shows that nothing has moved.
    boolean lastIsInPlace =
        shape.body.column(last).isTyped()
            && !(shape.body.column(last).isNumeric()
                && line.cell(last + 1).matches("\\d+(\\.\\d+)?"));
    return !showsNoShift(line) || (shape.hasHeader && !lastIsInPlace);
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
    if (shape.likelyStart <= shape.first.number() || record.line() > shape.likelyStart) {
      return question;
    }
    boolean dropsNames =
        shape.hasHeader
            && shape.first.size() > 1
            && record.size() == shape.first.size() + 1
            && shape.body.fits(Line.of(record, false)) > 0
            && shape.first.cells().stream()
                .allMatch(name -> Line.wordsIn(name) == 1 && !shape.body.lookOf(name).isTyped());
    return question.answer(
        "if the table starts on line " + shape.likelyStart,
        Remedy.of("skipRows", shape.likelyStart - 1),
        dropsNames ? "drops the names above it" : null);
  }

  private Question aboutWidth(
      Question asked, CsvRecord record, boolean fewAreBad, boolean firstRow) {
    Line line = Line.of(record, false);
    int width = columns.names().size();
    boolean oneColumn = shape.first.size() == 1 && shape.unusedDelimiter.isPresent();
    boolean singleQuoted =
        options.quote() == null
            && line.cells().stream().anyMatch(cell -> cell.startsWith("'") && !cell.endsWith("'"))
            && line.cells().stream().anyMatch(cell -> cell.endsWith("'"));
    Question question =
        asked
            .answerIf(singleQuoted, "if cells are in single quotes", Remedy.of("quote", "'"))
            .answerIf(
                oneColumn,
                "if the file has one column",
                Remedy.of("delimiter", shape.unusedDelimiter.orElse("")));
    question = aboutTheStart(question, record);
    if (line.cells().size() <= width) {
      return question.answer(
          "if the row only differs in empty cells at its end",
          Remedy.of("fill", true),
          shape.body.misfits(line) > 0 || mayBeShifted(record) ? SHIFTS : null);
    }
    List<String> more = new ArrayList<>(columns.names());
    IntStream.range(width, line.cells().size()).forEach(i -> more.add("c" + (i + 1)));
    List<String> rowNames = Stream.concat(Stream.of("row"), columns.names().stream()).toList();
    return question
        .answer(
            "if the other rows lack cells at their end",
            Remedy.of("fill", true).and("header", shape.hasHeader).and("column", more),
            mayBeShifted(record) ? SHIFTS : null)
        .answerIf(
            shape.hasHeader && !fewAreBad && !oneColumn && line.size() == width + 1,
            "if it is the first column that has no name, as R writes it",
            Remedy.of("header", true).and("column", rowNames))
        .answerIf(
            firstRow
                && shape.hasHeader
                && options.header() == null
                && shape.likelyStart > shape.first.number(),
            "if line " + shape.first.number() + " is a row that lacks cells at its end",
            Remedy.of("fill", true).and("header", false).and("skipRows", shape.first.number() - 1));
  }
}
