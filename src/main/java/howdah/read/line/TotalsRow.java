package howdah.read.line;

import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.format.csv.CsvRecord;
import howdah.format.csv.Look;
import howdah.format.csv.RowConverter;
import howdah.format.csv.TotalLabels;
import howdah.read.input.Question;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A row that may hold totals, and is compared with the columns' sums. A last row labelled as a
 * total has been kept out of the table, and stays out if its figures match. Any other row is in the
 * table, and is asked about if its figures are the sums of the rest.
 */
public final class TotalsRow {
  /** A row with a label like any other, such as England, could be a small table's sum by chance. */
  private static final int FEWEST_ROWS_UNHINTED = 5;

  private static final int FEWEST_DIGITS_UNHINTED = 4;

  private final Shape shape;
  private final CsvRecord record;

  /** For a row that is in the table: the options that leave it out. */
  private final @Nullable Remedy withoutIt;

  /** Whether rows such as an average follow it, which cannot be checked. */
  private final boolean hasStatistics;

  private TotalsRow(
      Shape shape, CsvRecord record, @Nullable Remedy withoutIt, boolean hasStatistics) {
    this.shape = shape;
    this.record = record;
    this.withoutIt = withoutIt;
    this.hasStatistics = hasStatistics;
  }

  public static TotalsRow atTheTop(Shape shape, CsvRecord record) {
    return new TotalsRow(
        shape, record, Columns.rowsBelow(record.lastLine(), shape.first.cells), false);
  }

  public static TotalsRow atTheEnd(
      Shape shape, CsvRecord record, boolean hasStatistics, long linesToTheEnd) {
    Remedy footer =
        TotalLabels.isTotal(TotalLabels.of(record)) ? null : Remedy.of("skipFooter", linesToTheEnd);
    return new TotalsRow(shape, record, footer, hasStatistics);
  }

  /** {@code converter} has the sums of the table's rows, of which there are {@code rows}. */
  public Optional<Question> question(RowConverter converter, long rows) {
    boolean isOut = withoutIt == null;
    // Numbers to the left of a label, such as a year, say what is totalled.
    int afterLabel = TotalLabels.positionIn(record) + 1;
    Optional<String> mismatch = Optional.empty();
    boolean hasFigure = false;
    int digits = 0;
    for (int i = afterLabel; i < shape.names().size() && mismatch.isEmpty(); i++) {
      BigDecimal figure = shape.body.column(i) == Look.WORD ? null : converter.numberIn(record, i);
      if (figure != null) {
        hasFigure |= figure.signum() != 0 || isOut;
        digits += figure.signum() == 0 ? 0 : figure.precision();
        mismatch =
            mismatch(i, figure, converter.sumOf(i).subtract(isOut ? BigDecimal.ZERO : figure));
      }
    }
    boolean addsUp = hasFigure && mismatch.isEmpty();
    if (withoutIt != null) {
      boolean noAccident =
          hintsAtTotals()
              ? rows > 2
              : rows >= FEWEST_ROWS_UNHINTED && digits >= FEWEST_DIGITS_UNHINTED;
      return (addsUp && noAccident) ? Optional.of(amongRows(withoutIt)) : Optional.empty();
    }
    if (addsUp && hasStatistics) {
      return Optional.of(labelled("the rows below it could be statistics or data"));
    }
    return addsUp
        ? Optional.empty()
        : Optional.of(
            labelled(mismatch.orElse("no figure after that stands under a column of numbers")));
  }

  private boolean hintsAtTotals() {
    String label = TotalLabels.of(record);
    return label.isEmpty()
        ? record.cell(0).isEmpty()
        : TotalLabels.meansAll(label)
            || TotalLabels.startsAsTotal(label)
            || TotalLabels.isTotal(label);
  }

  /** A total may have been rounded to fewer places than its sum has. */
  private Optional<String> mismatch(int column, BigDecimal figure, BigDecimal sum) {
    return sum.setScale(figure.scale(), RoundingMode.HALF_UP).compareTo(figure) == 0
        ? Optional.empty()
        : Optional.of(
            "it has %s in column %s, whose sum is %s"
                .formatted(
                    figure.toPlainString(),
                    Messages.quote(shape.names().get(column)),
                    sum.stripTrailingZeros().toPlainString()));
  }

  private Question labelled(String mismatch) {
    String label = TotalLabels.of(record);
    boolean hasADate =
        IntStream.range(0, record.filled())
            .anyMatch(
                i ->
                    shape.body.lookOf(record.cell(i)).isTyped()
                        && !shape.body.lookOf(record.cell(i)).isNumeric());
    return shape
        .file
        .question(
            record.line(), "this row is labelled %s, but %s.", Messages.quote(label), mismatch)
        .answer(
            "if it holds totals all the same",
            Remedy.of("totals", "skip"),
            TotalLabels.mayBeAName(label) && hasADate ? "drops the row" : null)
        .answer("if it is a row like the others", Remedy.of("totals", "keep"));
  }

  private Question amongRows(Remedy leavingItOut) {
    return shape
        .file
        .question(record.line(), "this row's figures are the sums of the other rows'.")
        .answer("if it holds totals", leavingItOut)
        .answer("if it is a row like the others", Remedy.of("totals", "keep"));
  }
}
