package howdah.engine.window;

import howdah.engine.pass.Group;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.Task;
import howdah.engine.row.Row;
import howdah.engine.row.RowFormat;
import howdah.engine.row.RowSink;
import howdah.engine.shuffle.KeyFormat;
import howdah.engine.value.Bytes;
import howdah.engine.value.Value;
import java.io.IOException;
import java.util.Arrays;

/**
 * Writes each row as soon as all its frames have arrived, and drops it once none reaches back to
 * it. So a running total holds a row or two, and only a frame that spans a partition holds that.
 */
final class Sweep implements ReduceStep {
  private final WindowPass pass;
  private final Task task;
  private final RowSink out;
  private final Partition partition;
  private final Partition.Cursor current;
  private final Frame[] frames;
  private final Group partitionKey = new Group();
  private final Group peerKey = new Group();
  private final Bytes row = new Bytes();
  private final Value scratch = new Value();
  private long written;

  Sweep(WindowPass pass, Task task, RowSink out) {
    this.pass = pass;
    this.task = task;
    this.out = out;
    partition = new Partition(task);
    current = partition.cursor();
    frames = new Frame[pass.functions.size()];
    long share = task.memory() / 2 / frames.length;
    Arrays.setAll(frames, i -> Frame.of(pass.functions.get(i), partition, task, share));
  }

  @Override
  public void accept(byte[] key, int keyLength, byte[] value, int valueLength) throws IOException {
    int partitionEnd = KeyFormat.skip(key, 0, pass.partitionBy.size());
    if (!partitionKey.holds(key, partitionEnd)) {
      finish();
      partitionKey.enter(key, partitionEnd);
    }
    if (partition.size() >= pass.rowsPerPartition) {
      return;
    }
    int orderEnd = KeyFormat.skip(key, partitionEnd, pass.orderBy.size());
    boolean peer = peerKey.holds(key, orderEnd);
    if (!peer) {
      peerKey.enter(key, orderEnd);
    }
    int cells = KeyFormat.skip(key, orderEnd, pass.positionFields());
    KeyFormat.appendCells(key, cells, keyLength, row.clear(), scratch);
    partition.add(RowFormat.endRow(row), peer);
    writeReadyRows();
  }

  @Override
  public void finish() throws IOException {
    partition.complete();
    writeReadyRows();
    partition.clear();
    for (Frame frame : frames) {
      frame.reset();
    }
    written = 0;
  }

  private void writeReadyRows() throws IOException {
    while (written < partition.size() && isReady(current.moveTo(written))) {
      Row own = current.row();
      row.clear().append(own.bytes(), own.start(), own.end() - 1).append('\t');
      long oldestNeeded = ++written;
      for (Frame frame : frames) {
        RowFormat.appendCell(row, frame.valueFor(current));
        oldestNeeded = Math.min(oldestNeeded, frame.oldestNeeded());
      }
      out.write(RowFormat.endRow(row));
      partition.dropBefore(oldestNeeded);
      task.showLife();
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
