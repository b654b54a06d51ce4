package howdah.read.line;

import howdah.engine.value.Bytes;
import howdah.engine.value.Value;
import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.format.cell.Cell;
import howdah.format.cell.NullValues;
import howdah.format.csv.Body;
import howdah.format.csv.Line;
import howdah.format.csv.TotalLabels;
import howdah.read.input.ReadOptions;
import howdah.read.input.SourceFile;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds subtotals among a table's first rows. A label cannot tell, since Total is also a firm, so
 * one of the row's figures must be the sum of the group above it or below it.
 */
final class Subtotals {
  private static final int NONE = -1;

  /** Labels stand at a table's left. */
  private static final int LABEL_COLUMNS = 4;

  private final List<Line> rows;
  private final Body body;
  private final Cell cell = new Cell();
  private final NullValues nullValues = new NullValues(List.of());

  Subtotals(List<Line> rows, Body body) {
    this.rows = rows;
    this.body = body;
  }

  /** The column that labels subtotals, or -1. Asks about them unless {@code totals} is given. */
  int labelsIn(SourceFile file, ReadOptions options) {
    for (int column = 0;
        column < LABEL_COLUMNS
            && body.typedColumns() > 0
            && options.totals() != ReadOptions.Totals.KEEP;
        column++) {
      Optional<Line> subtotal = firstLabelledIn(column);
      if (subtotal.isPresent() && options.totals() == null) {
        throw file.question(
                subtotal.get().number,
                "%s adds up the rows beside it, which would count twice.",
                Messages.quote(subtotal.get().text()))
            .answer("if rows that are labelled so hold subtotals", Remedy.of("totals", "skip"))
            .answer("if they are rows like the others", Remedy.of("totals", "keep"))
            .refusal();
      } else if (subtotal.isPresent()) {
        return column;
      }
    }
    return NONE;
  }

  /** One total of all the rows, at the top or at the bottom, is left to {@link TotalsRow}. */
  private Optional<Line> firstLabelledIn(int column) {
    int[] labelled =
        IntStream.range(0, rows.size())
            .filter(row -> isLabel(rows.get(row).cell(column)))
            .toArray();
    for (int i = 0; i < labelled.length; i++) {
      Line total = rows.get(labelled[i]);
      boolean isLast = i + 1 == labelled.length;
      List<Line> above = rows.subList(i == 0 ? 0 : labelled[i - 1] + 1, labelled[i]);
      List<Line> below = rows.subList(labelled[i] + 1, isLast ? rows.size() : labelled[i + 1]);
      boolean rowsFollow =
          !isLast
              || below.stream()
                  .anyMatch(
                      row ->
                          body.looksLikeARow(row)
                              && !TotalLabels.isStatistic(row.cell(column))
                              && !TotalLabels.isSummary(row.cell(column)));
      if ((rowsFollow && addsUp(total, above, column))
          || (labelled.length > 1 && addsUp(total, below, column))) {
        return Optional.of(total);
      }
    }
    return Optional.empty();
  }

  private static boolean isLabel(String text) {
    return text.chars().anyMatch(Character::isLetter) && TotalLabels.isTotal(text);
  }

  private boolean addsUp(Line total, List<Line> group, int label) {
    return group.size() > 1
        && IntStream.range(label + 1, total.cells.size())
            .anyMatch(
                column -> addsUp(total, group, column, '.') || addsUp(total, group, column, ','));
  }

  private boolean addsUp(Line total, List<Line> group, int column, char decimalMark) {
    BigDecimal figure = numberIn(total.cell(column), decimalMark);
    return figure.signum() != 0
        && group.stream()
                .map(row -> numberIn(row.cell(column), decimalMark))
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .setScale(figure.scale(), RoundingMode.HALF_UP)
                .compareTo(figure)
            == 0;
  }

  /** The number in {@code text}, or zero if it has none. */
  private BigDecimal numberIn(String text, char decimalMark) {
    if (!cell.read(text, nullValues).hasNumber()) {
      return BigDecimal.ZERO;
    }
    Bytes spelled = new Bytes();
    cell.number.spell(decimalMark, spelled);
    return new BigDecimal(new Value().setText(spelled).text());
  }
}
