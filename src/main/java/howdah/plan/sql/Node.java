package howdah.plan.sql;

import howdah.mapreduce.expression.Operator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A parsed expression, before names and types are known.
 *
 * @param text a name, a literal's content, or the name of a function, an {@link Operator} or the
 *     type of a cast
 */
record Node(Kind kind, String text, List<Node> children, int start, int end, int depth) {
  enum Kind {
    NAME,
    NUMBER,
    STRING,
    BOOLEAN,
    NULL,
    INTERVAL,
    STAR,
    CAST,
    TRY_CAST,
    OPERATION,
    CALL,
    DISTINCT_CALL
  }

  static Node leaf(Kind kind, String text, int start, int end) {
    return new Node(kind, text, List.of(), start, end, 1);
  }

  boolean is(Operator operator) {
    return kind == Kind.OPERATION && text.equals(operator.name());
  }

  boolean isLiteral() {
    return kind == Kind.NUMBER || kind == Kind.STRING || kind == Kind.BOOLEAN;
  }

  /** This node, or the first below it, that passes the test. */
  Optional<Node> find(Predicate<Node> test) {
    if (test.test(this)) {
      return Optional.of(this);
    }
    for (Node child : children) {
      Optional<Node> found = child.find(test);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }
}
