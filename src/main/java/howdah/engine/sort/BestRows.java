package howdah.engine.sort;

import howdah.engine.hash.KeyTable;
import howdah.engine.spill.Scratch;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchBuilder;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Positions;
import java.io.IOException;
import java.util.Arrays;

/**
 * Keeps the first n rows of each group, in the order of all their columns. Whenever its rows have
 * doubled, it sorts them and drops the surplus. A group's n-th row is then its cutoff, to which
 * most later rows lose at their first column.
 */
public final class BestRows implements BatchSink {
  /**
   * Groups that keep more rows than this together are passed on, and not sorted again and again.
   */
  private static final int MOST_ROWS_OF_GROUPS = 1 << 18;

  private final int groupKeys;
  private final boolean[] descending;
  private final long n;
  private final Scratch scratch;
  private final long memory;
  private final BatchSink next;
  private Sorter held;
  private long kept;

  /** The groups that have a cutoff, by whose numbers {@link #cutoffs} has them. */
  private KeyTable groups = new KeyTable();

  private Batch cutoffs = Batch.of(0);

  /** It may give {@code next} more rows than those, and in any order. */
  public BestRows(
      int groupKeys, boolean[] descending, long n, Scratch scratch, long memory, BatchSink next) {
    this.groupKeys = groupKeys;
    this.descending = descending;
    this.n = Math.max(1, n);
    this.scratch = scratch;
    this.memory = memory;
    this.next = next;
    held = newSorter();
  }

  private Sorter newSorter() {
    return new Sorter(descending, scratch, memory / 3);
  }

  /** The rows that could still be kept, judged by as many leading columns as the batch has. */
  public int[] contenders(Batch leading) {
    if (cutoffs.size == 0) {
      return Positions.where(leading.size, row -> true);
    }
    int[] numbers =
        groupKeys == 0 ? new int[leading.size] : groups.find(leading.columnsBetween(0, groupKeys));
    boolean[] known = Arrays.copyOf(descending, leading.width());
    // A row that equals its cutoff in every column would change nothing.
    int losesFrom = known.length == descending.length ? 0 : 1;
    return Positions.where(
        leading.size,
        row ->
            numbers[row] == KeyTable.ABSENT
                || RowOrder.compare(leading, row, cutoffs, numbers[row], known, groupKeys)
                    < losesFrom);
  }

  @Override
  public void accept(Batch batch) throws IOException {
    int[] rows = contenders(batch);
    if (rows.length > 0) {
      held.accept(batch.keep(rows, rows.length));
    }
    if (held.rows() >= Math.max(n, 2 * kept)) {
      dropSurplus();
    }
  }

  private void dropSurplus() throws IOException {
    Sorter all = held;
    held = newSorter();
    BatchSink target = groupKeys > 0 && kept > MOST_ROWS_OF_GROUPS ? next : held;
    BatchBuilder last = new BatchBuilder();
    Ranks ranks = new Ranks(groupKeys);
    groups = new KeyTable();
    all.drainTo(
        Ranks.firstOfEach(
            groupKeys,
            n,
            batch -> {
              target.accept(batch);
              long[] ranked = ranks.of(batch);
              // A group with no cutoff only costs more sorting.
              if (last.footprint() + groups.footprint() < memory / 4 || last.size() == 0) {
                Ranks.passOn(
                    batch,
                    row -> ranked[row] == n - 1,
                    full -> {
                      groups.add(full.columnsBetween(0, groupKeys));
                      last.append(full);
                    });
              }
            }));
    cutoffs = last.build();
    kept = held.rows();
  }

  @Override
  public void finish() throws IOException {
    held.drainTo(Ranks.firstOfEach(groupKeys, n, next));
    next.finish();
  }
}
