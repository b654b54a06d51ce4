package howdah.engine.join;

import static java.util.Objects.requireNonNull;

import howdah.engine.hash.Hashing;
import howdah.engine.hash.HeldTable;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.Task;
import howdah.engine.spill.BatchStore;
import howdah.engine.spill.Buckets;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchBuilder;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Positions;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A join's reducer. It holds the partners, which come first, and joins the other side as that
 * comes. If the partners do not fit its memory, it deals both sides out among buckets, and joins
 * each bucket apart. A bucket that is still too large, as that of one very common key is, has its
 * rows read again for each part of its partners.
 */
final class HashJoin implements ReduceStep {
  private static final int MOST_BUCKETS = 64;

  private final JoinRule rule;
  private final @Nullable PairOrder order;
  private final Task task;
  private final long memory;
  private final Matching matching;
  private final BatchStore partners;
  private final Hashing hashing = Hashing.random();

  /** Once the partners have all come, one of these two is set. */
  private @Nullable Partners held;

  private @Nullable Buckets rows;

  HashJoin(JoinRule rule, @Nullable PairOrder order, Task task, BatchSink out) {
    this.rule = rule;
    this.order = order;
    this.task = task;
    memory = Math.min(task.memory(), HeldTable.LARGEST) / rule.indexes();
    matching = new Matching(rule, order, task, out);
    partners = new BatchStore(task, memory, memory / 4);
  }

  @Override
  public void accept(int stream, Batch batch) throws IOException {
    if (stream == JoinPass.PARTNERS) {
      partners.accept(batch);
      return;
    }
    endPartners();
    if (held != null) {
      matching.join(batch, held);
    } else {
      requireNonNull(rows).add(batch, rule.sharedKeys(), hashing);
    }
  }

  private void endPartners() throws IOException {
    if (held != null || rows != null) {
      return;
    }
    partners.finish();
    long size = HeldTable.footprint(partners.bytes(), partners.rows());
    if (size <= memory) {
      BatchBuilder all = new BatchBuilder((int) partners.rows());
      partners.drainTo(all::append);
      held = Partners.of(all.build(), rule, order);
    } else {
      rows =
          new Buckets(
              rule.sharedKeys() == 0 ? 1 : (int) Math.min(MOST_BUCKETS, 2 * size / memory),
              task,
              memory / 4);
    }
  }

  @Override
  public void finish() throws IOException {
    endPartners();
    if (held != null) {
      matching.leave(held);
    } else {
      Buckets own = requireNonNull(rows);
      own.finish();
      Buckets theirs = new Buckets(own.count(), task, memory / 4);
      partners.drainTo(batch -> theirs.add(batch, rule.sharedKeys(), hashing));
      theirs.finish();
      for (int bucket = 0; bucket < own.count(); bucket++) {
        join(own.get(bucket), theirs.get(bucket));
      }
    }
    matching.finish();
  }

  private void join(BatchStore own, BatchStore theirs) throws IOException {
    // For each block of rows, those that a part before the last has matched.
    Map<Integer, BitSet> matchedBefore = new HashMap<>();
    matching.expectPartsOf(theirs);
    int nextBlock = 0;
    do {
      BatchBuilder some = new BatchBuilder();
      while (nextBlock < theirs.blocks()
          && HeldTable.footprint(some.footprint(), some.size()) <= memory) {
        some.append(theirs.get(nextBlock++));
      }
      Partners part = Partners.of(some.build(), rule, order);
      for (int block = 0; block < own.blocks(); block++) {
        Batch batch = own.get(block);
        boolean[] matched = new boolean[batch.size];
        matchedBefore.getOrDefault(block, new BitSet()).stream()
            .forEach(row -> matched[row] = true);
        matching.pair(batch, part, matched);
        if (nextBlock == theirs.blocks()) {
          matching.conclude(batch, matched);
        } else {
          IntStream.of(Positions.where(matched.length, row -> matched[row]))
              .forEach(matchedBefore.computeIfAbsent(block, any -> new BitSet())::set);
        }
      }
      matching.leave(part);
    } while (nextBlock < theirs.blocks());
    own.delete();
    theirs.delete();
  }
}
