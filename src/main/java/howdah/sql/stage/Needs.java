package howdah.sql.stage;

import static java.util.Objects.requireNonNull;

import howdah.sql.relation.Relation;
import howdah.sql.relation.Symbols;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Finds the columns that are used, so that no other is read, computed or shuffled. */
final class Needs {
  private final Symbols symbols;
  private final Map<Relation.Shared, BitSet> ofShared = new HashMap<>();

  Needs(Relation result, BitSet wanted, Symbols symbols) {
    this.symbols = symbols;
    visit(result, wanted);
  }

  /** The symbols that {@code relation} needs from its inputs to give those in {@code wanted}. */
  BitSet below(Relation relation, BitSet wanted) {
    BitSet needed = symbols.readBy(relation.expressions(symbol -> wanted.get(symbol.index())));
    if (!(relation instanceof Relation.Project || relation instanceof Relation.Grouped)) {
      needed.or(wanted);
    }
    return needed;
  }

  /** The symbols that all the users of {@code shared} need together. */
  BitSet of(Relation.Shared shared) {
    return requireNonNull(ofShared.get(shared));
  }

  private void visit(Relation relation, BitSet wanted) {
    symbols.spend(1);
    if (relation instanceof Relation.Shared shared) {
      BitSet all = symbols.readBy(shared.columns());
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
