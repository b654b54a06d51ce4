package howdah.plan;

import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.pass.Pass;
import howdah.mapreduce.pass.Stage;
import howdah.mapreduce.select.SelectPass;
import howdah.mapreduce.shuffle.SortKey;
import howdah.mapreduce.task.Assignment;
import howdah.plan.sql.Item;
import howdah.table.Column;
import howdah.text.Ids;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a job does: stages over its inputs, the last of which writes the result.
 *
 * @param columns the result's
 */
public record Plan(List<Column> columns, List<Stage> stages) {
  /** Makes the first pass, to write these cells for each row, and so many rows. */
  interface FirstPass {
    Pass writing(List<Expression> cells, long limit);
  }

  /** A plan of one pass over all of the request's inputs. */
  static Plan of(Request request, List<Item> items, Pass pass) {
    List<Integer> inputs = IntStream.range(0, request.inputs().size()).boxed().toList();
    return new Plan(
        items.stream().map(Item::column).toList(), List.of(new Stage("compute", pass, inputs)));
  }

  /**
   * With an order, the first pass writes the keys too, and a sort orders by them and drops them.
   */
  static Plan ordered(Request request, List<Item> items, List<SortKey> order, FirstPass first) {
    List<Expression> cells = new ArrayList<>(Item.expressions(items));
    if (order.isEmpty()) {
      return of(request, items, first.writing(cells, request.limit()));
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
    Plan unsorted = of(request, items, first.writing(cells, Pass.NO_LIMIT));
    List<Expression> shown = Item.expressions(Item.allOf(unsorted.columns));
    Pass sort = new SelectPass(shown, null, false, keys, request.limit());
    return new Plan(
        unsorted.columns,
        List.of(unsorted.stages.get(0), new Stage("sort", sort, List.of(request.inputs().size()))));
  }

  /** The same for plans that give the same result from the same inputs and job code. */
  public String fingerprint() {
    return Ids.hash(Column.names(columns), Assignment.serialize(new ArrayList<>(stages)));
  }
}
