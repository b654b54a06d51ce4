package howdah.sql.binding;

import howdah.engine.expression.Cast;
import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import howdah.engine.window.Edge;
import howdah.error.Messages;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import java.math.BigDecimal;

/** Turns the values that are written in an expression into Howdah's spelling. */
final class Literals {
  private Literals() {}

  static Term of(String spelling, Type type) {
    return Term.of(Expression.literal(spelling, type));
  }

  static Term number(Clause clause, Node literal) {
    BigDecimal value = Decimal.read(literal.text(), 2 * Decimal.MOST_GIVEN_DIGITS);
    if (value != null && Decimal.mayBeGiven(value)) {
      boolean fraction = literal.text().contains(".") || value.scale() > 0;
      return of(value.toPlainString(), fraction ? Type.DECIMAL : Type.INTEGER);
    }
    throw clause.refuse(
        literal.start(), "a number may have at most " + Decimal.MOST_GIVEN_DIGITS + " digits.");
  }

  /** Reads a literal number with an optional sign. {@code noun} names it in an error. */
  static BigDecimal constant(Clause clause, Node node, String noun) {
    Node unsigned = node.is(Operator.NEGATE) ? node.children().get(0) : node;
    if (!unsigned.isNumber()) {
      throw clause.refuse(
          node.start(),
          noun
              + " must be a number, written out or given as a value. Anything else is not supported.");
    }
    BigDecimal value = new BigDecimal(number(clause, unsigned).expression().literal());
    return node.is(Operator.NEGATE) ? value.negate() : value;
  }

  /** Like {@link #constant}, for a whole number. It is capped at {@link Edge#FARTHEST}. */
  static long whole(Clause clause, Node node, String noun, long least) {
    BigDecimal value = constant(clause, node, noun);
    if (value.scale() > 0 || value.compareTo(BigDecimal.valueOf(least)) < 0) {
      throw clause.refuse(
          node.start(),
          noun + " must be a whole number" + (least < 0 ? "." : " of at least " + least + "."));
    }
    return value.min(BigDecimal.valueOf(Edge.FARTHEST)).longValue();
  }

  /** Whether text in quotes is converted to {@code type} when it meets a value of that type. */
  static boolean isWrittenInQuotes(Type type) {
    return type.isTemporal() || type == Type.INTERVAL || type == Type.BOOLEAN;
  }

  static Term quoted(Clause clause, Node literal, Type type) {
    String spelling = Cast.literal(literal.text(), type);
    if (spelling == null
        && type == Type.DATE
        && Cast.typeOfTime(literal.text()) == Type.TIMESTAMP) {
      throw clause.refuse(
          literal.start(),
          Messages.quote(literal.text())
              + " is not a date, since it has a time of day. Leave that out, or write timestamp in front of it.");
    } else if (spelling == null) {
      throw clause.refuse(
          literal.start(),
          "%s is not %s. Write one as '%s'."
              .formatted(Messages.quote(literal.text()), type.noun(), type.example()));
    }
    return of(spelling, type);
  }
}
