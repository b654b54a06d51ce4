package howdah.task.yarn;

import howdah.engine.pass.Shuffle;
import howdah.engine.pass.Task;
import howdah.engine.spill.BatchStore;
import howdah.engine.spill.Buckets;
import howdah.engine.value.Bytes;
import howdah.engine.value.RowTooLongException;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchBuilder;
import howdah.engine.vector.Packing;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Function;

/**
 * A mapper's end of Hadoop's shuffle. It gathers each reducer's rows into batches, and sends each
 * as one record, whose key is the reducer and the stream. So Hadoop sorts only those few records.
 */
public final class HadoopShuffle implements Shuffle {
  /** Takes a record, whose value is the caller's again when it returns. */
  public interface Records {
    void write(long key, Bytes packed, int rows) throws IOException;
  }

  private final Function<Batch, int[]> reducersOf;
  private final Records records;
  private final BatchBuilder[] open;
  private final long batchBytes;
  private final int rowLimit;
  private int stream;

  public HadoopShuffle(
      int reducers, Function<Batch, int[]> reducersOf, Task task, Records records) {
    this.reducersOf = reducersOf;
    this.records = records;
    open = new BatchBuilder[reducers];
    Arrays.setAll(open, any -> new BatchBuilder());
    batchBytes = Math.min(BatchStore.LARGEST_BLOCK, task.memory() / 2 / reducers);
    rowLimit = task.rowLimit();
  }

  public static int reducerIn(long key) {
    return (int) (key >>> Integer.SIZE);
  }

  public static int streamIn(long key) {
    return (int) key;
  }

  @Override
  public void send(int number, Batch batch) throws IOException {
    if (number != stream) {
      flush();
      stream = number;
    }
    Buckets.deal(batch, open.length, reducersOf, this::add);
  }

  private void add(int reducer, Batch batch, int[] rows, int from, int to) throws IOException {
    if (batch.size == 1) {
      RowTooLongException.checkOnTheWay(batch.bytes(), rowLimit);
    }
    if (open[reducer].size() + to - from > Batch.MOST_ROWS) {
      flush(reducer);
    }
    open[reducer].append(batch, rows, from, to);
    if (open[reducer].footprint() >= batchBytes) {
      flush(reducer);
    }
  }

  /** Call it after the last batch. */
  public void flush() throws IOException {
    for (int reducer = 0; reducer < open.length; reducer++) {
      flush(reducer);
    }
  }

  private void flush(int reducer) throws IOException {
    Batch batch = open[reducer].take();
    if (batch.size > 0) {
      records.write(
          (long) reducer << Integer.SIZE | stream, Packing.pack(batch, new Bytes()), batch.size);
    }
  }
}
