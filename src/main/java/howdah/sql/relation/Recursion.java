package howdah.sql.relation;

import static java.util.Objects.requireNonNull;

import howdah.engine.expression.Expression;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes a {@link Relation.Recursive}. The parts of its step that do not read the round before
 * become its inputs, and so are computed once.
 */
public final class Recursion {
  /**
   * A round is taken to be larger than any table, so that a join holds the table, and indexes it
   * once.
   */
  private static final long ROWS_OF_A_ROUND = 1L << 40;

  private final Symbols symbols;
  private final Relation.Read round;
  private final Estimates estimates = new Estimates();
  private final Map<Relation.Shared, Boolean> sharedReadsRound = new HashMap<>();
  private final Map<Relation.Shared, Relation> rewritten = new HashMap<>();
  private final List<Relation> inputs = new ArrayList<>();
  private final List<List<Expression>> cells = new ArrayList<>();

  /** The symbols that the parts which read the round need. */
  private final BitSet needed = new BitSet();

  /** The round before has these columns. */
  public Recursion(String name, List<Expression> columns, Symbols symbols) {
    this.symbols = symbols;
    round = new Relation.Read(0, name, ROWS_OF_A_ROUND, columns, null);
  }

  /** What the step reads for the round before. */
  public Relation round() {
    return round;
  }

  /** {@code first} and {@code step} both give the {@code columns}. */
  public Relation of(Relation first, Relation step, List<Expression> columns, boolean distinct) {
    inputs.add(first);
    cells.add(columns);
    needed.or(symbols.readBy(columns));
    // Joins are ordered first, since two tables that are written side by side may have no condition
    // between them.
    Relation optimized = Optimizer.optimize(step, symbols, estimates);
    noteNeeds(optimized, new HashSet<>());
    Relation repeated = withInputs(optimized);
    return new Relation.Recursive(round.name(), inputs, cells, repeated, distinct);
  }

  private boolean readsRound(Relation relation) {
    symbols.spend(1);
    if (relation instanceof Relation.Shared shared) {
      if (!sharedReadsRound.containsKey(shared)) {
        sharedReadsRound.put(shared, readsRound(shared.definition()));
      }
      return requireNonNull(sharedReadsRound.get(shared));
    }
    return round.equals(relation) || relation.inputs().stream().anyMatch(this::readsRound);
  }

  private void noteNeeds(Relation relation, Set<Relation.Shared> seen) {
    if (readsRound(relation)) {
      needed.or(symbols.readBy(relation.expressions(symbol -> true)));
      relation.inputs().forEach(input -> noteNeeds(input, seen));
      if (relation instanceof Relation.Shared shared && seen.add(shared)) {
        noteNeeds(shared.definition(), seen);
      }
    }
  }

  private Relation withInputs(Relation relation) {
    if (!readsRound(relation)) {
      List<Expression> used =
          relation.columns().stream().filter(each -> needed.get(each.index())).toList();
      inputs.add(relation);
      cells.add(used);
      return new Relation.Read(
          inputs.size() - 1, "a fixed part", (long) estimates.of(relation).rows(), used, null);
    } else if (relation instanceof Relation.Shared shared) {
      if (!rewritten.containsKey(shared)) {
        rewritten.put(shared, withInputs(shared.definition()).shared());
      }
      return requireNonNull(rewritten.get(shared));
    }
    return relation.mapInputs(this::withInputs);
  }
}
