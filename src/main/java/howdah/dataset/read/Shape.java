package howdah.dataset.read;

import static java.util.Objects.requireNonNullElse;

import howdah.web.HowdahException;
import howdah.web.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a CSV file's table starts and what its rows look like.
 *
 * @param names one for each column, empty where it has none
 * @param fewestCells with {@code mostCells}, how many cells a row may have; they differ where the
 *     header or the rows end in a spare delimiter
 * @param doubtfulStart whether the first row is shorter than most, and so may be a title
 */
record Shape(
    char delimiter,
    int skipRows,
    boolean header,
    List<String> names,
    int fewestCells,
    int mostCells,
    boolean doubtfulStart) {
  /** In the order that settles a tie. */
  private static final List<Character> DELIMITERS = List.of('\t', ';', ',', '|');

  private static final int LONGEST_HEADER = 200_000;

  private static final Pattern EXCEL_HINT =
      Pattern.compile("(?i)\"?sep=([^\\r\\n\"])\"?(\\R.*|\\1+(\\R.*)?)?", Pattern.DOTALL);

  static Shape of(SourceFile file, ReadOptions options, ReadLimits limits) throws IOException {
    Integer given = options.skipRows();
    Character hint = excelHint(file, limits);
    int skipped = Math.max(requireNonNullElse(given, 0), hint == null ? 0 : 1);
    Character delimiter = options.delimiter() != null ? options.delimiter() : hint;
    Sample sample =
        delimiter != null
            ? Sample.read(file, skipped, delimiter, options.trim(), limits)
            : likeliest(file, skipped, options, limits);
    if (sample.refusal() != null) {
      throw sample.refusal();
    }
    List<Sample.Line> lines = sample.lines();
    if (lines.stream().allMatch(Sample.Line::isBlank)) {
      throw file.unreadable(
          "is empty"
              + (skipped > 0 ? " after line " + skipped + "." : ": it has only blank rows."));
    }
    Header test = new Header(options);
    int usual = Sample.commonest(lines, line -> line.cells().size());
    int start = given == null ? titleLength(lines, usual, options, test) : 0;
    List<Sample.Line> rows = lines.stream().skip(start).filter(line -> !line.isBlank()).toList();
    Sample.Line first = rows.get(0);
    boolean header =
        options.header() != null
            ? options.header()
            : options.columns().isEmpty() && test.isHeader(rows);
    int usualSize = Sample.commonest(rows, Sample.Line::size);
    List<String> names =
        names(
            file,
            header ? first.cells() : List.of(),
            header ? first.size() : usualSize,
            options,
            limits);
    int named =
        header
            ? Math.max(first.cells().size(), options.columns().size())
            : options.columns().size();
    // Cells may be missing or spare at the end only where most rows show that they mean nothing.
    int fewest =
        Math.max(Math.max(named, Math.min(usual, names.size())), Math.min(usualSize, names.size()));
    int most = Math.max(header ? first.size() : 0, usual <= names.size() ? usualSize : 0);
    return new Shape(
        sample.delimiter(),
        Math.toIntExact(first.number() - 1),
        header,
        names,
        fewest,
        Math.max(most, fewest),
        first.cells().size() < Math.max(usual, 2));
  }

  private static @Nullable Character excelHint(SourceFile file, ReadLimits limits)
      throws IOException {
    try (FileText text = FileText.open(file, limits, 0)) {
      Matcher hint = EXCEL_HINT.matcher(text.peek(16));
      return hint.matches() ? hint.group(1).charAt(0) : null;
    }
  }

  private static Sample likeliest(
      SourceFile file, int skipped, ReadOptions options, ReadLimits limits) throws IOException {
    List<Sample> samples = new ArrayList<>();
    for (char delimiter : DELIMITERS) {
      samples.add(Sample.read(file, skipped, delimiter, options.trim(), limits));
    }
    long horizon = samples.stream().mapToLong(Sample::horizon).min().orElseThrow();
    Sample best = samples.get(DELIMITERS.indexOf(','));
    long most = 0;
    for (Sample sample : samples) {
      if (sample.agreement(horizon) > most) {
        most = sample.agreement(horizon);
        best = sample;
      }
    }
    return best;
  }

  /** How many of the records stand above the table. */
  private static int titleLength(
      List<Sample.Line> lines, int usual, ReadOptions options, Header test) {
    int firstFull = 0;
    int afterBlank = 0;
    while (lines.get(firstFull).cells().size() < usual) {
      afterBlank = lines.get(firstFull++).isBlank() ? firstFull : afterBlank;
    }
    boolean headerExpected =
        options.header() != null ? options.header() : options.columns().isEmpty();
    List<Sample.Line> table =
        lines.stream().skip(firstFull).filter(line -> !line.isBlank()).toList();
    // Where they are not outnumbered, short rows of several cells are as likely the table itself.
    List<Sample.Line> title = lines.subList(afterBlank, firstFull);
    boolean outnumbered =
        table.stream().filter(line -> line.cells().size() >= usual).count() > title.size();
    boolean plausible =
        outnumbered
            || (table.size() > 1 && title.stream().allMatch(line -> line.cells().size() == 1));
    return plausible && headerExpected && test.isHeader(table) ? firstFull : afterBlank;
  }

  private static List<String> names(
      SourceFile file, List<String> header, int width, ReadOptions options, ReadLimits limits) {
    List<String> given = options.columns();
    if (given.size() > width) {
      throw file.unreadable(
          "has "
              + width
              + " columns, but column gives "
              + given.size()
              + " names. Check them, and the delimiter.");
    }
    List<String> names = new ArrayList<>();
    for (int i = 0; i < Math.min(width, limits.columns()); i++) {
      String name = i < given.size() ? given.get(i) : i < header.size() ? header.get(i) : "";
      if (name.length() > Sample.LONGEST_NAME) {
        throw HowdahException.overLimit(
            "file",
            Words.shorten(file.name())
                + " names a column with over the limit of "
                + Sample.LONGEST_NAME
                + " characters. If its first row is data, set header=false.");
      }
      names.add(name.strip());
    }
    if (names.stream().mapToInt(String::length).sum() > LONGEST_HEADER) {
      throw HowdahException.overLimit(
          "file",
          Words.shorten(file.name())
              + " has a header over the limit of "
              + LONGEST_HEADER
              + " characters.");
    }
    return names;
  }
}
