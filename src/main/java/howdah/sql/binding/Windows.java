package howdah.sql.binding;

import static java.util.Objects.requireNonNull;

import howdah.engine.aggregate.Aggregate;
import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.sort.SortKey;
import howdah.engine.spelling.IntervalText;
import howdah.engine.value.Type;
import howdah.engine.window.Edge;
import howdah.engine.window.WindowFunction;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.text.Names;
import howdah.sql.relation.Relation;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import howdah.sql.syntax.Query;
import howdah.sql.syntax.Token;
import howdah.sql.syntax.Window;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;

/** Reads one call that has {@code over} after it. */
final class Windows {
  /** The window functions that are not aggregates, each with its parameters. */
  private static final List<String> USAGES =
      List.of(
          "row_number()",
          "rank()",
          "dense_rank()",
          "percent_rank()",
          "cume_dist()",
          "ntile(parts)",
          "lag(x, rows, default)",
          "lead(x, rows, default)",
          "first_value(x)",
          "last_value(x)",
          "nth_value(x, n)");

  static final List<String> NAMES =
      USAGES.stream().map(usage -> StringUtils.substringBefore(usage, '(')).toList();

  /** A task holds the values that {@code ignore nulls} counts. */
  private static final int MOST_VALUES_PASSED = 100;

  private final Clause clause;
  private final Node call;
  private final Scope.Block block;

  private final Binder binder;
  private final Typing typing;
  private final Window window;
  private final List<Expression> partitionBy = new ArrayList<>();
  private final List<SortKey> orderBy = new ArrayList<>();

  Windows(Clause clause, Scope scope, Node call) {
    this.clause = clause;
    this.call = call;
    block = requireNonNull(scope.block());
    if (block.windows() == null) {
      throw clause.refuse(
          call.start(),
          "a window function cannot stand here. It belongs in the select list or order by, and not inside another or an aggregate; to filter by it, put a query around this one.");
    }

    binder = new Binder(clause, scope.withoutWindows());
    typing = new Typing(clause);
    window = withBase(requireNonNull(call.suffixes().over()), new LinkedHashMap<>(block.windows()));
  }

  /** Merges in the base window. Each is removed from {@code named}, so none can build on itself. */
  private Window withBase(Window own, Map<String, Window> named) {
    Token name = own.base();
    if (name == null) {
      return own;
    }
    Window found = named.remove(Names.key(name.text()));
    if (found == null) {
      throw clause.refuse(
          name.start(),
          "there is no window "
              + Messages.quote(name.text())
              + "."
              + Messages.suggest(name.text(), named.keySet()));
    }
    Window base = withBase(found, named);
    if (!own.partitionBy().isEmpty()
        || (!own.orderBy().isEmpty() && !base.orderBy().isEmpty())
        || (base.frame() != null && (own.frame() != null || !own.orderBy().isEmpty()))) {
      throw clause.refuse(
          name.start(), "a window can only add an order or a frame to the one that it names.");
    }
    return new Window(
        null,
        base.partitionBy(),
        Relation.concat(base.orderBy(), own.orderBy()),
        own.frame() == null ? base.frame() : own.frame());
  }

  Term term() {
    window.partitionBy().forEach(key -> partitionBy.add(binder.bind(key).term().expression()));
    window
        .orderBy()
        .forEach(
            each ->
                orderBy.addAll(typing.sortKeys(binder.bind(each.key()), each, orderBy.isEmpty())));
    Window.Frame frame = window.frame();
    Edge start = frame == null ? Edge.FIRST : edge(frame.unit(), frame.start());
    Edge end = frame == null ? Edge.peers(0) : edge(frame.unit(), frame.end());
    if (Aggregates.NAMES.contains(call.text())) {
      return new Aggregates(clause, binder, aggregate -> aggregate(aggregate, start, end)).of(call);
    }
    checkUsage();
    List<Node> arguments = call.children();
    return switch (call.text()) {
      case "row_number" -> Term.of(number(WindowFunction.Kind.ROW_NUMBER));
      case "rank" -> Term.of(number(WindowFunction.Kind.RANK));
      case "dense_rank" -> Term.of(number(WindowFunction.Kind.DENSE_RANK));
      case "percent_rank" -> Term.quotient(percentRank());
      case "cume_dist" ->
          Term.quotient(
              Aggregates.decimal(
                  Operator.DIVIDE, rows(Edge.FIRST, Edge.peers(0)), rows(Edge.FIRST, Edge.LAST)));
      case "ntile" -> {
        long parts = Literals.whole(clause, arguments.get(0), "the number of parts", 1);
        yield Term.of(
            add(
                new WindowFunction(
                    WindowFunction.Kind.NTILE, Expression.NULL, parts, Edge.FIRST, Edge.LAST),
                Type.INTEGER));
      }
      case "lag" -> neighbour(-1);
      case "lead" -> neighbour(1);
      case "first_value" -> pick(1, false, start, end);
      case "last_value" -> pick(1, true, start, end);
      default -> pick(Literals.whole(clause, arguments.get(1), "n", 1), false, start, end);
    };
  }

  private void checkUsage() {
    if (!NAMES.contains(call.text())) {
      throw !Binder.functionsOf(clause).contains(call.text())
          ? Binder.unknownFunction(clause, call)
          : clause.refuse(
              call.start(),
              call.text()
                  + " is neither an aggregate nor a window function, so over cannot follow it.");
    }
    String usage = USAGES.get(NAMES.indexOf(call.text()));
    int most = usage.endsWith("()") ? 0 : 1 + StringUtils.countMatches(usage, ',');
    int given = call.children().size();
    if (given > most
        || given < (usage.contains("default") ? 1 : most)
        || call.kind() == Node.Kind.DISTINCT_CALL
        || call.suffixes().filter() != null
        || !call.suffixes().order().isEmpty()
        || (call.suffixes().ignoresNulls() && !usage.contains("(x"))) {
      throw clause.refuse(call.start(), "write it as " + usage + " over (…).");
    }
  }

  private Edge edge(Window.Unit unit, Window.Bound bound) {
    Node distance = bound.distance();
    if (distance == null && bound.direction() != 0) {
      return bound.direction() < 0 ? Edge.FIRST : Edge.LAST;
    } else if (distance != null && unit == Window.Unit.RANGE) {
      return rangeEdge(distance, bound.direction());
    }
    long offset =
        distance == null
            ? 0
            : bound.direction() * Literals.whole(clause, distance, "the distance", 0);
    return unit == Window.Unit.ROWS ? Edge.rows(offset) : Edge.peers(offset);
  }

  /** The edge where the sort key is {@code distance} before or after the current row's key. */
  private Edge rangeEdge(Node distance, int direction) {
    if (window.orderBy().size() != 1) {
      throw clause.refuse(
          distance.start(), "with a distance, range needs an order of exactly one key.");
    }
    boolean negative =
        distance.kind() == Node.Kind.INTERVAL
            ? isNegative(Intervals.read(clause, distance))
            : Literals.constant(clause, distance, "a distance that is no interval").signum() < 0;
    if (negative) {
      throw clause.refuse(distance.start(), "the distance cannot be negative.");
    }
    Query.Ordering order = window.orderBy().get(0);
    Operand key = binder.bind(order.key());
    if (key.type() == Type.TIME) {
      throw clause.unsupported(
          distance.start(), "a range over a time of day", "Order by extract(epoch from …).");
    }
    Node signed =
        (direction < 0) == order.descending()
            ? distance
            : distance.replacedBy(Node.Kind.OPERATION, Operator.NEGATE.name(), List.of(distance));
    Operand reach =
        binder.bind(
            distance.replacedBy(
                Node.Kind.OPERATION, Operator.ADD.name(), List.of(order.key(), signed)));
    List<Expression> sides =
        typing.apply(Operator.LESS, List.of(key, reach)).expression().arguments();
    return Edge.values(new SortKey(sides.get(0), order.descending()), sides.get(1), direction);
  }

  private static boolean isNegative(IntervalText interval) {
    return interval.months.signum() < 0 || interval.seconds.signum() < 0;
  }

  private Expression aggregate(Aggregate aggregate, Edge start, Edge end) {
    WindowFunction.Kind kind =
        switch (aggregate.kind()) {
          case COUNT -> WindowFunction.Kind.COUNT;
          case SUM -> WindowFunction.Kind.SUM;
          case MIN -> WindowFunction.Kind.MIN;
          case MAX -> WindowFunction.Kind.MAX;
          case COUNT_DISTINCT, SUM_DISTINCT, PERCENTILE, SEQUENCE ->
              throw clause.unsupported(
                  call.start(),
                  "over a window, "
                      + (aggregate.kind() == Aggregate.Kind.SEQUENCE
                          ? call.text()
                          : "a percentile or distinct"),
                  "Compute it with group by, and join that.");
        };
    return add(new WindowFunction(kind, aggregate.argument(), 0, start, end), aggregate.type());
  }

  private Expression number(WindowFunction.Kind kind) {
    return add(WindowFunction.numbering(kind), Type.INTEGER);
  }

  private Expression rows(Edge start, Edge end) {
    return aggregate(Aggregate.countOfRows(), start, end);
  }

  /** In a partition of one row the divisor is zero, and the percent rank is 0. */
  private Expression percentRank() {
    UnaryOperator<Expression> lessOne =
        value -> Aggregates.decimal(Operator.ADD, value, Expression.integer(-1));
    Expression share =
        Aggregates.decimal(
            Operator.DIVIDE,
            lessOne.apply(number(WindowFunction.Kind.RANK)),
            lessOne.apply(rows(Edge.FIRST, Edge.LAST)));
    return Expression.call("coalesce", share, Expression.integer(0));
  }

  /** Binds lag or lead: the value in a frame of one row, or the default if there is no such row. */
  private Term neighbour(int direction) {
    List<Node> arguments = call.children();
    long distance =
        arguments.size() > 1
            ? Literals.whole(clause, arguments.get(1), "the number of rows", -Edge.FARTHEST)
            : 1;
    long offset = direction * distance;
    Edge row = Edge.rows(offset);
    boolean skipsNulls = call.suffixes().ignoresNulls() && offset != 0;
    Term value =
        !skipsNulls
            ? pick(1, false, row, row)
            : offset < 0
                ? pick(-offset, true, Edge.FIRST, Edge.rows(-1))
                : pick(offset, false, Edge.rows(1), Edge.LAST);
    if (arguments.size() < 3) {
      return value;
    }
    Term absent =
        Term.of(
            skipsNulls
                ? Expression.test(Operator.IS_NULL, value.expression())
                : Expression.test(Operator.EQUAL, rows(row, row), Expression.integer(0)));
    return typing.apply(
        Operator.CASE,
        List.of(
            new Operand(call, absent), binder.bind(arguments.get(2)), new Operand(call, value)));
  }

  /**
   * The frame's value number {@code n}. Only with {@code ignore nulls} is that counted from the end
   * for any but the last.
   */
  private Term pick(long n, boolean fromEnd, Edge start, Edge end) {
    boolean skipsNulls = call.suffixes().ignoresNulls();
    if (skipsNulls && n > MOST_VALUES_PASSED) {
      throw HowdahException.overLimit(
          clause.path(),
          "with ignore nulls, "
              + call.text()
              + " is over the limit of "
              + MOST_VALUES_PASSED
              + " values.");
    }
    WindowFunction.Kind kind =
        skipsNulls
            ? (fromEnd ? WindowFunction.Kind.NTH_LAST_PRESENT : WindowFunction.Kind.NTH_PRESENT)
            : fromEnd ? WindowFunction.Kind.LAST_VALUE : WindowFunction.Kind.NTH_VALUE;
    Term value = binder.bind(call.children().get(0)).term();
    return value.as(add(new WindowFunction(kind, value.expression(), n, start, end), value.type()));
  }

  private Expression add(WindowFunction function, Type type) {
    return block
        .additions()
        .window(
            partitionBy,
            orderBy,
            function,
            () -> block.queries().newWindowFunction(call.text(), type));
  }
}
