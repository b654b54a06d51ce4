package howdah.engine.wordcount;

import howdah.engine.value.ByteLanes;
import howdah.engine.value.Bytes;
import java.io.IOException;

/** Counts tokens in a mapper, and hands the counts on whenever they outgrow a bound on memory. */
final class TokenCounts {
  /** Takes a key with its count since the last flush. */
  public interface Sink {
    void accept(Bytes key, long count) throws IOException;
  }

  private final TokenTable keys = new TokenTable();
  private final ByteLanes lanes = new ByteLanes();
  private final long memory;
  private final Sink sink;

  /** Short keys wait here, because the table looks a batch up much faster than one at a time. */
  private final long[] batch = new long[3 * 64];

  private int batched;

  public TokenCounts(long memory, Sink sink) {
    this.memory = memory;
    this.sink = sink;
  }

  public void add(byte[] source, int start, int end) throws IOException {
    if (end - start > TokenTable.INLINE_BYTES) {
      keys.meet(source, start, end);
      flushIfFull();
    } else {
      addShort(lanes.at(source, start), lanes.at(source, start + Long.BYTES), end - start);
    }
  }

  /** Adds a key of up to sixteen bytes, with which these two {@link ByteLanes} start. */
  public void addShort(long near, long far, int length) throws IOException {
    batch[batched] = TokenTable.head(near, length);
    batch[batched + 1] = TokenTable.tail(far, length);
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
