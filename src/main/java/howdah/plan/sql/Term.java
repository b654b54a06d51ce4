package howdah.plan.sql;

import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.row.Type;
import howdah.table.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A typed expression.
 *
 * @param origin set if it gives the values of an input's column as they are
 */
public record Term(Expression expression, @Nullable Origin origin) {
  /** A column of an input, with the id of that input if it is a dataset. */
  public record Origin(Column column, @Nullable String dataset) {}

  public static Term of(Expression expression) {
    return new Term(expression, null);
  }

  public Type type() {
    return expression.type();
  }

  /** That of the first unclear operand, for a value that may be any of theirs. */
  static @Nullable Origin firstUnclearOrigin(List<Operand> operands) {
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
