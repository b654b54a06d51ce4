package howdah.read.line;

import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.format.csv.Body;
import howdah.format.csv.Line;
import howdah.format.csv.Look;
import howdah.read.input.Question;
import howdah.read.input.SourceFile;
import howdah.read.line.Header.Judgement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the real header when titles fill the table's width, or the header has several lines. In
 * both cases a line that is not a row stands below the first line of full width.
 */
final class StackedHeaders {
  private static final int MOST_TITLE_ROWS = 3;

  private final SourceFile file;
  private final FirstLines top;
  private final List<Line> lines;
  private final Body body;

  StackedHeaders(SourceFile file, FirstLines top) {
    this.file = file;
    this.top = top;
    lines = top.lines;
    body = top.body;
  }

  /** The table's start, given the position of its first full-width line. Asks if in doubt. */
  int startBelow(int full) {
    int lowest = full;
    boolean lowestIsTheHeader = false;
    boolean rowsAbove = false;
    boolean allSlight = true;
    int deepest = Math.min(lines.size() - 1, full + FirstLines.DEEPEST_HEADER);
    for (int position = full + 1; position < deepest; position++) {
      if (top.isFull(position - 1)) {
        rowsAbove |= looksLikeARow(lines.get(position - 1));
        allSlight &= isSlight(lines.get(position - 1)) && !hasYearsAsNames(position - 1);
      }
      boolean parted = top.isPartedFromAbove(position);
      // A title such as "Sales,2024" looks like a row, but no header stands above it.
      boolean amongRows =
          rowsAbove
              && !parted
              && (position > full + MOST_TITLE_ROWS || top.judgementAt(full) == Judgement.NAMES);
      if (amongRows || lines.get(position).cells.equals(lines.get(full).cells)) {
        continue;
      }
      // Weak evidence of names, with no other sign of a header, means a row with a stray word.
      boolean names = mayBeNames(position);
      boolean firm = names && top.headerAt(position).isFirm();
      if ((names && (firm || parted || allSlight))
          || (!rowsAbove
              && (mayDescribeColumns(position)
                  || (position == full + 1
                      && (hasYearsAsNames(position) || numbersTheColumns(position))))
              && top.hasNames(full))) {
        lowest = position;
        lowestIsTheHeader = names && !rowsAbove && (allSlight || (parted && firm));
      }
    }
    if (lowest != full && !lowestIsTheHeader) {
      List<Line> above =
          IntStream.range(full, lowest).filter(top::isFull).mapToObj(lines::get).toList();
      throw severalHeaders(lines.get(full), above, lines.get(lowest), mayBeNames(lowest)).refusal();
    }
    return lowest;
  }

  private boolean looksLikeARow(Line line) {
    return body.looksLikeARow(line) && !hasYearsAsNames(lines.indexOf(line));
  }

  /** Whether the line is one of a header's two, and has years over columns of other numbers. */
  private boolean hasYearsAsNames(int position) {
    Line line = lines.get(position);
    long years = line.values().stream().filter(Vote::isYear).count();
    return years > 1
        && years == body.fits(line)
        && line.values().size() < top.usedWidth
        && top.hasNames(position);
  }

  /** Whether the line is 1, 2, 3 and so on, even above words, as in printed statistics. */
  private boolean numbersTheColumns(int position) {
    List<String> cells = lines.get(position).cells;
    return cells.size() > 2
        && body.column(0) == Look.WORD
        && IntStream.range(0, cells.size())
            .allMatch(i -> cells.get(i).matches("\\(?" + (i + 1) + "\\)?"));
  }

  /** Whether the line says too little to be the header. */
  private boolean isSlight(Line line) {
    return body.isProse(line) || (top.width > 2 && 2 * line.values().size() <= top.width);
  }

  /** Whether the line has names or years wherever the rows have typed values. */
  private boolean mayBeNames(int position) {
    Line line = lines.get(position);
    List<String> values = line.values();
    boolean parted = top.isPartedFromAbove(position);
    boolean named;
    if (body.typedColumns() > 0) {
      List<String> names = body.misfitsIn(line);
      // One word in every typed cell is a placeholder, whereas names differ.
      named =
          2 * (names.size() + values.stream().filter(Vote::isYear).count()) > body.typedColumns()
              && (names.size() < 2 || names.stream().distinct().count() > 1);
    } else {
      named =
          2 * values.stream().filter(CommonNames::isSureName).count() >= Math.max(2, values.size())
              && (parted || (position < 3 && !top.hasNames(position - 1)));
    }
    return named
        && hasRowsBelow(position)
        && top.isFull(position)
        && (parted ? top.hasNames(position) : top.judgementAt(position) == Judgement.NAMES);
  }

  /** Whether the line could hold units or subheadings: none of its cells fits the rows. */
  private boolean mayDescribeColumns(int position) {
    Line line = lines.get(position);
    if (top.usedWidth < 2
        || !top.hasTheWidth(line)
        || line.hashed
        || line.isRule()
        || body.fits(line) > 0) {
      return false;
    }
    boolean signsAlone =
        body.typedColumns() > 0
            && !line.values().isEmpty()
            && line.values().stream()
                .allMatch(cell -> cell.chars().noneMatch(Character::isLetterOrDigit));
    boolean wordsAlone = body.misfits(line) > 0 && (line.cell(0).isEmpty() || top.isLone(line));
    return (signsAlone || wordsAlone) && hasRowsBelow(position);
  }

  private boolean hasRowsBelow(int position) {
    return lines.stream()
        .skip(position + 1L)
        .limit(4)
        .anyMatch(below -> body.typedColumns() == 0 || body.fits(below) > 0);
  }

  private Question severalHeaders(
      Line first, List<Line> above, Line lowest, boolean lowestMayBeNames) {
    long start = first.number;
    Question question =
        file.question(
            lowest.number,
            "%s does not look like a row, but the table seems to start on line %d.",
            Messages.quote(lowest.text()),
            start);
    List<Line> headers =
        new ArrayList<>(above.stream().filter(line -> !looksLikeARow(line)).limit(2).toList());
    if (lowestMayBeNames) {
      headers.add(lowest.afterBlank ? 0 : headers.size(), lowest);
    }
    // The line that names the most columns is the likeliest header, and of two such the upper,
    // unless a blank line sets the lower apart.
    headers.sort(Comparator.comparing(line -> -namesIn(line)));
    Line upper = above.isEmpty() ? lowest : above.get(above.size() - 1);
    if ((headers.contains(upper) || namesIn(lowest) < lowest.values().size())
        && upper.lastNumber + 1 == lowest.number
        && headers.stream().allMatch(line -> namesIn(line) < top.usedWidth)) {
      question =
          question.answer(
              "if both lines make the header",
              Columns.rowsBelow(lowest.lastNumber, joined(upper, lowest)));
    }
    for (Line header : headers) {
      question =
          header.equals(lowest)
              ? question.answer("if it is the header", Remedy.of("skipRows", lowest.number - 1))
              : question.answer(
                  "if the header is line " + header.number + " and the rows start below this one",
                  Columns.rowsBelow(lowest.lastNumber, header.cells));
    }
    return question.answer("if it is a row", Remedy.of("skipRows", start - 1));
  }

  private static long namesIn(Line line) {
    return line.values().stream().distinct().count();
  }

  /**
   * Joins two header lines. The upper name is used where the lower is empty, and is put in front
   * where the lower repeats or has it to itself. A name above several columns stands over the
   * first.
   */
  private List<String> joined(Line upper, Line lower) {
    List<String> names = new ArrayList<>();
    String group = "";
    for (int i = 0; i < top.usedWidth; i++) {
      String own = lower.cell(i);
      group = upper.cell(i).isEmpty() ? group : upper.cell(i);
      boolean aboveItAlone =
          !upper.cell(i).isEmpty() && (i + 1 == top.usedWidth || !upper.cell(i + 1).isEmpty());
      names.add(
          own.isEmpty()
              ? upper.cell(i)
              : (aboveItAlone || Collections.frequency(lower.cells, own) > 1)
                  ? (group + " " + own).strip()
                  : own);
    }
    return names;
  }
}
