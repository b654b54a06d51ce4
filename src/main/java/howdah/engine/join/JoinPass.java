package howdah.engine.join;

import howdah.engine.expression.Evaluator;
import howdah.engine.pass.MapStep;
import howdah.engine.pass.Pass;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.SplitOrigin;
import howdah.engine.pass.Step;
import howdah.engine.pass.Task;
import howdah.engine.row.RowSink;
import howdah.engine.shuffle.KeyFormat;
import howdah.engine.shuffle.KeyWriter;
import howdah.engine.shuffle.Shuffle;
import howdah.engine.shuffle.SortKey;
import howdah.engine.value.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Joins two tables in the shuffle. A key is the join's fields and a byte that puts the partners,
 * from the second side, before the rows of the first. The value is the row's cells.
 *
 * <p>For a {@link PairOrder} with a limit, each side's key goes on with that side's share of the
 * order's leading columns. The reducer then meets the pairs that come first in the result first,
 * and need not form the rest.
 */
public final class JoinPass implements Pass {
  private static final long serialVersionUID = 1;

  static final int PARTNER = 0;
  static final int ROW = 1;

  /** A partner whose null key can match nothing, but which a full join must still write. */
  static final int UNMATCHABLE = 2;

  private final JoinRule rule;
  private final @Nullable PairOrder order;
  private final boolean mayHoldSecond;

  private JoinPass(JoinRule rule, @Nullable PairOrder order, boolean mayHoldSecond) {
    this.rule = rule;
    this.order = order;
    this.mayHoldSecond = mayHoldSecond;
  }

  /** Writes the joined rows in no order that can be relied on. */
  public static JoinPass shuffled(JoinRule rule) {
    return new JoinPass(rule, null, false);
  }

  /**
   * The same, but in memory if the second side is small. That must be the stage's last feed, with
   * no steps, and its cells must be its rows as they are: the keys, and at least one more.
   */
  public static JoinPass adaptive(JoinRule rule) {
    return new JoinPass(rule, null, true);
  }

  /** For any join but a full one. */
  public static JoinPass ordered(JoinRule rule, PairOrder order) {
    return new JoinPass(rule, order, false);
  }

  @Override
  public int groupFields() {
    return rule.first.keys.size();
  }

  @Override
  public Optional<Step> inMemory(String index) {
    return mayHoldSecond ? Optional.of(new LookupStep(rule, index)) : Optional.empty();
  }

  @Override
  public MapStep map(SplitOrigin source, Task task, Shuffle shuffle) {
    boolean partners = source.side() > 0;
    JoinRule.Side side = partners ? rule.second : rule.first;
    KeyWriter fields = KeyWriter.ascending(side.keys);
    KeyWriter leading =
        new KeyWriter(leadingColumnsOf(side, partners ? rule.first.cells.size() : 0));
    Evaluator[] cells = Evaluator.allOf(side.cells);
    Bytes key = new Bytes();
    Bytes value = new Bytes();
    return row -> {
      fields.append(row, key.clear());
      int tag = !partners ? ROW : canMatch(key) ? PARTNER : UNMATCHABLE;
      if (tag != UNMATCHABLE || rule.kind == JoinKind.FULL) {
        shuffle.send(
            leading.append(row, key.append(tag)),
            partners && rule.needsOnlyKeys()
                ? Shuffle.NO_VALUE
                : Evaluator.project(cells, row, value));
      }
    };
  }

  private boolean canMatch(Bytes key) {
    for (int field = 0, at = 0; at < key.length(); at = KeyFormat.skip(key.array(), at, 1)) {
      if (!rule.nullsMatch.get(field++) && KeyFormat.isNull(key.array(), at)) {
        return false;
      }
    }
    return true;
  }

  /** The side's cells start at this position of a joined row. */
  private List<SortKey> leadingColumnsOf(JoinRule.Side side, int position) {
    List<SortKey> keys = new ArrayList<>();
    for (SortKey key : order == null ? Collections.<SortKey>emptyList() : order.leadingColumns()) {
      int own = key.expression().index() - position;
      if (own >= 0 && own < side.cells.size()) {
        keys.add(key.map(column -> side.cells.get(own)));
      }
    }
    return keys;
  }

  @Override
  public ReduceStep reduce(Task task, RowSink out) {
    return new Pairing(rule, task, order == null ? out::write : order.sorting(task, out));
  }
}
