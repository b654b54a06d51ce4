package howdah.engine.aggregate;

import howdah.engine.hash.Hashing;
import howdah.engine.spill.Buckets;
import howdah.engine.spill.Scratch;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges partial totals into one row for each group, however many groups there are. When its table
 * outgrows the memory, it deals the groups out among buckets, and later merges each bucket apart.
 */
final class MergedGroups implements BatchSink {
  private static final int BUCKETS = 16;

  private final int keys;
  private final List<Totals.Kind> kinds;
  private final Scratch scratch;
  private final long memory;
  private final Groups groups;
  private final Hashing hashing = Hashing.random();
  private @Nullable Buckets spilled;

  /** Each kind must give a total that it can take again, which a count does not. */
  MergedGroups(int keys, List<Totals.Kind> kinds, Scratch scratch, long memory) {
    this.keys = keys;
    this.kinds = kinds;
    this.scratch = scratch;
    this.memory = memory;
    groups = new Groups(keys, kinds, scratch.rowLimit());
  }

  /** It spills only before more rows, and never a lone group, so the buckets must come to fit. */
  @Override
  public void accept(Batch batch) throws IOException {
    if (groups.size() > 1 && groups.footprint() > memory) {
      spill();
    }
    groups.add(batch, scratch::showLife);
  }

  private void spill() throws IOException {
    Buckets buckets = spilled == null ? new Buckets(BUCKETS, scratch, memory / 4) : spilled;
    spilled = buckets;
    groups.drainTo(batch -> buckets.add(batch, keys, hashing));
  }

  /** Gives the sink the groups, in no order. */
  void drainTo(BatchSink sink) throws IOException {
    Buckets buckets = spilled;
    if (buckets == null) {
      groups.drainTo(sink);
      return;
    }
    spill();
    buckets.finish();
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
      MergedGroups some = new MergedGroups(keys, kinds, scratch, memory);
      buckets.get(bucket).drainTo(some);
      some.drainTo(sink);
    }
  }
}
