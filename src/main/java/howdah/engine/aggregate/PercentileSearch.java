package howdah.engine.aggregate;

import howdah.engine.sort.Ranks;
import howdah.engine.sort.Sorter;
import howdah.engine.spill.BatchStore;
import howdah.engine.spill.Scratch;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Longs;
import howdah.engine.vector.Vector;
import howdah.engine.vector.VectorBuilder;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.stream.LongStream;

/**
 * Finds a percentile of each group. It takes rows of the keys, a value and how often that was met.
 * It sorts them, and goes through them twice: to count each group, and then to pick from it.
 */
final class PercentileSearch implements BatchSink {
  private final Percentile percentile;
  private final int keys;
  private final Scratch scratch;
  private final long memory;
  private final Sorter sorter;

  PercentileSearch(Percentile percentile, int keys, Scratch scratch, long memory) {
    this.percentile = percentile;
    this.keys = keys;
    this.scratch = scratch;
    this.memory = memory;
    sorter = new Sorter(new boolean[keys + 1], scratch, memory);
  }

  @Override
  public void accept(Batch batch) throws IOException {
    sorter.accept(batch);
  }

  /** Gives the sink a row for each group, of its keys and its percentile. */
  void drainTo(BatchSink sink) throws IOException {
    BatchStore sorted = new BatchStore(scratch, memory, 0);
    BatchStore counts = new BatchStore(scratch, memory, 0);
    Ranks ranks = new Ranks(keys);
    long[] count = {0};
    sorter.drainTo(
        batch -> {
          long[] ranked = ranks.of(batch);
          sorted.accept(batch.beside(Longs.of(ranked)));
          LongStream.Builder ended = LongStream.builder();
          for (int row = 0; row < batch.size; row++) {
            if (ranked[row] == 0 && count[0] > 0) {
              ended.add(count[0]);
              count[0] = 0;
            }
            count[0] += longAt(batch, keys + 1, row);
          }
          store(ended.build().toArray(), counts);
        });
    store(new long[] {count[0]}, counts);
    counts.finish();
    sorted.drainTo(new Picking(counts, sink));
    counts.delete();
  }

  private static void store(long[] numbers, BatchStore store) throws IOException {
    store.accept(Batch.of(numbers.length, Longs.of(numbers)));
  }

  private static long longAt(Batch batch, int column, int row) {
    return ((Longs) batch.column(column)).values[row];
  }

  private final class Picking implements BatchSink {
    private final BatchStore counts;
    private final BatchSink out;
    private final Value value = new Value();
    private Batch someCounts = Batch.of(0);
    private int nextBlock;
    private int nextCount;

    /** The place of the value at or before the percentile, counted from the next row's first. */
    private long below;

    /** How far the percentile lies from that value towards the next, from 0 to 1. */
    private BigDecimal beyond = BigDecimal.ZERO;

    private BigDecimal low = BigDecimal.ZERO;

    Picking(BatchStore counts, BatchSink out) {
      this.counts = counts;
      this.out = out;
    }

    @Override
    public void accept(Batch batch) throws IOException {
      Vector values = batch.column(keys);
      VectorBuilder found = new VectorBuilder();
      int[] rows = new int[batch.size];
      for (int row = 0; row < batch.size; row++) {
        if (longAt(batch, keys + 2, row) == 0) {
          startGroup();
        }
        long times = longAt(batch, keys + 1, row);
        long last = beyond.signum() > 0 ? below + 1 : below;
        if (last > below && below >= 0 && below < times) {
          low = values.get(row, value).number().toBigDecimal();
        }
        if (last >= 0 && last < times) {
          values.get(row, value);
          if (last > below) {
            value
                .number()
                .set(value.number().toBigDecimal().subtract(low).multiply(beyond).add(low));
          }
          rows[found.size()] = row;
          found.append(values.type, value);
        }
        below -= times;
      }
      if (found.size() > 0) {
        out.accept(batch.columnsBetween(0, keys).keep(rows, found.size()).beside(found.build()));
      }
    }

    private void startGroup() throws IOException {
      if (nextCount == someCounts.size) {
        someCounts = counts.take(nextBlock++);
        nextCount = 0;
      }
      BigDecimal place = percentile.placeAmong(longAt(someCounts, 0, nextCount++));
      below = place.longValue();
      beyond = place.subtract(BigDecimal.valueOf(below));
    }
  }
}
