package howdah.sql.relation;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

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

  /**
   * Keys of which one is equal wherever the condition holds: one from each branch of an {@code or},
   * or for each item of an {@code in}. There are none if the condition gives no such keys.
   */
  public static List<Equality> alternativesIn(
      Expression condition, BitSet left, BitSet right, Symbols symbols) {
    List<Expression> parts = condition.arguments();
    List<Expression> branches =
        switch (condition.operator()) {
          case OR -> parts;
          case IN ->
              parts.stream()
                  .skip(1)
                  .map(item -> Expression.test(Operator.EQUAL, parts.get(0), item))
                  .toList();
          default -> List.of();
        };
    Set<Equality> keys = new LinkedHashSet<>();
    for (Expression branch : branches) {
      List<Equality> own =
          Conditions.split(List.of(branch)).stream()
              .filter(part -> !part.canFail())
              .flatMap(part -> of(part, left, right, symbols).stream())
              .sorted(Comparator.comparing(key -> key.left.isConstant() || key.right.isConstant()))
              .limit(1)
              .toList();
      own = own.isEmpty() ? alternativesIn(branch, left, right, symbols) : own;
      if (own.isEmpty()) {
        return List.of();
      }
      keys.addAll(own);
    }
    return List.copyOf(keys);
  }
}
