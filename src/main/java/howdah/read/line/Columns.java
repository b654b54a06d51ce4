package howdah.read.line;

import howdah.error.HowdahException;
import howdah.error.Remedy;
import howdah.format.csv.Line;
import howdah.format.text.Names;
import howdah.read.input.ReadLimits;
import howdah.read.input.ReadOptions;
import howdah.read.input.SourceFile;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of one file, and how many cells a row of it may have. Spare delimiters at the end of
 * the header or of the rows make that a range.
 *
 * @param fewestCells the number of columns up to the last that has a name or a value
 * @param mostCells the width of the header, or of most rows if that is greater
 * @param spareIsCommon whether enough rows end in a spare delimiter to show that it means nothing
 */
public record Columns(
    List<String> names, BitSet unnamed, int fewestCells, int mostCells, boolean spareIsCommon) {
  static Columns of(
      SourceFile file,
      @Nullable Line header,
      List<Line> rows,
      int usualWidth,
      ReadOptions options,
      ReadLimits limits) {
    List<String> given = options.columns();
    int widest = rows.stream().mapToInt(each -> each.size).max().orElse(usualWidth);
    int own = header != null ? header.size : options.fill() ? widest : usualWidth;
    if (given.size() > Math.max(own, usualWidth) && !options.fill()) {
      throw file.question(
              "has %d columns, but column gives %d names. Check them, and the delimiter.",
              own, given.size())
          .answer("to give the other columns nulls", Remedy.of("fill", true))
          .refusal();
    }
    int width = Math.min(Math.max(own, given.size()), limits.columns());
    List<String> written =
        IntStream.range(0, width)
            .mapToObj(i -> i < given.size() ? given.get(i) : header == null ? "" : header.cell(i))
            .toList();
    checkLengths(file, written);
    BitSet unnamed = new BitSet();
    IntStream.range(0, width).filter(i -> written.get(i).isEmpty()).forEach(unnamed::set);
    List<Line> fitting = rows.stream().filter(row -> row.cells.size() <= width).toList();
    int used = fitting.stream().mapToInt(row -> row.cells.size()).max().orElse(0);
    long usual = fitting.stream().filter(row -> row.size == usualWidth).count();
    long spare = fitting.stream().filter(row -> row.size > own).count();
    return new Columns(
        nameAll(written),
        unnamed,
        Math.max(unnamed.previousClearBit(width - 1) + 1, used),
        Math.max(Math.max(own, width), 2 * usual > rows.size() ? usualWidth : 0),
        4 * spare >= rows.size());
  }

  /** The remedy that reads the rows below {@code line}, and calls their columns {@code names}. */
  static Remedy rowsBelow(long line, List<String> names) {
    return Remedy.of("skipRows", line).and("header", false).and("column", nameAll(names));
  }

  private static void checkLengths(SourceFile file, List<String> names) {
    if (names.stream().anyMatch(name -> name.length() > ReadLimits.LONGEST_NAME)) {
      throw HowdahException.overLimit(
              "file",
              "%s names a column with over the limit of %d characters. If its first row is data, set header=false."
                  .formatted(file.shortName(), ReadLimits.LONGEST_NAME))
          .with(List.of(Remedy.of("header", false)));
    }
    if (names.stream().mapToInt(String::length).sum() > ReadLimits.LONGEST_HEADER) {
      throw HowdahException.overLimit(
          "file",
          "%s has a header over the limit of %d characters."
              .formatted(file.shortName(), ReadLimits.LONGEST_HEADER));
    }
  }

  /** In a clash, a name that was written wins over one that is made from a position. */
  private static List<String> nameAll(List<String> written) {
    List<Integer> order =
        IntStream.range(0, written.size())
            .boxed()
            .sorted(Comparator.comparing(i -> written.get(i).isEmpty()))
            .toList();
    List<String> distinct =
        Names.distinct(
            order.stream()
                .map(i -> written.get(i).isEmpty() ? "c" + (i + 1) : written.get(i))
                .toList());
    String[] names = new String[order.size()];
    for (int i = 0; i < names.length; i++) {
      names[order.get(i)] = distinct.get(i);
    }
    return List.of(names);
  }
}
