package howdah.engine.join;

import howdah.engine.hash.RowIndex;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Nulls;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows of a join's second side with their indexes. Threads may share them. */
final class Partners {
  final Batch rows;
  final RowIndex[] indexes;

  private Partners(Batch rows, JoinRule rule) {
    // A store that has had no row does not know its columns.
    this.rows =
        rows.size > 0 ? rows : new Batch(0, rule.second.columns.size(), any -> new Nulls(0));
    indexes = new RowIndex[rule.indexes()];
    Arrays.setAll(
        indexes, index -> new RowIndex(rule.keysOf(this.rows, index), rule.nullsMatchIn(index)));
  }

  /** With an order, each key's rows come as their pairs with any one row would in that order. */
  static Partners of(Batch rows, JoinRule rule, @Nullable PairOrder order) {
    Partners partners = new Partners(rows, rule);
    boolean hasRepeats = Stream.of(partners.indexes).anyMatch(RowIndex::hasRepeats);
    return order != null && hasRepeats
        ? new Partners(order.sortPartners(rows, rule), rule)
        : partners;
  }
}
