package howdah.sql.stage;

import static java.util.Objects.requireNonNull;

import howdah.engine.value.Type;
import howdah.sql.relation.Relation;
import howdah.sql.relation.Symbols;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds the columns that are used, so that no other is read, computed or shuffled, and the orders
 * that are, so that nothing else is sorted.
 */
final class Needs {
  private final Symbols symbols;

  /** A symbol that is no column. Where it is wanted, so is the order of the rows. */
  private final int order;

  private final Map<Relation.Shared, BitSet> ofShared = new HashMap<>();

  /** It adds the result's order to {@code wanted}. */
  Needs(Relation result, BitSet wanted, Symbols symbols) {
    this.symbols = symbols;
    order = symbols.create("the order", Type.NULL).index();
    wanted.set(order);
    visit(result, wanted);
  }

  boolean wantsOrder(BitSet wanted) {
    return wanted.get(order);
  }

  /** The symbols that {@code relation} needs from its inputs to give those in {@code wanted}. */
  BitSet below(Relation relation, BitSet wanted) {
    BitSet needed = symbols.readBy(relation.expressions(symbol -> wanted.get(symbol.index())));
    if (!(relation instanceof Relation.Project || relation instanceof Relation.Grouped)) {
      needed.or(wanted);
    }
    needed.set(order, needsOrder(relation, wantsOrder(wanted)));
    return needed;
  }

  /** Whether the order of the relation's input bears on its own rows, or on their order. */
  private static boolean needsOrder(Relation relation, boolean ownIsWanted) {
    if (relation instanceof Relation.Window window) {
      return window.keepsInputOrder() && window.input().isOrdered();
    } else if (relation instanceof Relation.Grouped grouped) {
      return grouped.keepsInputOrder();
    }
    boolean keepsIt =
        relation instanceof Relation.Filtering
            || relation instanceof Relation.Project
            || relation instanceof Relation.Expanded
            || relation instanceof Relation.Copies
            || relation instanceof Relation.Union;
    return relation instanceof Relation.Limit || (keepsIt && ownIsWanted);
  }

  /** The symbols that all the users of {@code shared} need together. */
  BitSet of(Relation.Shared shared) {
    return requireNonNull(ofShared.get(shared));
  }

  private void visit(Relation relation, BitSet wanted) {
    symbols.spend(1);
    if (relation instanceof Relation.Shared shared) {
      BitSet all = symbols.readBy(shared.columns());
      all.set(order);
      all.and(wanted);
      all.or(ofShared.getOrDefault(shared, all));
      if (!all.equals(ofShared.put(shared, all))) {
        visit(shared.definition(), all);
      }
    }
    BitSet needed = below(relation, wanted);
    for (Relation input : relation.inputs()) {
      visit(input, needed);
    }
  }
}
