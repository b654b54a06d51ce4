package howdah.engine.shuffle;

import howdah.engine.value.ByteLanes;
import howdah.engine.value.Bytes;
import java.io.IOException;

/** Counts keys in a mapper, and hands the counts on whenever they outgrow a bound on memory. */
public final class KeyCounts {
  /** Takes a key with its count since the last flush. */
  public interface Sink {
    void accept(Bytes key, long count) throws IOException;
  }

  private final KeyTable keys = new KeyTable();
  private final ByteLanes lanes = new ByteLanes();
  private final long memory;
  private final Sink sink;

  /** Short keys wait here, because the table looks a batch up much faster than one at a time. */
  private final long[] batch = new long[3 * 64];

  private int batched;

  public KeyCounts(long memory, Sink sink) {
    this.memory = memory;
    this.sink = sink;
  }

  /** Sends each key with a value that {@link #countIn} reads. */
  public static Sink sendingTo(Shuffle shuffle) {
    Bytes value = new Bytes();
    return (key, count) -> shuffle.send(key, value.clear().appendFixed(count, Long.BYTES));
  }

  public static long countIn(byte[] value) {
    return Bytes.readFixed(value, 0, Long.BYTES);
  }

  public void add(byte[] source, int start, int end) throws IOException {
    if (end - start > KeyTable.INLINE_BYTES) {
      keys.meet(source, start, end);
      flushIfFull();
    } else {
      addShort(lanes.at(source, start), lanes.at(source, start + Long.BYTES), end - start);
    }
  }

  /** Adds a key of up to sixteen bytes, with which these two {@link ByteLanes} start. */
  public void addShort(long near, long far, int length) throws IOException {
    batch[batched] = KeyTable.head(near, length);
    batch[batched + 1] = KeyTable.tail(far, length);
    batch[batched + 2] = length;
    batched += 3;
    if (batched == batch.length) {
      countBatch();
      flushIfFull();
    }
  }

  private void flushIfFull() throws IOException {
    if (keys.footprint() > memory) {
      flush();
    }
  }

  public void add(Bytes key) throws IOException {
    add(key.array(), 0, key.length());
  }

  private void countBatch() {
    keys.meetAll(batch, batched);
    batched = 0;
  }

  public void flush() throws IOException {
    countBatch();
    Bytes key = new Bytes();
    long[] counts = keys.counts();
    for (int number = 0; number < keys.size(); number++) {
      sink.accept(keys.read(number, key), counts[number]);
    }
    keys.clear();
  }
}
