package howdah.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What follows {@code from}. */
public sealed interface From {
  record Table(Token name, Query.Alias alias) implements From {}

  /** If it is lateral, the query may read the columns of the tables before it. */
  record Derived(Query query, Query.@Nullable Alias alias, boolean lateral) implements From {}

  /**
   * A call that gives rows, as {@code unnest} does. It may read the columns of the tables before
   * it.
   */
  record Call(Node call, boolean withOrdinality, Query.@Nullable Alias alias) implements From {}

  enum Kind {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    SEMI,
    ANTI
  }

  /** A cross join is an inner one with no condition. The position is that of its first keyword. */
  record Join(
      Kind kind,
      From left,
      From right,
      @Nullable Node on,
      List<Token> using,
      boolean natural,
      int position)
      implements From {}
}
