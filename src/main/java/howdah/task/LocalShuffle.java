package howdah.task;

import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.Task;
import howdah.engine.shuffle.Shuffle;
import howdah.engine.shuffle.Sorter;
import howdah.engine.value.Bytes;
import java.io.IOException;
import org.apache.hadoop.mapreduce.TaskCounter;

/**
 * A shuffle within one process, for one thread. A record is sorted as one byte string: key, value,
 * key's length. That gives the keys' order, since no key of a pass is a prefix of another.
 */
final class LocalShuffle implements Shuffle {
  private static final int REPORT_EVERY_RECORDS = 1 << 12;

  private final Sorter sorter;
  private final Bytes record = new Bytes();
  private long records;
  private long bytes;
  private long reduced;

  LocalShuffle(Task task) {
    sorter = new Sorter(task);
  }

  @Override
  public void send(Bytes key, Bytes value) throws IOException {
    sorter.add(record.clear().append(key).append(value).appendFixed(key.length(), Integer.BYTES));
    records++;
    // Hadoop's count includes the length that it writes before a key and before a value.
    bytes += 2L * Integer.BYTES + key.length() + value.length();
  }

  /** Called by the thread that sent the records, after the last. */
  void finishSending() {
    sorter.presort();
  }

  void absorb(LocalShuffle other) {
    sorter.absorb(other.sorter);
    records += other.records;
    bytes += other.bytes;
  }

  /** Gives the step all records in order. That adds {@code fraction} to the progress. */
  void reduce(Workspace workspace, double fraction, ReduceStep step) throws IOException {
    Bytes value = new Bytes();
    sorter.drain(
        sorted -> {
          int valueEnd = sorted.length - Integer.BYTES;
          int keyLength = (int) Bytes.readFixed(sorted, valueEnd, Integer.BYTES);
          value.clear().append(sorted, keyLength, valueEnd);
          step.accept(sorted, keyLength, value.array(), value.length());
          if (++reduced % REPORT_EVERY_RECORDS == 0) {
            workspace.advance(fraction * REPORT_EVERY_RECORDS / (double) records);
          }
        });
    step.finish();
  }

  /** Fills in the counters of splits and records that Hadoop's own shuffle would have. */
  void reportCounters(Workspace workspace, int splits) {
    workspace.count(TaskCounter.SHUFFLED_MAPS, splits);
    workspace.count(TaskCounter.MAP_OUTPUT_RECORDS, records);
    workspace.count(TaskCounter.MAP_OUTPUT_BYTES, bytes);
    workspace.count(TaskCounter.COMBINE_INPUT_RECORDS, 0);
    workspace.count(TaskCounter.COMBINE_OUTPUT_RECORDS, 0);
    workspace.count(TaskCounter.REDUCE_INPUT_GROUPS, 0);
    workspace.count(TaskCounter.REDUCE_INPUT_RECORDS, records);
  }
}
