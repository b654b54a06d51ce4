package howdah.sql.binding;

import howdah.engine.expression.Expression;
import howdah.engine.value.Type;
import howdah.storage.Column;
import howdah.storage.Rounding;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A typed expression.
 *
 * @param origin set if it gives the values of an input's column as they are
 * @param rounding null if its values are exact
 */
public record Term(Expression expression, @Nullable Origin origin, @Nullable Rounding rounding) {
  /** A column of an input, with the id of that input if it is a dataset. */
  public record Origin(Column column, @Nullable String dataset) {}

  public static Term of(Expression expression) {
    return new Term(expression, null, null);
  }

  static Term quotient(Expression expression) {
    return new Term(expression, null, Rounding.QUOTIENT);
  }

  /** A value that is one of the operands', as a column of a union is. */
  static Term anyOf(Expression expression, List<Operand> operands) {
    List<@Nullable Rounding> roundings = new ArrayList<>();
    operands.stream()
        .filter(each -> each.type() != Type.NULL)
        .forEach(each -> roundings.add(each.term().rounding));
    Rounding shared = roundings.stream().distinct().count() == 1 ? roundings.get(0) : null;
    return new Term(
        expression,
        firstUnclearOrigin(operands),
        roundings.contains(Rounding.QUOTIENT) ? Rounding.QUOTIENT : shared);
  }

  /** This term's origin and rounding, with {@code other} as its expression. */
  Term as(Expression other) {
    return new Term(other, origin, rounding);
  }

  boolean isQuotient() {
    return Rounding.QUOTIENT.equals(rounding);
  }

  public Type type() {
    return expression.type();
  }

  /** The origin of the first operand that is an unclear column, or null if none is. */
  private static @Nullable Origin firstUnclearOrigin(List<Operand> operands) {
    return operands.stream()
        .map(Operand::term)
        .filter(Term::isUnclear)
        .findFirst()
        .map(Term::origin)
        .orElse(null);
  }

  boolean isIdentifier() {
    return origin != null && origin.column().identifier();
  }

  boolean isUnclear() {
    return origin != null && origin.column().unclear() != null;
  }
}
