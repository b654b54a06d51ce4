package howdah.engine.expression;

import howdah.engine.value.RowTooLongException;
import howdah.engine.vector.Batch;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/**
 * Bounds the text that expressions build for one batch. How much that will be shows only as they
 * run. So work that passes the bound is dropped, and done again on fewer rows at a time.
 */
final class TextBudget {
  /** Takes what was computed from the rows that start at {@code from}. */
  interface Taker<T> {
    void take(int from, T result) throws IOException;
  }

  private static final class OverspentException extends RuntimeException {
    private static final long serialVersionUID = 1;

    OverspentException() {
      super(null, null, false, false);
    }
  }

  private final int rowLimit;
  private final int mostRows;
  private int rowsAtOnce;
  private boolean isOneRow;
  private long spent;

  /** Each node of the expressions may hold a vector, so many of them leave room for fewer rows. */
  TextBudget(List<Expression> expressions, int rowLimit) {
    this.rowLimit = rowLimit;
    mostRows =
        Batch.mostRowsOf(
            expressions.stream().filter(each -> !each.isColumn()).mapToLong(Expression::size).sum()
                / 4);
    rowsAtOnce = mostRows;
  }

  /** {@code work} may be run on a row more than once, so it must have no other effect. */
  <T> void run(Batch batch, Function<Batch, T> work, Taker<T> taker) throws IOException {
    for (int from = 0; from < batch.size; ) {
      Batch some = batch.slice(from, Math.min(batch.size, from + rowsAtOnce));
      isOneRow = some.size == 1;
      spent = 0;
      T result;
      try {
        result = work.apply(some);
      } catch (OverspentException e) {
        rowsAtOnce = Math.max(1, some.size / 4);
        continue;
      }
      if (spent < Batch.MOST_BYTES / 4) {
        rowsAtOnce = Math.min(mostRows, 2 * rowsAtOnce);
      }
      taker.take(from, result);
      from += some.size;
    }
  }

  void spend(long bytes) {
    spent += bytes;
    if (isOneRow) {
      RowTooLongException.checkOnTheWay(spent, rowLimit);
    } else if (spent > 2 * Batch.MOST_BYTES) {
      throw new OverspentException();
    }
  }

  /** Throws as {@link #spend} would, but spends nothing. */
  void checkRoomFor(long bytes) {
    spend(bytes);
    refund(bytes);
  }

  long spent() {
    return spent;
  }

  /** Gives back what was spent on text that is no longer needed. */
  void refund(long bytes) {
    spent -= bytes;
  }
}
