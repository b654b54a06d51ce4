package howdah.engine.window;

import howdah.engine.expression.Expression;
import howdah.engine.expression.InvalidValueException;
import howdah.engine.expression.Projection;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.VectorBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Adds to a row's cells what the functions need to know of it: their arguments, the values that it
 * is ordered by, and how far its frames reach.
 */
final class Measures {
  private final int cells;
  private final List<Expression> values = new ArrayList<>();
  private final List<Expression> bounds = new ArrayList<>();
  private final Projection ofValues;
  private final List<Projection> ofBounds = new ArrayList<>();

  Measures(int cells, List<WindowFunction> functions, int rowLimit) {
    this.cells = cells;
    Set<Expression> computed = new LinkedHashSet<>();
    Set<Expression> reaches = new LinkedHashSet<>();
    for (WindowFunction function : functions) {
      computed.add(function.argument);
      for (Edge edge : Arrays.asList(function.start, function.end)) {
        if (edge.order != null) {
          computed.add(edge.order.expression());
          reaches.add(edge.bound);
        }
      }
    }
    computed.stream().filter(each -> !each.isColumn()).forEach(values::add);
    bounds.addAll(reaches);
    ofValues = new Projection(values, rowLimit);
    bounds.forEach(
        bound -> ofBounds.add(new Projection(Collections.singletonList(bound), rowLimit)));
  }

  int columnOf(Expression value) {
    return value.isColumn() ? value.index() : cells + values.indexOf(value);
  }

  /** A bound is null if it lies beyond the calendar, as a week after 9999-12-31 does. */
  int columnOfBound(Expression bound) {
    return cells + values.size() + bounds.indexOf(bound);
  }

  /** The batch has the cells, and then further columns, which stay last. */
  void apply(Batch batch, BatchSink sink) throws IOException {
    ofValues.applyBeside(
        batch,
        (given, computed) -> {
          Batch all = given.columnsBetween(0, cells).beside(computed);
          for (Projection bound : ofBounds) {
            VectorBuilder reached = new VectorBuilder(given.size);
            evaluate(bound, given, reached);
            all = all.beside(reached.build());
          }
          sink.accept(all.beside(given.columnsBetween(cells, given.width())));
        });
  }

  private static void evaluate(Projection bound, Batch rows, VectorBuilder into)
      throws IOException {
    int before = into.size();
    try {
      bound.apply(rows, some -> into.append(some.column(0)));
    } catch (InvalidValueException beyondTheCalendar) {
      if (rows.size == 1) {
        into.appendNulls(1);
        return;
      }
      for (int row = into.size() - before; row < rows.size; row++) {
        evaluate(bound, rows.slice(row, row + 1), into);
      }
    }
  }
}
