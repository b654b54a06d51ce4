package howdah.engine.window;

import howdah.engine.pass.Task;
import howdah.engine.sort.Ranks;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Longs;
import howdah.engine.vector.Vector;
import howdah.engine.vector.VectorBuilder;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Takes sorted rows, writes each as soon as all its frames have arrived, and drops it once none
 * reaches back to it. So a running total holds a block of rows or two, and only a frame that spans
 * a partition holds that.
 */
final class Sweep implements BatchSink {
  private final WindowPass pass;
  private final BatchSink out;
  private final Ranks inPartition;
  private final Ranks amongPeers;
  private final Partition partition;
  private final Partition.Cursor current;
  private final Frame[] frames;
  private final VectorBuilder[] results;
  private long peerGroup;
  private long written;

  /** No frame will read a row of the partition before this one. */
  private long oldestNeeded;

  private long textInResults;

  Sweep(WindowPass pass, Task task, long memory, BatchSink out) {
    this.pass = pass;
    this.out = out;
    inPartition = new Ranks(pass.ordering.groupKeys());
    amongPeers = new Ranks(pass.ordering.keys());
    partition =
        new Partition(new Measures(pass.cells, pass.functions, task.rowLimit()), task, memory / 2);
    current = partition.cursor();
    frames = new Frame[pass.functions.size()];
    long share = memory / 2 / frames.length;
    Arrays.setAll(frames, i -> Frame.of(pass.functions.get(i), partition, task, share));
    results = new VectorBuilder[frames.length];
    Arrays.setAll(results, any -> new VectorBuilder());
  }

  @Override
  public void accept(Batch sorted) throws IOException {
    long[] numbers = inPartition.of(sorted);
    long[] peerGroups = amongPeers.of(sorted);
    for (int row = 0; row < sorted.size; row++) {
      peerGroup = numbers[row] == 0 ? 1 : peerGroup + (peerGroups[row] == 0 ? 1 : 0);
      peerGroups[row] = peerGroup;
    }
    partition
        .measures()
        .apply(pass.ordering.cellsOf(sorted).beside(Longs.of(peerGroups)), partition::store);
    for (int start = 0, end = 1; start < sorted.size; start = end++) {
      while (end < sorted.size && numbers[end] > 0) {
        end++;
      }
      if (numbers[start] == 0) {
        endPartition();
      }
      partition.grow(end - start);
      writeReadyRows();
    }

    partition.dropBefore(oldestNeeded);
  }

  @Override
  public boolean hasEnough() {
    return out.hasEnough();
  }

  @Override
  public void finish() throws IOException {
    endPartition();
    partition.delete();
  }

  private void endPartition() throws IOException {
    partition.complete();
    writeReadyRows();
    partition.next();
    for (Frame frame : frames) {
      frame.reset();
    }
    written = 0;
    oldestNeeded = 0;
  }

  private void writeReadyRows() throws IOException {
    for (; written < partition.size() && isReady(current.moveTo(written)); written++) {
      oldestNeeded = written;
      for (int i = 0; i < frames.length; i++) {
        Value value = frames[i].valueFor(current);
        results[i].append(frames[i].type, value);
        oldestNeeded = Math.min(oldestNeeded, frames[i].oldestNeeded());
        textInResults +=
            frames[i].type == Type.STRING && !value.isNull() ? value.end() - value.start() : 0;
      }
      int end = current.rowInBlock() + 1;
      if (end == current.block().size || textInResults > Batch.MOST_BYTES) {
        Batch cells =
            current.block().columnsBetween(0, pass.cells).slice(end - results[0].size(), end);
        out.accept(
            cells.beside(
                Batch.of(
                    cells.size,
                    Stream.of(results).map(VectorBuilder::take).toArray(Vector[]::new))));
        textInResults = 0;
      }
    }
  }

  private boolean isReady(Partition.Cursor next) throws IOException {
    for (Frame frame : frames) {
      if (!frame.advance(next)) {
        return false;
      }
    }
    return true;
  }
}
