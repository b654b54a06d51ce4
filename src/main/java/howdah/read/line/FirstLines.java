package howdah.read.line;

import howdah.format.csv.Body;
import howdah.format.csv.Ending;
import howdah.format.csv.Line;
import howdah.format.csv.Look;
import howdah.read.input.ReadOptions;
import howdah.read.line.Header.Judgement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Classifies a sample's lines as titles, comments, headers or rows, by comparing them with the rows
 * further down. A {@code position} is an index in {@link #lines}.
 */
final class FirstLines {
  /** How far below its first full line a table's real header is looked for. */
  static final int DEEPEST_HEADER = 40;

  final List<Line> lines;
  final Body body;
  final int width;

  /** The width, less the cells at the end that no row uses. */
  final int usedWidth;

  private final ReadOptions options;
  private final Sample sample;
  private final Look.Reader looks;
  private final Map<Integer, Header> headers = new HashMap<>();

  FirstLines(Sample sample, ReadOptions options, Look.Reader looks) {
    this.options = options;
    this.looks = looks;
    lines = sample.lines();
    width = sample.width();
    this.sample = sample;
    List<Line> alike = sample.linesOfWidth(width);
    usedWidth = Sample.mostFilled(alike);
    // Titles and notes can be as wide as the table, so the body uses only the lines between them.
    long notes =
        lines.stream()
            .skip(lines.size() / 2 + 1L)
            .filter(Ending::headsNotes)
            .mapToLong(each -> each.number)
            .findFirst()
            .orElse(Long.MAX_VALUE);
    List<Line> filled =
        alike.stream().filter(line -> !isLone(line) && line.number < notes).toList();
    int upper = Math.min(DEEPEST_HEADER, Math.max(1, filled.size() / 2));
    body = new Body(filled.stream().skip(upper).toList(), width, looks);
  }

  /** Judges a line against the rows below it. */
  Header headerAt(int position) {
    return headers.computeIfAbsent(
        position,
        any ->
            headerOf(
                lines.get(position),
                rowsFrom(position + 1).stream().filter(row -> !isLone(row)).toList()));
  }

  Header headerOf(Line first, List<Line> rows) {
    return new Header(
        first, rows, new Body(rows, Math.max(width, first.size), looks), options.columns());
  }

  List<Line> rowsFrom(int position) {
    return sample.rowsFrom(position, options.fill());
  }

  OptionalInt firstWhere(int from, IntPredicate test) {
    return IntStream.range(from, lines.size()).filter(test).findFirst();
  }

  boolean hasTheWidth(Line line) {
    return line.hasWidthBetween(usedWidth, width);
  }

  /** Whether the line has only its first cell, in a table that has more. */
  boolean isLone(Line line) {
    return line.cells.size() == 1 && usedWidth > 1;
  }

  /** Whether a blank line stands above the line. That means nothing in a double-spaced file. */
  boolean isPartedFromAbove(int position) {
    return position < lines.size()
        && lines.get(position).afterBlank
        && !(position + 1 < lines.size()
            && lines.stream().skip(position).limit(4).allMatch(each -> each.afterBlank));
  }

  /** Whether the line is as wide as the table, and is neither a comment nor a title. */
  boolean isFull(int position) {
    Line line = lines.get(position);
    return !line.broken && hasTheWidth(line) && !isComment(position) && !isWideTitle(position);
  }

  /** A title can have the table's width by its commas, or by the empty cells of a spreadsheet. */
  private boolean isWideTitle(int position) {
    Line line = lines.get(position);
    if (position + 1 == lines.size() || line.values().isEmpty() || body.looksLikeARow(line)) {
      return false;
    }
    boolean parted = isPartedFromAbove(position + 1);
    if (body.isProse(line)) {
      Line next = lines.get(position + 1);
      // A line with a name for each column is the header, unless another line could be.
      boolean namesAll =
          line.values().size() == usedWidth
              && hasTheWidth(next)
              && !hasNames(position + 1)
              && !body.isProse(next)
              && !isLone(next);
      return (parted && !(namesAll && hasNames(position)))
          || !hasTheWidth(next)
          || body.isProse(next)
          || hasNames(position + 1);
    } else if (line.values().size() > 1) {
      return parted && line.cells.size() < usedWidth && body.misfits(line) > 0;
    } else if (usedWidth == 1) {
      return parted && body.isLoneRemark(line);
    }
    OptionalInt next = firstWhere(position, below -> lines.get(below).values().size() > 1);
    Judgement below = next.isPresent() ? judgementAt(next.getAsInt()) : Judgement.DATA;
    return parted
        || (body.isLoneRemark(line)
            && (Line.wordsIn(line.values().get(0)) > 2 || body.misfits(line) > 0))
        || below == Judgement.NAMES
        || (below != Judgement.DATA && !CommonNames.isSureName(line.values().get(0)));
  }

  /** Judges the line as the table's first, by the {@code header} option or else the evidence. */
  Judgement judgementAt(int position) {
    Judgement found = headerAt(position).judge();
    if (Boolean.FALSE.equals(options.header())) {
      return Judgement.DATA;
    }
    return (options.header() != null && found == Judgement.UNDECIDED) ? Judgement.NAMES : found;
  }

  /** Whether there is evidence that the line is a header, even if there is some against. */
  boolean hasNames(int position) {
    Judgement judgement = judgementAt(position);
    return judgement == Judgement.NAMES || judgement == Judgement.UNDECIDED;
  }

  boolean isComment(int position) {
    Line line = lines.get(position);
    if (!line.hashed || options.comment() != null) {
      return false;
    } else if (line.broken || !hasTheWidth(line) || body.isProse(line)) {
      return line.isMarkedAsComment() || !body.hasHashes();
    } else if (position + 1 == lines.size()
        || (!line.isMarkedAsComment() && body.misfits(line) == 0)) {
      return false;
    }
    // The last line of a block of comments is often the header, with its # still in front.
    Line next = lines.get(position + 1);
    return (width == 1 && line.isMarkedAsComment())
        || (next.hashed && !body.hasHashes())
        || !hasTheWidth(next)
        || isLone(next)
        || headerAt(position + 1).judge() == Judgement.NAMES;
  }
}
