package howdah.sql.relation;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import java.util.BitSet;
import java.util.Optional;

/** A join's condition that one side's value equals the other's, and so can be a key. */
public record Equality(Expression left, Expression right, boolean nullsMatch) {
  /** The condition as a key between the two sides, if it is one. A constant suits either side. */
  public static Optional<Equality> of(
      Expression condition, BitSet left, BitSet right, Symbols symbols) {
    boolean nullsMatch = condition.operator() == Operator.NOT_DISTINCT;
    for (int first = 0;
        first < 2 && (nullsMatch || condition.operator() == Operator.EQUAL);
        first++) {
      Expression own = condition.arguments().get(first);
      Expression other = condition.arguments().get(1 - first);
      if (symbols.readsOnly(own, left) && symbols.readsOnly(other, right)) {
        return Optional.of(new Equality(own, other, nullsMatch));
      }
    }
    return Optional.empty();
  }
}
