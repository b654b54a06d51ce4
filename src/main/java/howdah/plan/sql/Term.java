package howdah.plan.sql;

import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.row.Type;
import howdah.table.Column;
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

  boolean isIdentifier() {
    return origin != null && origin.column().identifier();
  }

  boolean isUnclear() {
    return origin != null && origin.column().unclear() != null;
  }
}
