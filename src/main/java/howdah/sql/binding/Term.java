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
 * @param element the type of its elements, if it is known to be a list
 */
public record Term(
    Expression expression,
    @Nullable Origin origin,
    @Nullable Rounding rounding,
    @Nullable Type element) {
  /** A column of an input, with the id of that input if it is a dataset. */
  public record Origin(Column column, @Nullable String dataset) {}

  public static Term of(Expression expression) {
    return new Term(expression, null, null, null);
  }

  static Term list(Expression expression, Type element) {
    return new Term(expression, null, null, element);
  }

  static Term quotient(Expression expression) {
    return new Term(expression, null, Rounding.QUOTIENT, null);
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
        roundings.contains(Rounding.QUOTIENT) ? Rounding.QUOTIENT : shared,
        commonElement(operands));
  }

  private static @Nullable Type commonElement(List<Operand> operands) {
    Type common = null;
    for (Operand operand : operands) {
      Type own = operand.type() == Type.NULL ? common : operand.term().element;
      if (common == null
          || common == Type.NULL
          || (common == Type.INTEGER && own == Type.DECIMAL)) {
        common = own;
      }
      if (operand.type() != Type.NULL
          && (own == null
              || (own != Type.NULL
                  && own != common
                  && !(own == Type.INTEGER && common == Type.DECIMAL)))) {
        return null;
      }
    }
    return common;
  }

  /** This term's other properties, with {@code other} as its expression. */
  Term as(Expression other) {
    return new Term(other, origin, rounding, element);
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
