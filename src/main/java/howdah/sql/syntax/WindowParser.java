package howdah.sql.syntax;

import howdah.error.Messages;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses what may follow a call, windows, and orders. */
record WindowParser(Tokens tokens, Supplier<Node> expression) {
  /** Reads what may stand after a call's arguments, within its brackets. */
  Node.Suffixes innerSuffixes() {
    boolean ignoresNulls = ignoresNulls();
    return new Node.Suffixes(orderBy(), false, ignoresNulls, null, null);
  }

  private boolean ignoresNulls() {
    return !tokens.accept("respect", "nulls") && tokens.accept("ignore", "nulls");
  }

  /** Reads what may follow the brackets. It is null if the call has no suffix at all. */
  Node.@Nullable Suffixes suffixes(Node.Suffixes inner) {
    boolean withinGroup = inner.order().isEmpty() && tokens.accept("within", "group");
    List<Query.Ordering> order =
        withinGroup
            ? tokens.inBrackets(() -> after(this::orderings, "order", "by"))
            : inner.order();
    Node filter =
        tokens.at("filter", "(")
            ? after(() -> tokens.inBrackets(() -> after(expression, "where")), "filter")
            : null;
    boolean ignoresNulls = ignoresNulls() || inner.ignoresNulls();
    Token next = tokens.peek(1);
    boolean over =
        tokens.at("over") && (next.is("(") || (next.isName() && !Tokens.isKeyword(next)));
    if (over && !tokens.clause.isStatement()) {
      throw tokens.clause.unsupported(
          tokens.peek().start(), "outside a sql job, a window", "Use the job type sql.");
    }
    Window window = over ? after(this::windowOrName, "over") : null;
    Node.Suffixes all = new Node.Suffixes(order, withinGroup, ignoresNulls, filter, window);
    return all.equals(Node.Suffixes.NONE) ? null : all;
  }

  private Window windowOrName() {
    return tokens.at("(") ? window() : new Window(tokens.name(), List.of(), List.of(), null);
  }

  Window window() {
    return tokens.inBrackets(
        () -> {
          boolean named =
              tokens.peek().isName()
                  && !tokens.at("partition", "by")
                  && !tokens.at("order", "by")
                  && unit().isEmpty();
          Token base = named ? tokens.take() : null;
          List<Node> partitionBy =
              tokens.accept("partition", "by") ? tokens.separatedBy(",", expression) : List.of();
          List<Query.Ordering> orderBy = orderBy();
          return new Window(base, partitionBy, orderBy, unit().map(this::frame).orElse(null));
        });
  }

  /** Empty unless {@code order by} comes next. */
  List<Query.Ordering> orderBy() {
    return tokens.accept("order", "by") ? orderings() : List.of();
  }

  private List<Query.Ordering> orderings() {
    return tokens.separatedBy(",", this::ordering);
  }

  private Query.Ordering ordering() {
    Node key = expression.get();
    boolean descending = !tokens.accept("asc") && tokens.accept("desc");
    return new Query.Ordering(
        key, descending, !tokens.accept("nulls", "last") && tokens.accept("nulls", "first"));
  }

  private Optional<Window.Unit> unit() {
    return Stream.of(Window.Unit.values()).filter(unit -> tokens.at(unit.name())).findFirst();
  }

  private Window.Frame frame(Window.Unit unit) {
    tokens.take();
    boolean between = tokens.accept("between");
    Window.Bound start = bound("preceding");
    Window.Bound end = between ? after(() -> bound("following"), "and") : new Window.Bound(0, null);
    return new Window.Frame(unit, start, end);
  }

  /** {@code unboundedWay} is the one direction in which this end of a frame may be unbounded. */
  private Window.Bound bound(String unboundedWay) {
    if (tokens.accept("current", "row")) {
      return new Window.Bound(0, null);
    }
    Node distance = tokens.accept("unbounded") ? null : expression.get();
    if (distance == null
        ? !tokens.at(unboundedWay)
        : !tokens.at("preceding") && !tokens.at("following")) {
      throw tokens.expected(
          distance == null ? Messages.quote(unboundedWay) : "preceding or following");
    }
    return new Window.Bound(tokens.take().is("preceding") ? -1 : 1, distance);
  }

  private <T> T after(Supplier<T> rest, String... words) {
    Stream.of(words).forEach(tokens::expect);
    return rest.get();
  }
}
