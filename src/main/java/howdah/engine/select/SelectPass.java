package howdah.engine.select;

import howdah.engine.expression.Evaluator;
import howdah.engine.expression.Expression;
import howdah.engine.pass.BestRows;
import howdah.engine.pass.Group;
import howdah.engine.pass.MapStep;
import howdah.engine.pass.Pass;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.SplitOrigin;
import howdah.engine.pass.Task;
import howdah.engine.row.Row;
import howdah.engine.row.RowFormat;
import howdah.engine.row.RowSink;
import howdah.engine.shuffle.KeyCounts;
import howdah.engine.shuffle.KeyFormat;
import howdah.engine.shuffle.KeyWriter;
import howdah.engine.shuffle.Shuffle;
import howdah.engine.shuffle.SortKey;
import howdah.engine.value.Bytes;
import howdah.engine.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Projects rows, and may order them and drop repeats. Under a limit, its mappers send only rows
 * that could be among the first, and a {@link LimitStep} must follow it.
 *
 * <p>A key is the fields that order a row followed by the row's cells, so the row needs no value.
 */
public final class SelectPass implements Pass {
  private static final long serialVersionUID = 1;

  private final List<Expression> columns;

  private final boolean distinct;
  private final List<SortKey> orderBy;
  private final long limit;

  public SelectPass(List<Expression> columns, boolean distinct, List<SortKey> orderBy, long limit) {

    this.columns = new ArrayList<>(columns);

    this.distinct = distinct;
    this.orderBy = new ArrayList<>(orderBy);
    this.limit = limit;
  }

  private boolean keepsInputOrder() {
    return !distinct && orderBy.isEmpty();
  }

  @Override
  public boolean mapOnly() {
    return keepsInputOrder() && limit == NO_LIMIT;
  }

  @Override
  public int groupFields() {
    return orderBy.size() + columns.size();
  }

  @Override
  public MapStep map(SplitOrigin source, Task task, Shuffle shuffle) {
    if (mapOnly()) {
      Evaluator[] cells = Evaluator.allOf(columns);
      Bytes out = new Bytes();
      return row -> shuffle.send(Evaluator.project(cells, row, out), Shuffle.NO_VALUE);
    } else if (keepsInputOrder()) {
      return firstRows(source.split(), shuffle);
    } else if (limit != NO_LIMIT && !distinct) {
      return new BestRows(
          Collections.emptyList(),
          new KeyWriter(orderBy),
          columns,
          Math.max(1, limit),
          task,
          shuffle);
    }
    return allRows(task, shuffle);
  }

  private MapStep firstRows(int split, Shuffle shuffle) {
    KeyWriter position = KeyWriter.thenPosition(orderBy, split);
    KeyWriter cells = KeyWriter.ascending(columns);
    Bytes key = new Bytes();
    return new MapStep() {
      private long sent;

      @Override
      public void accept(Row row) throws IOException {
        if (sent < limit) {
          sent++;
          shuffle.send(cells.append(row, position.append(row, key.clear())), Shuffle.NO_VALUE);
        }
      }

      @Override
      public boolean hasEnough() {
        return sent == limit;
      }
    };
  }

  private MapStep allRows(Task task, Shuffle shuffle) {
    KeyWriter order = new KeyWriter(orderBy);
    KeyWriter cells = KeyWriter.ascending(columns);
    Bytes key = new Bytes();
    KeyCounts seen =
        new KeyCounts(task.memory(), (once, count) -> shuffle.send(once, Shuffle.NO_VALUE));
    return new MapStep() {
      @Override
      public void accept(Row row) throws IOException {
        cells.append(row, order.append(row, key.clear()));
        if (distinct) {
          seen.add(key);
        } else {
          shuffle.send(key, Shuffle.NO_VALUE);
        }
      }

      @Override
      public void finish() throws IOException {
        seen.flush();
      }
    };
  }

  @Override
  public ReduceStep reduce(Task task, RowSink out) {
    int leadingFields = keepsInputOrder() ? KeyWriter.POSITION_FIELDS : orderBy.size();
    Group previous = new Group();
    Bytes row = new Bytes();
    Value scratch = new Value();
    return (key, keyLength, value, valueLength) -> {
      if (distinct) {
        if (previous.holds(key, keyLength)) {
          return;
        }
        previous.enter(key, keyLength);
      }
      KeyFormat.appendCells(
          key, KeyFormat.skip(key, 0, leadingFields), keyLength, row.clear(), scratch);
      out.write(RowFormat.endRow(row));
    };
  }
}
