package howdah.plan;

import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.pass.Pass;
import howdah.mapreduce.select.SelectPass;
import howdah.mapreduce.shuffle.SortKey;
import howdah.mapreduce.task.Assignment;
import howdah.plan.sql.Item;
import howdah.table.Column;
import howdah.text.Ids;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a job does: one pass and, if its rows need another order, a second that sorts them.
 *
 * @param columns the result's
 */
public record Plan(List<Column> columns, Pass pass, @Nullable Pass sort) {
  /** Makes the first pass, to write these cells for each row, and so many rows. */
  interface FirstPass {
    Pass writing(List<Expression> cells, long limit);
  }

  static Plan of(List<Item> items, Pass pass) {
    return new Plan(items.stream().map(Item::column).toList(), pass, null);
  }

  /**
   * With an order, the first pass writes the keys too, and a sort orders by them and drops them.
   */
  static Plan ordered(List<Item> items, List<SortKey> order, long limit, FirstPass first) {
    List<Expression> cells = new ArrayList<>(Item.expressions(items));
    if (order.isEmpty()) {
      return of(items, first.writing(cells, limit));
    }
    List<SortKey> keys = new ArrayList<>();
    for (SortKey key : order) {
      if (!cells.contains(key.expression())) {
        cells.add(key.expression());
      }
      keys.add(
          new SortKey(
              Expression.column(cells.indexOf(key.expression()), key.expression().type()),
              key.descending()));
    }
    List<Column> columns = items.stream().map(Item::column).toList();
    return new Plan(
        columns,
        first.writing(cells, Pass.NO_LIMIT),
        new SelectPass(Item.expressions(Item.allOf(columns)), null, false, keys, limit));
  }

  /** The same for plans that give the same result from the same inputs and job code. */
  public String fingerprint() {
    return Ids.hash(
        Column.names(columns),
        Assignment.serialize(pass),
        sort == null ? null : Assignment.serialize(sort));
  }
}
