package howdah.read.line;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import howdah.error.Remedy;
import howdah.format.csv.Body;
import howdah.format.csv.Dialect;
import howdah.format.csv.Line;
import howdah.format.csv.Look;
import howdah.format.csv.RowRules;
import howdah.format.text.FileText;
import howdah.read.input.Question;
import howdah.read.input.ReadLimits;
import howdah.read.input.ReadOptions;
import howdah.read.input.SourceFile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Where a CSV file's table starts and what its rows look like, as its first lines show. */
public final class Shape {
  private static final int CHARACTERS_PEEKED = 16 << 10;

  private static final int ROWS_OF_A_LIKE_FILE = 30;
  private static final int MOST_TITLES_KEPT = 5;
  private static final int LONGEST_TITLE_KEPT = 200;

  public final SourceFile file;
  public final ReadOptions options;
  public final Dialect dialect;

  /** The lines that {@code skipRows} or Excel's {@code sep=} line account for. */
  final int skippedTopLines;

  /** The first line of the table, which is its header if it has one. */
  public final Line first;

  /** The last line before those that {@code skipFooter} drops, or else the greatest long. */
  public final long lastLine;

  private final Look.Reader looks;

  public final boolean hasHeader;
  public final Body body;
  public final Columns columns;

  /** The column whose labels mark subtotals that are to be skipped, or -1. */
  final int totalsColumn;

  /** Some lines above the table, which come again where files were joined end to end. */
  final List<Line> titles;

  /** The line where the rows of one width begin. It is below {@link #first} if there is doubt. */
  final long likelyStart;

  /** A delimiter under which the file would have one column. */
  final Optional<String> unusedDelimiter;

  /** A file that starts with the header of the one before it is not judged all over again. */
  public static Shape of(
      SourceFile file, ReadOptions options, ReadLimits limits, @Nullable Shape previous)
      throws IOException {
    String beginning;
    long lastLine;
    try (FileText text = file.open(limits, 0)) {
      beginning = text.peek(CHARACTERS_PEEKED);
      lastLine =
          requireNonNullElse(options.skipFooter(), 0) == 0
              ? Long.MAX_VALUE
              : countLines(options, text) - requireNonNull(options.skipFooter());
    }
    boolean isSheet = file.sheet() != null;
    Optional<Character> hint = Delimiters.hintIn(beginning);
    int skipped = Math.max(requireNonNullElse(options.skipRows(), 0), hint.isPresent() ? 1 : 0);
    IOFunction<Character, Sample> sampler =
        delimiter ->
            Sample.read(
                file,
                isSheet ? Dialect.SHEET : dialect(delimiter, options),
                skipped,
                lastLine,
                limits);
    if (previous != null
        && previous.hasHeader
        && previous.first.number == 1
        && previous.names().size() > 1) {
      Sample alike = Sample.read(file, previous.dialect, 0, lastLine, limits);
      if (skipped == 0
          && alike.refusal() == null
          && alike.lines().stream().limit(1).anyMatch(previous.first::isSameAs)) {
        return new Shape(file, limits, alike, lastLine, previous);
      }
    }
    Optional<Character> known =
        isSheet
            ? Optional.of(Dialect.SHEET.delimiter)
            : Optional.ofNullable(options.delimiter()).or(() -> hint);
    Sample sample =
        known.isPresent()
            ? sampler.apply(known.get())
            : Delimiters.likeliest(sampler, beginning, beginning.length() < CHARACTERS_PEEKED);
    if (sample.refusal() != null) {
      throw sample.refusal();
    }
    if (sample.lines().isEmpty()) {
      boolean cut = skipped > 0 || lastLine < Long.MAX_VALUE;
      throw file.question(
              cut
                  ? "is empty but for the lines that are skipped."
                  : "is empty: it has only blank rows and comments.")
          .answerIf(
              requireNonNullElse(options.skipRows(), 0) > 0,
              "to read from the first line",
              Remedy.of("skipRows", 0))
          .answerIf(lastLine < Long.MAX_VALUE, "to read to the last", Remedy.of("skipFooter", 0))
          .refusal();
    }
    Optional<Question> dialect =
        isSheet ? Optional.empty() : OtherDialects.question(file, sample, sampler, options);
    if (dialect.isPresent()) {
      throw dialect.get().refusal();
    }
    return new Shape(file, options, limits, sample, skipped, lastLine, previous);
  }

  /** Blank rows at the very end are not counted, since no spreadsheet shows them. */
  private static long countLines(ReadOptions options, FileText text) throws IOException {
    String blank = " \u00A0\0,;|\t" + requireNonNullElse(options.delimiter(), Delimiters.CONTROL_A);
    long last = 0;
    for (String line = text.readLine(); line != null; line = text.readLine()) {
      last = StringUtils.containsOnly(line, blank) ? last : text.line();
    }
    return last;
  }

  private static Dialect dialect(char delimiter, ReadOptions options) {
    String quote = requireNonNullElse(options.quote(), "\"");
    return new Dialect(
        delimiter,
        (quote.isEmpty() || quote.charAt(0) == delimiter) ? Dialect.NO_QUOTE : quote.charAt(0),
        options.escape() == ReadOptions.Escape.BACKSLASH,
        requireNonNullElse(options.comment(), ""),
        options.trim());
  }

  private Shape(
      SourceFile file,
      ReadOptions options,
      ReadLimits limits,
      Sample sample,
      int skippedTopLines,
      long lastLine,
      @Nullable Shape previous)
      throws IOException {
    this.file = file;
    this.options = options;
    this.skippedTopLines = skippedTopLines;
    this.lastLine = lastLine;
    dialect = sample.dialect();
    unusedDelimiter = Delimiters.unusedIn(sample);
    looks = previous == null ? new Look.Reader(options.nullValues()) : previous.looks;
    FirstLines firstLines = new FirstLines(sample, options, looks);
    Optional<Question> which =
        SeveralTables.question(
            file,
            firstLines,
            options,
            () -> {
              try (FileText text = file.open(limits, 0)) {
                return countLines(options, text);
              }
            });
    if (which.isPresent()) {
      throw which.get().refusal();
    }
    Preamble.Start start =
        new Preamble(file, firstLines, dialect.delimiter).find(options.skipRows() != null);
    Line top = sample.lines().get(start.first());
    likelyStart = sample.lines().get(start.likely()).number;
    titles =
        sample.lines().subList(0, start.first()).stream()
            .filter(line -> !line.hashed && line.cells.size() + line.length() <= LONGEST_TITLE_KEPT)
            .limit(MOST_TITLES_KEPT)
            .toList();
    hasHeader =
        !top.broken
            && (options.header() != null
                ? options.header()
                : isHeader(firstLines.headerAt(start.first())));
    // Many files are held at once, so a first row is not kept, and an equal header is shared.
    first =
        !hasHeader
            ? top.withoutCells()
            : previous != null && previous.first.isSameAs(top) ? previous.first : top;
    List<Line> rows = firstLines.rowsFrom(start.first() + (hasHeader ? 1 : 0));
    columns =
        shared(
            Columns.of(file, hasHeader ? top : null, rows, sample.width(), options, limits),
            previous == null ? null : previous.columns);
    body = new Body(rows, columns.names().size(), looks);
    totalsColumn = new Subtotals(rows, body).labelsIn(file, options);
  }

  /** For a file that starts with the same header as {@code other}. */
  private Shape(SourceFile file, ReadLimits limits, Sample sample, long lastLine, Shape other) {
    this.file = file;
    this.lastLine = lastLine;
    options = other.options;
    skippedTopLines = 0;
    dialect = other.dialect;
    unusedDelimiter = Optional.empty();
    looks = other.looks;
    likelyStart = 1;
    titles = List.of();
    hasHeader = true;
    first = other.first;
    List<Line> rows = sample.rowsFrom(1, options.fill());
    columns = shared(Columns.of(file, first, rows, sample.width(), options, limits), other.columns);
    body =
        new Body(
            rows.subList(0, Math.min(rows.size(), ROWS_OF_A_LIKE_FILE)),
            columns.names().size(),
            looks);
    totalsColumn = new Subtotals(rows, body).labelsIn(file, options);
  }

  /** Sharing what is equal saves memory where there are many files. */
  private static <T> T shared(T own, @Nullable T other) {
    return (other != null && other.equals(own)) ? other : own;
  }

  /** The rules by which any piece of the file tells rows from other records. */
  public RowRules rules() {
    RowRules rules = new RowRules(dialect, first, body);
    rules.hasHeader = hasHeader;
    rules.skippedTopLines = skippedTopLines;
    rules.titles.addAll(titles);
    rules.lastLineBeforeFooter = lastLine;
    rules.footerIsGiven = options.skipFooter() != null;
    rules.givenFooterLines = requireNonNullElse(options.skipFooter(), 0);
    rules.columns = names().size();
    rules.fewestCells = columns.fewestCells();
    rules.mostCells = columns.mostCells();
    rules.spareIsCommon = columns.spareIsCommon();
    rules.fillsShortRows = options.fill();
    rules.skipsBadRows = options.skipsBadRows();
    rules.keepsTotals = options.totals() == ReadOptions.Totals.KEEP;
    rules.skipsTotals = options.totals() == ReadOptions.Totals.SKIP;
    rules.totalsColumn = totalsColumn;
    rules.guessesComments = options.comment() == null;
    // Programs that write tabs or Ctrl-A seldom quote.
    rules.mayHaveStrayQuotes =
        options.quote() == null && (dialect.delimiter == '\t' || isHiveText());
    return rules;
  }

  /** Text above text of another style is a header, unless the user has given the names. */
  private boolean isHeader(Header header) {
    return switch (header.judge()) {
      case NAMES -> true;
      case DATA -> false;
      case NO_EVIDENCE -> {
        if (options.columns().isEmpty() && header.resemblesTheRows()) {
          throw header.question(file).refusal();
        }
        yield options.columns().isEmpty();
      }
      case UNDECIDED -> throw header.question(file).refusal();
    };
  }

  /** Whether Ctrl-A parts its cells, as in Hive's text, where {@code \N} is null in any column. */
  public boolean isHiveText() {
    return dialect.delimiter == Delimiters.CONTROL_A;
  }

  /** How many lines stand above the table. */
  public int skipRows() {
    return Math.toIntExact(first.number - 1);
  }

  /** A name for every column, no two alike. */
  public List<String> names() {
    return columns.names();
  }

  /** Whether the column's name was made from its position. */
  public boolean isUnnamed(int position) {
    return columns.unnamed().get(position);
  }
}
