package howdah.catalog.sql;

import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.expression.Type;
import org.jspecify.annotations.Nullable;

/**
 * A typed expression.
 *
 * @param unclear set if it gives the values of an unclear column as they are
 * @param size its number of nodes, counting those that it shares each time
 */
public record Term(Expression expression, @Nullable String unclear, long size) {
  static Term of(Expression leaf) {
    return new Term(leaf, null, 1);
  }

  public Type type() {
    return expression.type();
  }
}
