package howdah.mapreduce.shuffle;

import howdah.mapreduce.row.Bytes;
import java.io.IOException;
import java.util.Arrays;

/** Counts keys in a mapper, and hands the counts on whenever they outgrow a bound on memory. */
public final class KeyCounts {
  /** Takes a key with its count since the last flush. */
  public interface Sink {
    void accept(Bytes key, long count) throws IOException;
  }

  private final KeyTable keys = new KeyTable();
  private final long memory;
  private final Sink sink;
  private long[] counts = new long[64];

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
    int number = keys.number(source, start, end);
    if (number == counts.length) {
      counts = Arrays.copyOf(counts, 2 * number);
    }
    if (counts[number]++ == 0 && keys.footprint() + 8L * counts.length > memory) {
      flush();
    }
  }

  public void add(Bytes key) throws IOException {
    add(key.array(), 0, key.length());
  }

  public void flush() throws IOException {
    Bytes key = new Bytes();
    for (int number = 0; number < keys.size(); number++) {
      sink.accept(keys.read(number, key), counts[number]);
    }
    keys.clear();
    counts = new long[64];
  }
}
