package howdah.dataset.read;

import howdah.web.Words;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells a header from a first row of data. */
final class Header {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}]+");
  private static final Pattern YEAR = Pattern.compile("(1[89]|2[01])\\d\\d");

  private enum Fit {
    NAME,
    VALUE,
    EITHER
  }

  private final Cell cell;

  Header(ReadOptions options) {
    cell = new Cell(options);
  }

  /** The first row is data if it fits every mostly numeric column, and there is such a column. */
  boolean isHeader(List<Sample.Line> rows) {
    Sample.Line first = rows.get(0);
    if (holdsConsecutiveYears(first.cells())) {
      return true;
    }
    int width = rows.stream().mapToInt(row -> row.cells().size()).max().orElse(0);
    Set<Fit> fits =
        IntStream.range(0, width).mapToObj(column -> fit(rows, column)).collect(Collectors.toSet());
    return fits.contains(Fit.NAME) || !fits.contains(Fit.VALUE);
  }

  /** What the column's first cell looks like, beside the others. */
  private Fit fit(List<Sample.Line> rows, int column) {
    int values = 0;
    int numeric = 0;
    Set<String> words = new HashSet<>();
    Set<Cell.Kind> kinds = EnumSet.noneOf(Cell.Kind.class);
    for (Sample.Line row : rows.subList(1, rows.size())) {
      Cell.Kind kind = cell.read(row.cell(column));
      kinds.add(kind);
      values += kind.isValue() ? 1 : 0;
      if (kind.isNumeric()) {
        numeric++;
        words.add(wordOf(row.cell(column)));
      }
    }
    Cell.Kind first = cell.read(rows.get(0).cell(column));
    int own = first.isNumeric() ? 1 : 0;
    if (numeric + own == 0 || 2 * (numeric + own) < values + own) {
      // Times are not numeric, but a timestamp above timestamps is no name for them.
      return first == Cell.Kind.TIME && kinds.contains(first) ? Fit.VALUE : Fit.EITHER;
    }
    String word = wordOf(rows.get(0).cell(column));
    // The e of an exponent, or a month's name among dates, is no word of the cell's own.
    boolean noNewWord =
        word.isEmpty()
            || words.contains(word)
            || first == Cell.Kind.NUMBER
            || (first == Cell.Kind.DATE && (values == 0 || kinds.contains(first)));
    return first == Cell.Kind.EMPTY || first == Cell.Kind.MARKER || (first.isNumeric() && noNewWord)
        ? Fit.VALUE
        : Fit.NAME;
  }

  private static String wordOf(String text) {
    Matcher word = WORD.matcher(text);
    return word.find() ? Words.lower(word.group()) : "";
  }

  private static boolean holdsConsecutiveYears(List<String> cells) {
    return IntStream.range(1, cells.size())
        .anyMatch(
            i ->
                YEAR.matcher(cells.get(i - 1)).matches()
                    && YEAR.matcher(cells.get(i)).matches()
                    && Math.abs(Integer.parseInt(cells.get(i)) - Integer.parseInt(cells.get(i - 1)))
                        == 1);
  }
}
