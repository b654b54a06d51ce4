package howdah.read.line;

import howdah.error.Remedy;
import howdah.format.csv.Body;
import howdah.format.csv.Dialect;
import howdah.format.csv.Line;
import howdah.format.csv.Look;
import howdah.read.input.Question;
import howdah.read.input.ReadOptions;
import howdah.read.input.SourceFile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOFunction;

/**
 * Asks about the delimiters and quotes that are never assumed, because ordinary text has them too.
 * Read without them, a file's numbers would pass for text.
 */
final class OtherDialects {
  private OtherDialects() {}

  static Optional<Question> question(
      SourceFile file, Sample sample, IOFunction<Character, Sample> sampler, ReadOptions options)
      throws IOException {
    Line first = sample.lines().get(0);
    if (options.delimiter() == null && first.cell(0).matches("(?s)\\[?\\{\\s*\".*")) {
      return Optional.of(
          file.question(
                  first.number,
                  "this is JSON, not CSV. A job's json_extract can take its lines apart.")
              .answer("to read those", Remedy.of("format", "text"))
              .answer("if it is CSV", Remedy.of("delimiter", sample.dialect().delimiter)));
    }
    boolean oneColumn = options.delimiter() == null && sample.width() == 1;
    for (char other : oneColumn ? List.of('~', ' ', Dialect.SPACES) : List.<Character>of()) {
      boolean occurs = first.cell(0).indexOf(other == Dialect.SPACES ? ' ' : other) > 0;
      if (occurs && partsColumns(sampler.apply(other), first)) {
        return Optional.of(
            file.question(
                    first.number,
                    "the lines have no usual delimiter, but %s could part them.",
                    other == '~' ? "'~'" : "spaces")
                .answer(
                    "to part them there",
                    Remedy.of("delimiter", other == Dialect.SPACES ? ReadOptions.SPACES : other))
                .answer("if the file has one column", Remedy.of("delimiter", ",")));
      }
    }
    if (options.delimiter() == null
        && sample.dialect().delimiter == ','
        && hasCents(sample.lines())) {
      return Optional.of(
          file.question(first.number, "the commas could part two columns, or be decimal commas.")
              .answer("for one column", Remedy.of("delimiter", ";"))
              .answer("for two", Remedy.of("delimiter", ",")));
    }
    boolean singleQuotes =
        options.quote() == null
            && sample.lines().size() > 1
            && sample.lines().stream()
                .allMatch(line -> line.cells.stream().anyMatch(OtherDialects::isInSingleQuotes));
    return singleQuotes
        ? Optional.of(
            file.question(first.number, "every line has a cell in single quotes.")
                .answer("if they enclose cells", Remedy.of("quote", "'"))
                .answer("if they are part of the values", Remedy.of("quote", "\"")))
        : Optional.empty();
  }

  /** Spaces separate an address's words too, so they count only amid numbers or quoted cells. */
  private static boolean partsColumns(Sample sample, Line unparted) {
    int width = sample.width();
    List<Line> lines = sample.linesOfWidth(width);
    // Under a single space, a run of them shows as cells that are always empty.
    boolean hasRuns =
        sample.dialect().delimiter == ' '
            && !lines.isEmpty()
            && lines.stream().allMatch(line -> line.cells.contains(""));
    if (width < 2
        || lines.size() < 2
        || 10 * lines.size() < 9 * sample.plainLines().size()
        || hasRuns) {
      return false;
    }
    Look.Reader looks = new Look.Reader(List.of());
    Body body = new Body(lines.subList(1, lines.size()), width, looks);
    long numbers = IntStream.range(0, width).filter(i -> body.column(i) == Look.NUMBER).count();
    return sample.dialect().delimiter != ' '
        || unparted.broken
        || (numbers > 1 && !looks.apply(unparted.cell(0)).isTyped());
  }

  /** Whether every line is a number and then two digits, and some of those start with a zero. */
  private static boolean hasCents(List<Line> lines) {
    return lines.stream().allMatch(line -> String.join(",", line.cells).matches("-?[\\d.]+,\\d\\d"))
        && lines.stream().anyMatch(line -> line.cell(1).startsWith("0"));
  }

  private static boolean isInSingleQuotes(String cell) {
    return cell.length() > 1 && cell.startsWith("'") && cell.endsWith("'");
  }
}
