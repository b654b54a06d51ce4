package howdah.plan.sql;

import howdah.error.Messages;
import howdah.mapreduce.expression.Cast;
import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.row.Type;
import java.math.BigDecimal;

/** Turns the values that are written in an expression into the row format's spelling. */
final class Literals {
  private static final int MOST_DIGITS = 100;

  private Literals() {}

  static Term of(String spelling, Type type) {
    return Term.of(Expression.literal(spelling, type));
  }

  static Term number(Clause clause, Node literal) {
    if (literal.text().matches("[\\d.]{1,200}([eE][-+]?\\d{1,3})?")) {
      BigDecimal value = new BigDecimal(literal.text()).stripTrailingZeros();
      if (Math.max(value.precision() - Math.min(value.scale(), 0), value.scale()) <= MOST_DIGITS) {
        boolean fraction = literal.text().contains(".") || value.scale() > 0;
        return of(value.toPlainString(), fraction ? Type.DECIMAL : Type.INTEGER);
      }
    }
    throw clause.refuse(literal.start(), "a number may have at most " + MOST_DIGITS + " digits.");
  }

  /** Whether text in quotes is read as that type when it meets a value of it. */
  static boolean areQuoted(Type type) {
    return type.isTemporal() || type == Type.BOOLEAN;
  }

  static Term quoted(Clause clause, Node literal, Type type) {
    String spelling = Cast.literal(literal.text(), type);
    if (spelling == null) {
      throw clause.refuse(
          literal.start(),
          "%s is not %s. Write one as '%s'."
              .formatted(Messages.quote(literal.text()), type.noun(), type.example()));
    }
    return of(spelling, type);
  }
}
