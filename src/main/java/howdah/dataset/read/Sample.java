package howdah.dataset.read;

import howdah.web.ErrorCode;
import howdah.web.HowdahException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The first records of a file under one delimiter, from which its shape is worked out. If they
 * ended in a refusal, that is kept: under the wrong delimiter it means nothing.
 *
 * @param cutShort whether there is more of what looks like a table, past the cap or a bad quote
 */
record Sample(
    char delimiter, List<Line> lines, boolean cutShort, @Nullable HowdahException refusal) {
  static final int LONGEST_NAME = 4000;
  private static final int RECORDS = 2000;
  private static final int CELLS = 100_000;
  private static final int CHARACTERS = 1 << 20;

  /** A record. Its cells leave out the empty ones at the end, and are cut short if very long. */
  record Line(long number, int size, List<String> cells) {
    boolean isBlank() {
      return cells.isEmpty();
    }

    String cell(int index) {
      return index < cells.size() ? cells.get(index) : "";
    }
  }

  static Sample read(SourceFile file, int skipped, char delimiter, boolean trim, ReadLimits limits)
      throws IOException {
    List<Line> lines = new ArrayList<>();
    Records records = null;
    try (FileText text = FileText.open(file, limits, 0)) {
      text.skipLines(skipped);
      records = new Records(file, text, skipped, delimiter, trim, limits);
      long cells = 0;
      long characters = 0;
      while (lines.size() < RECORDS
          && cells < CELLS
          && characters < CHARACTERS
          && records.advance()) {
        List<String> kept = new ArrayList<>();
        for (int i = 0; i < records.filled() && !records.isBlank(); i++) {
          int length = Math.min(records.end(i) - records.start(i), LONGEST_NAME + 1);
          kept.add(new String(records.chars(), records.start(i), length));
          characters += length;
        }
        cells += kept.size();
        // One blank record stands for a run of them.
        if (!kept.isEmpty() || lines.isEmpty() || !lines.get(lines.size() - 1).isBlank()) {
          lines.add(new Line(records.line(), records.size(), kept));
        }
      }
      return new Sample(
          delimiter,
          lines,
          lines.size() >= RECORDS || cells >= CELLS || characters >= CHARACTERS,
          null);
    } catch (HowdahException e) {
      return new Sample(delimiter, lines, records != null && records.size() > 0, e);
    }
  }

  /** The last line up to which other delimiters can fairly be compared with this one. */
  long horizon() {
    boolean table = !lines.isEmpty() && lines.get(lines.size() - 1).size() > 1;
    return cutShort && table ? lines.get(lines.size() - 1).number() : Long.MAX_VALUE;
  }

  /** How many records up to a line have the commonest number of cells, of two or more. */
  long agreement(long horizon) {
    long overLimit =
        refusal != null && refusal.failure().code() == ErrorCode.LIMIT_EXCEEDED ? 1 : 0;
    return tally(lines.stream().filter(line -> line.number() <= horizon).toList(), Line::size)
        .tailMap(2)
        .values()
        .stream()
        .max(Long::compare)
        .orElse(overLimit);
  }

  /** The commonest count among the records that are not blank; of two as common, the larger. */
  static int commonest(List<Line> lines, ToIntFunction<Line> count) {
    return tally(lines, count).descendingMap().entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  private static NavigableMap<Integer, Long> tally(List<Line> lines, ToIntFunction<Line> count) {
    return lines.stream()
        .filter(line -> !line.isBlank())
        .collect(Collectors.groupingBy(count::applyAsInt, TreeMap::new, Collectors.counting()));
  }
}
