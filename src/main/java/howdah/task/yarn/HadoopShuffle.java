package howdah.task.yarn;

import howdah.engine.pass.Shuffle;
import howdah.engine.pass.Task;
import howdah.engine.spill.BlockBuilder;
import howdah.engine.spill.Buckets;
import howdah.engine.value.Bytes;
import howdah.engine.vector.Batch;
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
  private final BlockBuilder[] open;
  private int stream;

  public HadoopShuffle(
      int reducers, Function<Batch, int[]> reducersOf, Task task, Records records) {
    this.reducersOf = reducersOf;
    open = new BlockBuilder[reducers];
    Arrays.setAll(
        open,
        reducer ->
            new BlockBuilder(
                task.memory() / reducers,
                task.rowLimit(),
                (block, footprint) ->
                    records.write(
                        (long) reducer << Integer.SIZE | stream,
                        Packing.pack(block, new Bytes()),
                        block.size)));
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
    Buckets.deal(
        batch,
        open.length,
        reducersOf,
        (reducer, some, rows, from, to) -> open[reducer].add(some, rows, from, to));
  }

  /** Call it after the last batch. */
  public void flush() throws IOException {
    for (BlockBuilder each : open) {
      each.flush();
    }
  }
}
