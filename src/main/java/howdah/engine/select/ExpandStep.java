package howdah.engine.select;

import howdah.engine.expression.Projection;
import howdah.engine.expression.RowFunction;
import howdah.engine.pass.Step;
import howdah.engine.pass.Task;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Longs;
import howdah.engine.vector.RowWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Passes each row on once for each value that some functions give for it, with those values and
 * their number from 1. The functions go in step, and one that has ended gives nulls.
 */
public final class ExpandStep implements Step {
  private static final long serialVersionUID = 1;

  private final List<RowFunction> functions;
  private final boolean keepsEveryRow;

  /** With {@code keepsEveryRow}, a row that has no values is passed on once, with nulls. */
  public ExpandStep(List<RowFunction> functions, boolean keepsEveryRow) {
    this.functions = new ArrayList<>(functions);
    this.keepsEveryRow = keepsEveryRow;
  }

  @Override
  public BatchSink before(BatchSink next, Task task) {
    return new Expanding(next, task);
  }

  private final class Expanding extends Running {
    private final BatchSink next;
    private final Task task;
    private final Projection arguments;
    private final RowWriter made = new RowWriter(functions.size() + 2, this::passOn);
    private final Value value = new Value();
    private Batch rows = Batch.of(0);

    Expanding(BatchSink next, Task task) {
      super(next);
      this.next = next;
      this.task = task;
      arguments =
          new Projection(
              functions.stream()
                  .flatMap(function -> function.arguments().stream())
                  .collect(Collectors.toList()),
              task.rowLimit());
    }

    @Override
    public void accept(Batch batch) throws IOException {
      arguments.applyBeside(
          batch,
          (given, computed) -> {
            rows = given;
            Batch[] ofEach = new Batch[functions.size()];
            for (int i = 0, first = 0; i < ofEach.length; first += ofEach[i++].width()) {
              ofEach[i] =
                  computed.columnsBetween(first, first + functions.get(i).arguments().size());
            }
            for (int row = 0; row < given.size && !hasEnough(); row++) {
              expand(ofEach, row);
            }
            made.flush();
          });
    }

    private void expand(Batch[] given, int row) throws IOException {
      RowFunction.@Nullable Values[] open = new RowFunction.Values[given.length];
      Arrays.setAll(open, i -> functions.get(i).valuesFor(given[i], row));
      long number = 0;
      while (!hasEnough() && setNextValues(open)) {
        made.set(open.length, Type.INTEGER, value.setNumber(++number));
        endRow(row);
        if (number % Batch.MOST_ROWS == 0) {
          task.suspect("One row was made into very many, by generate_series or a list.", number);
        }
      }
      if (number == 0 && keepsEveryRow) {
        endRow(row);
      }
    }

    /** Returns whether any function had another value. */
    private boolean setNextValues(RowFunction.@Nullable Values[] open) {
      boolean any = false;
      for (int i = 0; i < open.length; i++) {
        RowFunction.Values values = open[i];
        if (values != null && values.next(value)) {
          made.set(i, functions.get(i).type(), value);
          any = true;
        } else {
          open[i] = null;
        }
      }
      return any;
    }

    /** The last of the cells that are made says which row they belong to. */
    private void endRow(int row) throws IOException {
      made.set(functions.size() + 1, Type.INTEGER, value.setNumber(row));
      made.endRow();
    }

    private void passOn(Batch cells) throws IOException {
      long[] origins = ((Longs) cells.column(cells.width() - 1)).values;
      int[] positions = new int[cells.size];
      Arrays.setAll(positions, i -> (int) origins[i]);
      task.showLife();
      next.accept(
          rows.select(positions, cells.size).beside(cells.columnsBetween(0, cells.width() - 1)));
    }
  }
}
