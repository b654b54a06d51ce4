package howdah.sql.syntax;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A parsed statement or subquery. */
public sealed interface Query extends Node.Detail {
  /** An item of a select list. Its node may be a star. */
  record Output(Node node, @Nullable String alias) {}

  record Ordering(Node key, boolean descending, boolean nullsFirst) {}

  /** The name of a table within a query, and new names for its first columns. */
  record Alias(Token name, List<Token> columns) {}

  record Definition(Alias alias, Query query) {}

  /** {@code windows} has the named windows, each under the {@code Names.key} of its name. */
  record Select(
      boolean distinct,
      List<Node> distinctOn,
      List<Output> outputs,
      @Nullable From from,
      @Nullable Node where,
      @Nullable GroupBy groupBy,
      @Nullable Node having,
      Map<String, Window> windows,
      @Nullable Node qualify)
      implements Query {}

  /** Each of the sets has the positions of some keys, by which the rows are grouped once. */
  record GroupBy(List<Node> keys, List<BitSet> sets) {}

  record Values(List<List<Node>> rows) implements Query {}

  /** The operator is {@code union}, {@code intersect} or {@code except}. */
  record Combination(Token operator, boolean all, Query left, Query right) implements Query {}

  record Ordered(Query body, List<Ordering> orderBy) implements Query {}

  record Limited(Query body, @Nullable Node limit, @Nullable Node offset) implements Query {}

  record With(boolean recursive, List<Definition> definitions, Query body) implements Query {}
}
