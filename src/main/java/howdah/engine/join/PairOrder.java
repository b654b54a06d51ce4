package howdah.engine.join;

import howdah.engine.expression.Expression;
import howdah.engine.pass.MapStep;
import howdah.engine.pass.Pass;
import howdah.engine.pass.Step;
import howdah.engine.pass.Task;
import howdah.engine.row.Row;
import howdah.engine.row.RowFormat;
import howdah.engine.row.RowSink;
import howdah.engine.shuffle.KeyFormat;
import howdah.engine.shuffle.KeyWriter;
import howdah.engine.shuffle.SortKey;
import howdah.engine.shuffle.Sorter;
import howdah.engine.value.Bytes;
import howdah.engine.value.Value;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The order in which a join writes its rows, and how many. Its expressions see a joined row. */
public final class PairOrder implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<Step> filters;
  private final List<SortKey> orderBy;
  private final List<Expression> columns;
  private final boolean withinKey;
  private final long limit;

  /**
   * The columns are what is written, and they break ties.
   *
   * @param withinKey whether the join's key comes first in the order. If not, each reducer writes
   *     its own first rows, and a later stage must merge them.
   */
  public PairOrder(
      List<Step> filters,
      List<SortKey> orderBy,
      List<Expression> columns,
      boolean withinKey,
      long limit) {
    this.filters = new ArrayList<>(filters);
    this.orderBy = new ArrayList<>(orderBy);
    this.columns = new ArrayList<>(columns);
    this.withinKey = withinKey;
    this.limit = limit;
  }

  private List<SortKey> sortKeys() {
    List<SortKey> keys = new ArrayList<>(orderBy);
    columns.forEach(column -> keys.add(SortKey.ascending(column)));
    return keys;
  }

  /**
   * Under a limit, the plain columns that the order starts with. Reading one cannot fail, so it is
   * safe to look at them before the filter has passed a row.
   */
  List<SortKey> leadingColumns() {
    List<SortKey> leading = new ArrayList<>();
    for (SortKey key : sortKeys()) {
      if (limit == Pass.NO_LIMIT || !key.expression().isColumn()) {
        break;
      }
      leading.add(key);
    }
    return leading;
  }

  Pairs sorting(Task task, RowSink out) {
    return new Sorting(task, out);
  }

  /** Holds the pairs, on disk when there are many, until they can be written in order. */
  private final class Sorting implements Pairs {
    private final KeyWriter leading = new KeyWriter(leadingColumns());
    private final Row row = new Row();
    private final Bytes scratch = new Bytes();
    private final Value cell = new Value();
    private final Sorter sorter;
    private final MapStep input;
    private final RowSink out;

    /** How many more rows the limit leaves room for. */
    private long wanted = limit;

    Sorting(Task task, RowSink out) {
      this.out = out;
      sorter = new Sorter(task);
      sorter.keepLeast(Math.max(1, wanted));
      KeyWriter key = new KeyWriter(sortKeys());
      input = Step.chain(filters, pair -> sorter.add(key.append(pair, scratch.clear())), task);
    }

    @Override
    public boolean mayKeep(Bytes pair) {
      return limit == Pass.NO_LIMIT
          || (wanted > 0 && sorter.mayKeep(leading.append(row.parse(pair), scratch.clear())));
    }

    @Override
    public void write(Bytes pair) throws IOException {
      if (wanted > 0) {
        input.accept(row.parse(pair));
      }
    }

    @Override
    public void endKey() throws IOException {
      if (withinKey) {
        finish();
      }
    }

    @Override
    public void finish() throws IOException {
      sorter.drain(
          key -> {
            int cells = KeyFormat.skip(key, 0, orderBy.size());
            KeyFormat.appendCells(key, cells, key.length, scratch.clear(), cell);
            out.write(RowFormat.endRow(scratch));
            wanted--;
          });
      sorter.keepLeast(Math.max(1, wanted));
    }
  }
}
