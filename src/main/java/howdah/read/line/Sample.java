package howdah.read.line;

import howdah.error.HowdahException;
import howdah.format.csv.CsvParser;
import howdah.format.csv.CsvRecord;
import howdah.format.csv.Dialect;
import howdah.format.csv.Line;
import howdah.format.text.FileText;
import howdah.read.input.ReadLimits;
import howdah.read.input.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The first lines of a file under one dialect, without the blank ones and the given comments.
 *
 * @param horizon the number of the last line sampled if the file goes on, else the greatest long
 * @param refusal set if the sample ended at a refused record, which means nothing under the wrong
 *     delimiter
 */
record Sample(Dialect dialect, List<Line> lines, long horizon, @Nullable HowdahException refusal) {
  private static final int RECORDS = 2000;
  private static final int CELLS = 100_000;
  private static final int CHARACTERS = 1 << 20;

  /** Samples the lines after the first {@code skipped}, and no further than {@code lastLine}. */
  static Sample read(
      SourceFile file, Dialect dialect, int skipped, long lastLine, ReadLimits limits)
      throws IOException {
    List<Line> lines = new ArrayList<>();
    try (FileText text = file.open(limits, 0)) {
      CsvParser parser = CsvParser.of(text, dialect);
      CsvRecord record = new CsvRecord();
      for (int i = 0; i < skipped; i++) {
        if (!parser.readLine(record)) {
          throw text.tooFewLines(i, skipped);
        }
        record.cleanAndCheck(text);
      }
      long cells = 0;
      long characters = 0;
      boolean afterBlank = false;
      while (parser.read(record) && record.line() <= lastLine) {
        try {
          record.cleanAndCheck(text);
        } catch (HowdahException refusal) {
          return new Sample(dialect, lines, Long.MAX_VALUE, refusal);
        }
        if (record.isBlank() || record.outcome() == CsvRecord.Outcome.COMMENT) {
          afterBlank |= record.isBlank();
          continue;
        }
        Line line = new Line(record, afterBlank);
        if (line.isMarkedAsComment() && line.lastNumber > line.number && line.padded) {
          parser.rereadAsComment(record); // A quote in a comment must not swallow the next lines.
          record.cleanAndCheck(text);
          line = new Line(record, afterBlank);
        }
        lines.add(line);
        afterBlank = false;
        cells += line.cells.size();
        characters += line.length();
        if (lines.size() >= RECORDS || cells >= CELLS || characters >= CHARACTERS) {
          return new Sample(dialect, lines, line.number, null);
        }
      }
      return new Sample(dialect, lines, Long.MAX_VALUE, null);
    }
  }

  /** The lines that are neither broken nor likely to be comments, unless there are no others. */
  List<Line> plainLines() {
    List<Line> whole = lines.stream().filter(line -> !line.broken).toList();
    List<Line> plain = whole.stream().filter(line -> !line.isMarkedAsComment()).toList();
    return plain.isEmpty() ? whole : plain;
  }

  /**
   * The number of cells that the table's rows have. It is the one that accounts for the most cells,
   * so that many short notes do not outvote a few rows; of two as good, the larger.
   */
  int width() {
    Map<Integer, Long> counts =
        plainLines().stream()
            .collect(Collectors.groupingBy(each -> each.size, Collectors.counting()));
    return counts.entrySet().stream()
        .max(
            Comparator.<Map.Entry<Integer, Long>, Boolean>comparing(size -> size.getValue() > 1)
                .thenComparing(size -> size.getKey() * size.getValue())
                .thenComparing(Map.Entry::getKey))
        .map(Map.Entry::getKey)
        .orElse(1);
  }

  List<Line> linesOfWidth(int width) {
    return plainLines().stream().filter(line -> line.size == width).toList();
  }

  /** The most cells that one of the lines has, less the empty ones at its end. */
  static int mostFilled(List<Line> lines) {
    return lines.stream().mapToInt(line -> line.cells.size()).max().orElse(0);
  }

  /** The lines from a position on that could be rows. With {@code fill}, any width will do. */
  List<Line> rowsFrom(int position, boolean fill) {
    int width = width();
    int usedWidth = mostFilled(linesOfWidth(width));
    return lines.stream()
        .skip(position)
        .filter(line -> fill || line.hasWidthBetween(usedWidth, width))
        .filter(line -> !line.broken && !line.isMarkedAsComment())
        .toList();
  }
}
