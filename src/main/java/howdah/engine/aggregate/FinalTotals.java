package howdah.engine.aggregate;

import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.Task;
import howdah.engine.sort.Sorter;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Longs;
import howdah.engine.vector.Nulls;
import howdah.engine.vector.Vector;
import java.io.IOException;
import java.util.Collections;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IORunnable;

/**
 * Merges what the mappers of an {@link AggregatePass} sent. What a stream of values comes to is
 * merged as further partial totals, in which the other aggregates are null.
 */
final class FinalTotals implements ReduceStep {
  private final AggregatePass pass;
  private final int keys;
  private final Task task;
  private final long memory;
  private final BatchSink out;
  private final MergedGroups totals;
  private int stream;
  private BatchSink current;
  private IORunnable endOfStream = () -> {};

  FinalTotals(AggregatePass pass, Task task, BatchSink out) {
    this.pass = pass;
    this.task = task;
    this.out = out;
    keys = pass.groupBy.size();
    memory =
        task.memory()
            / (pass.inOrder || pass.aggregates.stream().anyMatch(Aggregate::needsValues) ? 2 : 1);
    totals =
        new MergedGroups(
            keys,
            pass.aggregates.stream()
                .map(each -> each.totalled().merging())
                .collect(Collectors.toList()),
            task,
            memory);
    current = totals;
  }

  @Override
  public void accept(int next, Batch batch) throws IOException {
    if (next != stream) {
      endOfStream.run();
      stream = next;
      startValuesOf(next - 1);
    }
    current.accept(batch);
  }

  private void startValuesOf(int position) {
    Aggregate aggregate = pass.aggregates.get(position);
    BatchSink found =
        batch -> {
          Vector total =
              aggregate.isCount()
                  ? Longs.of(new long[] {1}).repeat(batch.size)
                  : batch.column(keys);
          totals.accept(
              batch
                  .columnsBetween(0, keys)
                  .beside(
                      new Batch(
                          batch.size,
                          pass.aggregates.size(),
                          i -> i == position ? total : new Nulls(batch.size))));
        };
    Percentile percentile = aggregate.percentile();
    Sequence sequence = aggregate.sequence();
    if (sequence != null) {
      ReduceStep rows =
          new SequenceRows(sequence, aggregate.argument(), keys, task, memory).receiver(found);
      current = batch -> rows.accept(stream, batch);
      endOfStream = rows::finish;
    } else if (percentile == null) {
      MergedGroups distinct = new MergedGroups(keys + 1, Collections.emptyList(), task, memory);
      current = distinct;
      endOfStream = () -> distinct.drainTo(found);
    } else {
      PercentileSearch search = new PercentileSearch(percentile, keys, task, memory);
      current = search;
      endOfStream = () -> search.drainTo(found);
    }
  }

  @Override
  public void finish() throws IOException {
    endOfStream.run();
    if (keys == 0) {
      // As in SQL, this one group exists even with no rows.
      totals.accept(
          new Batch(
              1,
              pass.aggregates.size(),
              i -> pass.aggregates.get(i).isCount() ? Longs.of(new long[1]) : new Nulls(1)));
    }
    if (keys == 0 || !pass.inOrder) {
      totals.drainTo(out);
      return;
    }
    Sorter sorter = new Sorter(new boolean[keys], task, memory);
    totals.drainTo(sorter);
    sorter.drainTo(out);
  }
}
