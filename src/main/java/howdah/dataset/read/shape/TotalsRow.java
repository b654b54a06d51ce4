package howdah.dataset.read.shape;

import howdah.dataset.read.input.Question;
import howdah.mapreduce.cell.Labels;
import howdah.mapreduce.cell.RowConverter;
import howdah.mapreduce.csv.CsvRecord;
import howdah.web.Remedy;
import howdah.web.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/**
 * A last row that may hold totals. One with a label has been kept out of the table, and stays out
 * if its figures bear the label out. One with none is in the table, and stays in if they do not.
 */
public final class TotalsRow {
  private final Shape shape;
  private final CsvRecord record;
  private final boolean labelled;
  private final long linesToTheEnd;

  TotalsRow(Shape shape, CsvRecord record, long linesToTheEnd) {
    this.shape = shape;
    this.record = record;
    labelled = Labels.isTotal(Labels.of(record));
    this.linesToTheEnd = linesToTheEnd;
  }

  /** The converter has kept the sums of so many rows. */
  public Optional<Question> question(RowConverter converter, long rows) {
    // Numbers to the left of a label, such as a year, say what is totalled.
    int afterLabel = Labels.positionIn(record) + 1;
    Optional<String> mismatch = Optional.empty();
    boolean hasFigure = false;
    for (int i = afterLabel; i < shape.names().size() && mismatch.isEmpty(); i++) {
      BigDecimal figure = shape.body.column(i) == Look.WORD ? null : converter.numberIn(record, i);
      if (figure != null) {
        hasFigure |= figure.signum() != 0 || labelled;
        mismatch =
            mismatch(i, figure, converter.sumOf(i).subtract(labelled ? BigDecimal.ZERO : figure));
      }
    }
    boolean addsUp = hasFigure && mismatch.isEmpty();
    if (!labelled) {
      return (addsUp && rows > 2) ? Optional.of(unlabelled()) : Optional.empty();
    }
    return addsUp
        ? Optional.empty()
        : Optional.of(
            labelled(mismatch.orElse("no figure after that stands under a column of numbers")));
  }

  /** A total may have been rounded to fewer places than its sum has. */
  private Optional<String> mismatch(int column, BigDecimal figure, BigDecimal sum) {
    return sum.setScale(figure.scale(), RoundingMode.HALF_UP).compareTo(figure) == 0
        ? Optional.empty()
        : Optional.of(
            "it has %s in column %s, whose sum is %s"
                .formatted(
                    figure.toPlainString(),
                    Words.quote(shape.names().get(column)),
                    sum.stripTrailingZeros().toPlainString()));
  }

  private Question labelled(String mismatch) {
    return shape
        .file
        .question(
            record.line(),
            "the last row is labelled %s, but %s.",
            Words.quote(Labels.of(record)),
            mismatch)
        .answer("if it holds totals all the same", Remedy.of("totals", "skip"))
        .answer("if it is a row like the others", Remedy.of("totals", "keep"));
  }

  private Question unlabelled() {
    return shape
        .file
        .question(
            record.line(),
            "the last row is not labelled as a total, but its figures are the columns' sums.")
        .answer("if it holds totals", Remedy.of("skipFooter", linesToTheEnd))
        .answer("if it is a row like the others", Remedy.of("totals", "keep"));
  }
}
