package howdah.engine.aggregate;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Projection;
import howdah.engine.pass.Distribution;
import howdah.engine.pass.Pass;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.Shuffle;
import howdah.engine.pass.SplitOrigin;
import howdah.engine.pass.Task;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Nulls;
import howdah.engine.vector.Positions;
import howdah.engine.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Groups rows by hash, and computes measures. In stream 0, mappers send partial totals. If
 * aggregate i needs the values themselves, they send those in stream i + 1, each with its group and
 * a count, or as {@link SequenceRows} has them.
 */
public final class AggregatePass implements Pass {
  private static final long serialVersionUID = 1;

  final List<Expression> groupBy;
  final List<Aggregate> aggregates;
  final boolean inOrder;

  /** Its rows are the keys followed by the aggregates. They come by key if {@code inOrder}. */
  public AggregatePass(List<Expression> groupBy, List<Aggregate> aggregates, boolean inOrder) {
    this.groupBy = new ArrayList<>(groupBy);
    this.aggregates = new ArrayList<>(aggregates);
    this.inOrder = inOrder;
  }

  @Override
  public Distribution distribution() {
    return Distribution.ascending(groupBy.size(), inOrder);
  }

  @Override
  public BatchSink map(SplitOrigin source, Task task, Shuffle shuffle) {
    int keys = groupBy.size();
    long memory = task.memory() / (1 + aggregates.stream().filter(Aggregate::needsValues).count());
    List<Totals.Kind> kinds =
        aggregates.stream().map(Aggregate::totalled).collect(Collectors.toList());
    BatchSink totals =
        new Groups(keys, kinds, task.rowLimit()).sendingTo(shuffle.stream(0), memory);
    Map<Integer, BatchSink> values = new TreeMap<>();
    List<Expression> columns = new ArrayList<>(groupBy);
    List<BatchSink> sequences = new ArrayList<>();
    for (int i = 0; i < aggregates.size(); i++) {
      Sequence sequence = aggregates.get(i).sequence();
      columns.add(sequence == null ? aggregates.get(i).argument() : Expression.NULL);
      if (sequence != null) {
        sequences.add(
            new SequenceRows(sequence, aggregates.get(i).argument(), keys, task, memory)
                .sender(groupBy, source.split(), shuffle.stream(i + 1)));
      } else if (aggregates.get(i).needsValues()) {
        List<Totals.Kind> counted =
            Collections.nCopies(aggregates.get(i).percentile() == null ? 0 : 1, Totals.Kind.COUNT);
        values.put(
            keys + i,
            new Groups(keys + 1, counted, task.rowLimit())
                .sendingTo(shuffle.stream(i + 1), memory));
      }
    }
    Projection projection = new Projection(columns, task.rowLimit());
    return new BatchSink() {
      @Override
      public void accept(Batch batch) throws IOException {
        projection.apply(batch, this::add);
        for (BatchSink each : sequences) {
          each.accept(batch);
        }
      }

      private void add(Batch batch) throws IOException {
        totals.accept(
            new Batch(
                batch.size,
                batch.width(),
                column ->
                    values.containsKey(column) ? new Nulls(batch.size) : batch.column(column)));
        for (Map.Entry<Integer, BatchSink> each : values.entrySet()) {
          Vector argument = batch.column(each.getKey());
          int[] rows = Positions.withValues(argument);
          each.getValue()
              .accept(
                  batch
                      .columnsBetween(0, keys)
                      .beside(argument)
                      .beside(argument)
                      .keep(rows, rows.length));
        }
      }

      @Override
      public void finish() throws IOException {
        totals.finish();
        for (BatchSink each : values.values()) {
          each.finish();
        }
        for (BatchSink each : sequences) {
          each.finish();
        }
      }
    };
  }

  @Override
  public ReduceStep reduce(Task task, BatchSink out) {
    return new FinalTotals(this, task, out);
  }
}
