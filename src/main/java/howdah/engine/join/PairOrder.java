package howdah.engine.join;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Projection;
import howdah.engine.pass.Step;
import howdah.engine.pass.Task;
import howdah.engine.sort.BestRows;
import howdah.engine.sort.Ordering;
import howdah.engine.sort.PrefixSort;
import howdah.engine.sort.SortKey;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Positions;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The order and the limit that a join's rows will meet next, by which it need not form most pairs.
 * It meets a row's partners in that order, and leaves the rest once a pair comes too late. A later
 * stage must still sort what it writes. The expressions see a joined row.
 */
public final class PairOrder implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<Step> filters;
  private final Ordering ordering;
  private final long limit;

  /** The columns are what is written, and they break ties. */
  public PairOrder(
      List<Step> filters, List<SortKey> orderBy, List<Expression> columns, long limit) {
    this.filters = new ArrayList<>(filters);
    ordering = new Ordering(Collections.emptyList(), orderBy, false, columns);
    this.limit = limit;
  }

  /**
   * The order's first columns, as far as each is a plain column or the same for all of a row's
   * pairs. None can fail, so it is safe to look at them before the filters have passed a pair.
   */
  private List<Expression> leadingColumns(JoinRule rule) {
    List<Expression> leading = new ArrayList<>();
    for (Expression column : ordering.columns()) {
      BitSet read = new BitSet();
      column.forEachColumn(read::set);
      if (!column.isColumn() && (column.canFail() || read.length() > rule.first.cells.length)) {
        break;
      }
      leading.add(column);
    }
    return leading;
  }

  Batch sortPartners(Batch partners, JoinRule rule) {
    List<Expression> leading = leadingColumns(rule);
    int[] theirs =
        Positions.where(
            leading.size(),
            i -> leading.get(i).isColumn() && leading.get(i).index() >= rule.first.cells.length);
    boolean[] all = ordering.descending();
    boolean[] descending = new boolean[theirs.length];
    int[] columns = new int[theirs.length];
    for (int i = 0; i < theirs.length; i++) {
      descending[i] = all[theirs[i]];
      columns[i] = rule.second.cells[leading.get(theirs[i]).index() - rule.first.cells.length];
    }
    int[] order = PrefixSort.order(partners.columns(columns), descending);
    return partners.select(order, order.length).whole();
  }

  FirstPairs firstPairs(JoinRule rule, Task task, BatchSink out) {
    return new FirstPairs(rule, task, out);
  }

  /** Holds the best pairs so far. */
  final class FirstPairs {
    /** Takes the join's rows. Finishing it writes the best, and does not finish what they go to. */
    final BatchSink input;

    private final BestRows best;
    private final Projection leading;

    private FirstPairs(JoinRule rule, Task task, BatchSink out) {
      best =
          ordering.bestRows(
              limit, task, task.memory() / 2, batch -> out.accept(ordering.cellsOf(batch)));
      input = Step.chain(filters, ordering.before(best, 0, task), task);
      leading = new Projection(leadingColumns(rule), task.rowLimit());
    }

    /** Those of the pairs that could be among the first, as then could later ones of their rows. */
    int[] contenders(Batch pairs) throws IOException {
      IntStream.Builder found = IntStream.builder();
      int[] done = {0};
      leading.apply(
          pairs,
          some -> {
            IntStream.of(best.contenders(some)).forEach(pair -> found.add(done[0] + pair));
            done[0] += some.size;
          });
      return found.build().toArray();
    }
  }
}
