package howdah.format.csv;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What the sampled rows of a table look like. Any other line is compared with them, to see whether
 * it is a row.
 */
public final class Body implements Serializable {
  private static final long serialVersionUID = 1;

  private static final int MOST_ROWS = 400;

  private final Look.Reader looks;

  /** For each column, the look of its values. It is {@code WORD} unless most are of one type. */
  private final Look[] columns;

  private final boolean padded;
  private final boolean hasHashes;
  private final int mostWordsInFirstCell;

  /** {@code allRows} are sampled lines that are known to be rows, so the header is not one. */
  public Body(List<Line> allRows, int width, Look.Reader looks) {
    List<Line> rows = allRows.subList(0, Math.min(allRows.size(), MOST_ROWS));
    this.looks = looks;
    columns = IntStream.range(0, width).mapToObj(i -> lookOf(rows, i)).toArray(Look[]::new);
    // One sentence among the rows, such as a note, does not make padding the file's habit.
    long paddedRows = rows.stream().filter(each -> each.padded).count();
    padded = paddedRows > 0 && (paddedRows == rows.size() || 4 * (paddedRows - 1) > rows.size());
    hasHashes = rows.stream().anyMatch(row -> row.hashed && misfits(row) == 0);
    mostWordsInFirstCell =
        rows.stream()
            .filter(row -> width == 1 || row.values().size() > 1)
            .filter(row -> !TotalLabels.startsAsTotal(row.cell(0)))
            .mapToInt(row -> Line.wordsIn(row.cell(0)))
            .max()
            .orElse(0);
  }

  /** Distinct values are counted, so that one placeholder cannot outvote the numbers. */
  private Look lookOf(List<Line> rows, int column) {
    Map<Look, Long> counts =
        rows.stream()
            .map(row -> row.cell(column))
            .distinct()
            .collect(Collectors.groupingBy(looks::apply, Collectors.counting()));
    long words = counts.getOrDefault(Look.WORD, 0L);
    return counts.entrySet().stream()
        .filter(each -> each.getKey().isTyped() && each.getValue() >= words)
        .max(
            Map.Entry.<Look, Long>comparingByValue()
                .thenComparing(Map.Entry.comparingByKey(Comparator.reverseOrder())))
        .map(Map.Entry::getKey)
        .orElse(words > 0 ? Look.WORD : Look.MISSING);
  }

  public Look column(int index) {
    return index < columns.length ? columns[index] : Look.MISSING;
  }

  public Look lookOf(String cell) {
    return looks.apply(cell);
  }

  public int typedColumns() {
    return (int) IntStream.range(0, columns.length).filter(i -> columns[i].isTyped()).count();
  }

  /** How many of the line's cells are values of their column's type. */
  public int fits(Line line) {
    return typedCells(line, true).size();
  }

  /** How many of the line's cells are in a typed column and hold something of another type. */
  public int misfits(Line line) {
    return misfitsIn(line).size();
  }

  public List<String> misfitsIn(Line line) {
    return typedCells(line, false);
  }

  private List<String> typedCells(Line line, boolean fitting) {
    List<String> cells = new ArrayList<>();
    for (int i = 0; i < line.cells.size(); i++) {
      Look look = column(i).isTyped() ? lookOf(line.cell(i)) : Look.MISSING;
      if (look != Look.MISSING && look.resembles(column(i)) == fitting) {
        cells.add(line.cell(i));
      }
    }
    return cells;
  }

  /** Whether some cell has its column's type, and no cell in a typed column has another. */
  public boolean looksLikeARow(Line line) {
    return fits(line) > 0 && misfits(line) == 0;
  }

  /**
   * Whether nothing suggests that a delimiter within a cell has pushed the line's later cells to
   * the right.
   */
  public boolean showsNoShift(Line line) {
    return misfits(line) == 0 && !isProse(line);
  }

  /** Whether a space commonly follows the rows' delimiters. */
  public boolean isPadded() {
    return padded;
  }

  /** Whether the line's delimiters are the punctuation of a sentence. */
  public boolean isProse(Line line) {
    return line.padded && !padded;
  }

  /** Whether no cell has its column's type, and the first has more words than a row's could. */
  boolean startsWithRemark(Line line) {
    List<String> values = line.values();
    int mostWords = misfits(line) > 0 ? 1 : Math.max(1, mostWordsInFirstCell);
    return !values.isEmpty() && fits(line) == 0 && Line.wordsIn(values.get(0)) > mostWords;
  }

  public boolean isLoneRemark(Line line) {
    return line.values().size() == 1 && startsWithRemark(line);
  }

  /** Whether the table's own first cells start with #, as hashtags and colours do. */
  public boolean hasHashes() {
    return hasHashes;
  }
}
