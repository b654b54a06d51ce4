package howdah.engine.spill;

import howdah.engine.hash.Hashing;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Positions;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Function;

/** Deals rows out among some {@link BatchStore}s. */
public final class Buckets {
  private final BatchStore[] stores;

  /** {@code openBytes} is the heap for the blocks that are being filled, together. */
  public Buckets(int count, Scratch scratch, long openBytes) {
    stores = new BatchStore[count];
    Arrays.setAll(stores, any -> new BatchStore(scratch, openBytes / count, 0));
  }

  /** Takes the rows at {@code rows[from]} up to {@code rows[to]}, which are all of one bucket. */
  public interface Dealer {
    void deal(int bucket, Batch batch, int[] rows, int from, int to) throws IOException;
  }

  /** Gives the dealer the rows of each bucket together, in their order. */
  public static void deal(Batch whole, int count, Function<Batch, int[]> bucketsOf, Dealer dealer)
      throws IOException {
    whole.cut(
        Batch.MOST_BYTES,
        batch -> {
          if (count == 1) {
            dealer.deal(0, batch, Positions.between(0, batch.size), 0, batch.size);
            return;
          }
          int[] buckets = bucketsOf.apply(batch);
          int[] ends = new int[count + 1];
          for (int bucket : buckets) {
            ends[bucket + 1]++;
          }
          for (int bucket = 1; bucket < count; bucket++) {
            ends[bucket + 1] += ends[bucket];
          }
          // Each bucket's start moves on to its end as its rows are placed.
          int[] rows = new int[batch.size];
          for (int row = 0; row < rows.length; row++) {
            rows[ends[buckets[row]]++] = row;
          }
          for (int bucket = 0, start = 0; bucket < count; start = ends[bucket++]) {
            if (ends[bucket] > start) {
              dealer.deal(bucket, batch, rows, start, ends[bucket]);
            }
          }
        });
  }

  public int count() {
    return stores.length;
  }

  public void add(Batch batch, Function<Batch, int[]> bucketsOf) throws IOException {
    deal(
        batch,
        stores.length,
        bucketsOf,
        (bucket, some, rows, from, to) -> stores[bucket].add(some, rows, from, to));
  }

  /** Adds rows by a hash of their first {@code keys} columns. */
  public void add(Batch batch, int keys, Hashing hashing) throws IOException {
    add(batch, some -> hashing.partitionsOf(some.columnsBetween(0, keys), stores.length));
  }

  /** Ends every store's open block. */
  public void finish() throws IOException {
    for (BatchStore store : stores) {
      store.finish();
    }
  }

  public BatchStore get(int bucket) {
    return stores[bucket];
  }
}
