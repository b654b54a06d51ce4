package howdah.dataset.read.shape;

import howdah.dataset.read.input.Question;
import howdah.dataset.read.input.ReadOptions;
import howdah.dataset.read.input.SourceFile;
import howdah.dataset.read.shape.Header.Judgement;
import howdah.web.Remedy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Finds where a table starts, below any titles and comments. A line is passed over only if it could
 * be neither a row nor the header. Where one could be, the table starts there, and if that line
 * then does not fit, {@link BadRows} asks about it. Lines are named by their position in the
 * sample.
 */
final class Preamble {
  /** How far below its first full line a table's real header is looked for. */
  private static final int DEEPEST_HEADER = 40;

  private static final int FEWEST_NAMED_ROWS = 4;

  /**
   * @param first the line at which the table is read from
   * @param likely where the lines of one width begin, which differs if the start is in doubt
   */
  record Start(int first, int likely) {}

  private final SourceFile file;
  private final ReadOptions options;
  private final List<Line> lines;
  private final char delimiter;
  private final int width;

  /** The width, less the cells at the end that no row uses. */
  private final int usedWidth;

  private final Function<String, Look> looks;
  private final Body body;
  private final Map<Integer, Header> headers = new HashMap<>();

  Preamble(SourceFile file, Sample sample, ReadOptions options, Function<String, Look> looks) {
    this.file = file;
    this.options = options;
    this.looks = looks;
    lines = sample.lines();
    delimiter = sample.dialect().delimiter;
    width = sample.width();
    List<Line> alike = sample.plainLines().stream().filter(line -> line.size() == width).toList();
    usedWidth = alike.stream().mapToInt(line -> line.cells().size()).max().orElse(0);
    // Titles can have the table's own width, so only the lower lines speak for its rows.
    List<Line> filled = alike.stream().filter(line -> !isLone(line)).toList();
    int upper = Math.min(DEEPEST_HEADER, Math.max(1, filled.size() / 2));
    body = new Body(filled.stream().skip(upper).toList(), width, looks);
  }

  Start find() {
    int top = firstWhere(0, position -> !isComment(position)).orElse(0);
    int full = firstWhere(top, this::isFull).orElse(top);
    if (options.skipRows() != null) {
      return new Start(top, full);
    }
    int likely = belowFullTitles(full);
    int first = likely;
    boolean parted = false;
    for (int position = likely - 1; position >= top; position--) {
      parted |= isPartedFromAbove(position + 1);
      Line line = lines.get(position);
      if (!isComment(position)
          && (line.broken() || !hasTheWidth(line))
          && !isTitle(line, likely, parted)) {
        first = position;
      }
    }
    return new Start(Math.min(first, tableAbove(top, likely).orElse(first)), likely);
  }

  /** A header and some rows above the table are a table of their own, and no title. */
  private OptionalInt tableAbove(int top, int likely) {
    return firstWhere(top, header -> header < likely && headsATable(header, likely));
  }

  /** Pairs of a name and a number are common in titles, so it takes more of those. */
  private boolean headsATable(int position, int end) {
    Line header = lines.get(position);
    List<Line> rows =
        lines.subList(position + 1, Math.min(end, position + 1 + FEWEST_NAMED_ROWS)).stream()
            .takeWhile(
                row ->
                    row.cells().size() == header.cells().size()
                        && !row.hashed()
                        && endsInANumber(row))
            .toList();
    boolean unnamed = rows.size() > 1 && body.lookOf(rows.get(0).cell(0)).isTyped();
    return header.cells().size() > 1
        && !endsInANumber(header)
        && (unnamed || rows.size() == FEWEST_NAMED_ROWS);
  }

  private boolean endsInANumber(Line line) {
    return body.lookOf(line.cell(Math.max(0, line.cells().size() - 1))) == Look.NUMBER;
  }

  /** Judges a line against the rows below it. */
  Header headerAt(int position) {
    return headers.computeIfAbsent(
        position,
        any -> {
          List<Line> rows = rowsFrom(position + 1).stream().filter(row -> !isLone(row)).toList();
          return new Header(
              lines.get(position), rows, new Body(rows, width, looks), options.columns());
        });
  }

  List<Line> rowsFrom(int position) {
    return lines.stream()
        .skip(position)
        .filter(line -> hasTheWidth(line) || options.fill())
        .filter(line -> !line.broken() && !line.isMarkedAsComment())
        .toList();
  }

  private OptionalInt firstWhere(int from, IntPredicate test) {
    return IntStream.range(from, lines.size()).filter(test).findFirst();
  }

  private boolean hasTheWidth(Line line) {
    return line.size() >= usedWidth && line.cells().size() <= width;
  }

  /** Whether the line has only its first cell, in a table that has more. */
  private boolean isLone(Line line) {
    return line.cells().size() == 1 && usedWidth > 1;
  }

  /** A blank line parts two lines, unless the file has one after every line. */
  private boolean isPartedFromAbove(int position) {
    return position < lines.size()
        && lines.get(position).afterBlank()
        && !(position + 1 < lines.size()
            && lines.stream().skip(position).limit(4).allMatch(Line::afterBlank));
  }

  /** Whether the line is as wide as the table, and is neither a comment nor a title. */
  private boolean isFull(int position) {
    Line line = lines.get(position);
    return !line.broken() && hasTheWidth(line) && !isComment(position) && !isWideTitle(position);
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
      return parted || !hasTheWidth(next) || body.isProse(next) || hasNames(position + 1);
    } else if (line.values().size() > 1) {
      return parted && line.cells().size() < usedWidth && body.misfits(line) > 0;
    } else if (usedWidth == 1) {
      return parted && body.isLoneRemark(line);
    }
    OptionalInt next = firstWhere(position, below -> lines.get(below).values().size() > 1);
    Judgement below = next.isPresent() ? judgementAt(next.getAsInt()) : Judgement.DATA;
    return parted
        || (body.isLoneRemark(line)
            && (Line.wordsIn(line.values().get(0)) > 2 || body.misfits(line) > 0))
        || below == Judgement.NAMES
        || (below != Judgement.DATA && !Vote.isCommonName(line.values().get(0)));
  }

  /** What the line is, if it is the table's first, by the user's word or else by the evidence. */
  private Judgement judgementAt(int position) {
    Judgement found = headerAt(position).judge();
    if (Boolean.FALSE.equals(options.header())) {
      return Judgement.DATA;
    }
    return (options.header() != null && found == Judgement.SPLIT) ? Judgement.NAMES : found;
  }

  private boolean isComment(int position) {
    Line line = lines.get(position);
    if (!line.hashed() || options.comment() != null) {
      return false;
    } else if (line.broken() || !hasTheWidth(line) || body.isProse(line)) {
      return line.isMarkedAsComment() || !body.hasHashes();
    } else if (position + 1 == lines.size()
        || (!line.isMarkedAsComment() && body.misfits(line) == 0)) {
      return false;
    }
    // The last line of a block of comments is often the header, with its # still in front.
    Line next = lines.get(position + 1);
    return (width == 1 && line.isMarkedAsComment())
        || (next.hashed() && !body.hasHashes())
        || !hasTheWidth(next)
        || isLone(next)
        || headerAt(position + 1).judge() == Judgement.NAMES;
  }

  /**
   * Titles can fill the table's width, and a header can have several lines. Either shows by a line
   * that is no row, and stands below the first full one.
   */
  private int belowFullTitles(int full) {
    int lowest = full;
    boolean lowestIsTheHeader = false;
    boolean rowsAbove = false;
    boolean allSlight = true;
    int deepest = Math.min(lines.size() - 1, full + DEEPEST_HEADER);
    for (int position = full + 1; position < deepest; position++) {
      if (isFull(position - 1)) {
        rowsAbove |= body.looksLikeARow(lines.get(position - 1));
        allSlight &= isSlight(lines.get(position - 1));
      }
      boolean parted = isPartedFromAbove(position);
      if ((rowsAbove && !parted) || lines.get(position).cells().equals(lines.get(full).cells())) {
        continue;
      }
      // Names that are not firm, and have nothing else for them, are a row with a stray word.
      boolean names = mayBeNames(position);
      boolean firm = names && headerAt(position).isFirm();
      if ((names && (firm || parted || allSlight))
          || (!rowsAbove && mayDescribeColumns(position) && hasNames(full))) {
        lowest = position;
        lowestIsTheHeader = names && !rowsAbove && (allSlight || (parted && firm));
      }
    }
    if (lowest != full && !lowestIsTheHeader) {
      List<Line> above =
          IntStream.range(full, lowest).filter(this::isFull).mapToObj(lines::get).toList();
      throw severalHeaders(lines.get(full), above, lines.get(lowest), mayBeNames(lowest)).refusal();
    }
    return lowest;
  }

  /** Whether the line says too little to be the header. */
  private boolean isSlight(Line line) {
    return body.isProse(line) || (width > 2 && 2 * line.values().size() <= width);
  }

  /** Whether the line has names or years wherever the rows have typed values. */
  private boolean mayBeNames(int position) {
    Line line = lines.get(position);
    List<String> values = line.values();
    boolean parted = isPartedFromAbove(position);
    boolean named;
    if (body.typedColumns() > 0) {
      List<String> names = body.misfitsIn(line);
      // One word in every typed cell is a placeholder, whereas names differ.
      named =
          2 * (names.size() + values.stream().filter(Vote::isYear).count()) > body.typedColumns()
              && (names.size() < 2 || names.stream().distinct().count() > 1);
    } else {
      named =
          2 * values.stream().filter(Vote::isCommonName).count() >= Math.max(2, values.size())
              && (parted || (position < 3 && !hasNames(position - 1)));
    }
    return named
        && hasRowsBelow(position)
        && isFull(position)
        && (parted ? hasNames(position) : judgementAt(position) == Judgement.NAMES);
  }

  /** Whether the line has nothing that a row has, as a line of units or of subheadings has not. */
  private boolean mayDescribeColumns(int position) {
    Line line = lines.get(position);
    if (usedWidth < 2
        || !hasTheWidth(line)
        || line.hashed()
        || line.isRule()
        || body.fits(line) > 0) {
      return false;
    }
    boolean signsAlone =
        body.typedColumns() > 0
            && !line.values().isEmpty()
            && line.values().stream()
                .allMatch(cell -> cell.chars().noneMatch(Character::isLetterOrDigit));
    boolean wordsAlone = body.misfits(line) > 0 && (line.cell(0).isEmpty() || isLone(line));
    return (signsAlone || wordsAlone) && hasRowsBelow(position);
  }

  private boolean hasRowsBelow(int position) {
    return lines.stream()
        .skip(position + 1L)
        .limit(4)
        .anyMatch(below -> body.typedColumns() == 0 || body.fits(below) > 0);
  }

  /** Whether there is evidence that the line is a header, even if there is some against. */
  private boolean hasNames(int position) {
    Judgement judgement = judgementAt(position);
    return judgement == Judgement.NAMES || judgement == Judgement.SPLIT;
  }

  private Question severalHeaders(
      Line first, List<Line> above, Line lowest, boolean lowestMayBeNames) {
    long top = first.number();
    Question question =
        file.question(
                lowest.number(),
                "%s does not look like a row, but the table seems to start on line %d.",
                lowest.quote(),
                top)
            .answerIf(
                lowestMayBeNames,
                "if it is the header",
                Remedy.of("skipRows", lowest.number() - 1));
    for (Line header : above.stream().filter(line -> !body.looksLikeARow(line)).limit(2).toList()) {
      question =
          question.answer(
              "if the header is line " + header.number() + " and the rows start below this one",
              Columns.rowsBelow(lowest.lastNumber(), header));
    }
    return question.answer("if it is a row", Remedy.of("skipRows", top - 1));
  }

  /**
   * Whether a line of another width, above the table's likely start, can be nothing but a title.
   */
  private boolean isTitle(Line line, int likely, boolean parted) {
    Judgement below = judgementAt(likely);
    List<String> values = line.values();
    if (line.broken() || (values.size() > 1 && body.looksLikeARow(line))) {
      return below == Judgement.NAMES && (parted || body.typedColumns() > 0);
    } else if (values.size() > 1) {
      boolean unlikeAHeader =
          2 * values.size() <= width || values.stream().map(body::lookOf).anyMatch(Look::isTyped);
      return body.isProse(line)
          || (below == Judgement.NAMES && (parted || unlikeAHeader || headerAt(likely).isFirm()))
          || (parted && unlikeAHeader);
    } else if (parted || line.size() > 1 || below == Judgement.NAMES) {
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
        || (delimiter == ',' && width == 2 && (numbers || body.isPadded()));
  }
}
