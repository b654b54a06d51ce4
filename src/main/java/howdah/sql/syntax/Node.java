package howdah.sql.syntax;

import howdah.engine.expression.Operator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A parsed expression, before names and types are known.
 *
 * @param text a name, a literal's content, or the name of a function, an {@link Operator} or the
 *     type of a cast
 */
public record Node(
    Kind kind,
    String text,
    List<Node> children,
    @Nullable Detail detail,
    int start,
    int end,
    int depth) {
  public enum Kind {
    NAME,
    NUMBER,
    /** A number from the request's values, which is neither a position nor a column's name. */
    GIVEN_NUMBER,
    STRING,
    BOOLEAN,
    NULL,
    INTERVAL,
    STAR,
    CAST,
    TRY_CAST,
    OPERATION,
    CALL,
    DISTINCT_CALL,
    /** Several values in brackets. */
    ROW,
    SUBQUERY,
    EXISTS,
    /** Whether the operator in {@code text} holds between the child and any row of the query. */
    ANY
  }

  /** What some kinds of node have beside their children. */
  public sealed interface Detail permits Prefix, Suffixes, Query {}

  /** The part of a name before its first dot, which may be a table's name. */
  public record Prefix(String table) implements Detail {}

  /**
   * What may follow a call's arguments.
   *
   * @param order the one after the arguments, or else after {@code within group}
   */
  public record Suffixes(
      List<Query.Ordering> order,
      boolean withinGroup,
      boolean ignoresNulls,
      @Nullable Node filter,
      @Nullable Window over)
      implements Detail {
    static final Suffixes NONE = new Suffixes(List.of(), false, false, null, null);

    List<Node> nodes() {
      return Stream.of(
              order.stream().map(Query.Ordering::key),
              Stream.ofNullable(filter),
              Stream.ofNullable(over).flatMap(window -> window.nodes().stream()))
          .flatMap(nodes -> nodes)
          .toList();
    }
  }

  public static Node leaf(Kind kind, String text, int start, int end) {
    return new Node(kind, text, List.of(), null, start, end, 1);
  }

  /** A node that stands in this one's place in the text. */
  public Node replacedBy(Kind other, String otherText, List<Node> otherChildren) {
    return new Node(other, otherText, otherChildren, null, start, end, depth + 1);
  }

  public boolean is(Operator operator) {
    return kind == Kind.OPERATION && text.equals(operator.name());
  }

  public boolean isLiteral() {
    return isNumber() || kind == Kind.STRING || kind == Kind.BOOLEAN;
  }

  /** Whether it is the literal null, of any type. */
  public boolean isNull() {
    return kind == Kind.NULL || (kind == Kind.CAST && children.get(0).isNull());
  }

  public boolean isNumber() {
    return kind == Kind.NUMBER || kind == Kind.GIVEN_NUMBER;
  }

  public boolean isCall() {
    return kind == Kind.CALL || kind == Kind.DISTINCT_CALL;
  }

  public Suffixes suffixes() {
    return detail instanceof Suffixes suffixes ? suffixes : Suffixes.NONE;
  }

  public Optional<Query> query() {
    return detail instanceof Query query ? Optional.of(query) : Optional.empty();
  }

  /** Whether this node or one below it passes the test. It does not look into subqueries. */
  public boolean has(Predicate<Node> test) {
    if (test.test(this)) {
      return true;
    }
    for (List<Node> below :
        List.of(children, detail == null ? List.<Node>of() : suffixes().nodes())) {
      for (Node node : below) {
        if (node.has(test)) {
          return true;
        }
      }
    }
    return false;
  }
}
