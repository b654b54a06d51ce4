package howdah.read.line;

import howdah.error.Remedy;
import howdah.format.csv.Body;
import howdah.format.csv.Line;
import howdah.format.csv.Look;
import howdah.read.input.Question;
import howdah.read.input.SourceFile;
import howdah.read.line.Header.Judgement;
import java.util.List;
import java.util.OptionalInt;

/**
 * Finds where a table starts, below any titles and comments. A line is passed over only if it could
 * be neither a row nor the header. Where one could be, the table starts there, and if that line
 * then does not fit, {@link BadRows} asks about it. Lines are named by their position in the
 * sample.
 */
final class Preamble {
  private static final int FEWEST_NAMED_ROWS = 4;

  /**
   * Two positions in the sample.
   *
   * @param first the line that the table is read from
   * @param likely where the lines of one width begin, which differs if the start is in doubt
   */
  record Start(int first, int likely) {}

  private final SourceFile file;
  private final FirstLines top;
  private final List<Line> lines;
  private final Body body;
  private final char delimiter;

  Preamble(SourceFile file, FirstLines top, char delimiter) {
    this.file = file;
    this.top = top;
    this.delimiter = delimiter;
    lines = top.lines;
    body = top.body;
  }

  Start find(boolean startIsGiven) {
    int highest = top.firstWhere(0, position -> !top.isComment(position)).orElse(0);
    int full = top.firstWhere(highest, top::isFull).orElse(highest);
    if (startIsGiven) {
      return new Start(highest, full);
    }
    int likely = new StackedHeaders(file, top).startBelow(full);
    int first = likely;
    boolean parted = false;
    for (int position = likely - 1; position >= highest; position--) {
      parted |= top.isPartedFromAbove(position + 1);
      Line line = lines.get(position);
      if (!top.isComment(position)
          && (line.broken || !top.hasTheWidth(line))
          && !isTitle(line, likely, parted)) {
        first = position;
      }
    }
    OptionalInt above = tableAbove(highest, likely);
    if (above.isPresent()) {
      throw twoTables(lines.get(above.getAsInt()), lines.get(likely)).refusal();
    }
    return new Start(first, likely);
  }

  private Question twoTables(Line upper, Line lower) {
    return SeveralTables.secondTable(file, upper, lower)
        .answer(
            "to read only that of line " + lower.number, Remedy.of("skipRows", lower.number - 1))
        .answer("to read from line " + upper.number, Remedy.of("skipRows", upper.number - 1));
  }

  /** Whether a line of another width, above the table's likely start, can only be a title. */
  private boolean isTitle(Line line, int likely, boolean parted) {
    Judgement below = top.judgementAt(likely);
    List<String> values = line.values();
    if (line.broken || (values.size() > 1 && body.looksLikeARow(line))) {
      return below == Judgement.NAMES && (parted || body.typedColumns() > 0);
    } else if (values.size() > 1) {
      boolean unlikeAHeader =
          2 * values.size() <= top.width
              || values.stream().map(body::lookOf).anyMatch(Look::isTyped);
      return body.isProse(line)
          || (below == Judgement.NAMES
              && (parted || unlikeAHeader || top.headerAt(likely).isFirm()))
          || (parted && unlikeAHeader);
    } else if (parted || line.size > 1 || below == Judgement.NAMES) {
      return true;
    }
    return Line.wordsIn(line.cell(0)) > 1
        && !mayBeOneColumn()
        && (below != Judgement.DATA || body.isLoneRemark(line));
  }

  /** Whether the delimiter may be part of the values, as in Drama|War, 12,50 and "Smith, John". */
  private boolean mayBeOneColumn() {
    boolean numbers = body.column(0).isNumeric() && body.column(1).isNumeric();
    return (delimiter == '|' && body.typedColumns() == 0)
        || (delimiter == ',' && top.width == 2 && (numbers || body.isPadded()));
  }

  /** The position of a header that has rows of its own above {@code likely}: a second table. */
  private OptionalInt tableAbove(int highest, int likely) {
    return top.firstWhere(highest, header -> header < likely && headsATable(header, likely));
  }

  /** Titles often have pairs of a name and a number, so a table of those needs more rows. */
  private boolean headsATable(int position, int end) {
    Line header = lines.get(position);
    List<Line> rows =
        lines.subList(position + 1, Math.min(end, position + 1 + FEWEST_NAMED_ROWS)).stream()
            .takeWhile(
                row -> row.cells.size() == header.cells.size() && !row.hashed && endsInANumber(row))
            .toList();
    boolean unnamed = rows.size() > 1 && body.lookOf(rows.get(0).cell(0)).isTyped();
    return header.cells.size() > 1
        && !endsInANumber(header)
        && !header.cell(0).endsWith(":")
        && (unnamed || rows.size() == FEWEST_NAMED_ROWS);
  }

  private boolean endsInANumber(Line line) {
    return body.lookOf(line.cell(Math.max(0, line.cells.size() - 1))) == Look.NUMBER;
  }
}
