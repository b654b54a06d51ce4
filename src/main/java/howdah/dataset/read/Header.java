package howdah.dataset.read;

import howdah.web.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a header from a first row of data. */
final class Header {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}]+");
  private static final Pattern YEAR = Pattern.compile("(1[89]|2[01])\\d\\d");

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
    boolean anyNumeric = false;
    int width = rows.stream().mapToInt(row -> row.cells().size()).max().orElse(0);
    for (int column = 0; column < width; column++) {
      int values = 0;
      int numeric = 0;
      Set<String> words = new HashSet<>();
      for (Sample.Line row : rows.subList(1, rows.size())) {
        values += cell.read(row.cell(column)).isValue() ? 1 : 0;
        if (isNumeric()) {
          numeric++;
          words.add(wordOf(row.cell(column)));
        }
      }
      boolean missing = !cell.read(first.cell(column)).isValue();
      boolean firstIsNumeric = isNumeric();
      int own = firstIsNumeric ? 1 : 0;
      if (numeric + own > 0 && 2 * (numeric + own) >= values + own) {
        String word = wordOf(first.cell(column));
        if (!missing && !(firstIsNumeric && (word.isEmpty() || words.contains(word)))) {
          return true;
        }
        anyNumeric = true;
      }
    }
    return !anyNumeric;
  }

  /** Times count here: a timestamp above a column of timestamps is no name for it. */
  private boolean isNumeric() {
    return cell.kind().isNumeric() || cell.kind() == Cell.Kind.TIME;
  }

  /** The word in the cell just read, unless it is part of a number, a date or a time. */
  private String wordOf(String text) {
    Matcher word = WORD.matcher(text);
    return cell.kind() == Cell.Kind.NUMERIC && word.find() ? Words.lower(word.group()) : "";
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
