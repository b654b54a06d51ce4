package howdah.sql.binding;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.spelling.IntervalText;
import howdah.engine.value.IntervalFormat;
import howdah.engine.value.Type;
import howdah.error.Messages;
import howdah.sql.relation.Relation;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Reads the intervals that are written out. Months have no one length, so they are no value of the
 * type, and can only move a time.
 */
final class Intervals {
  /** A number of months, and an interval beside them. */
  record Span(Operand months, Operand rest) {}

  private Intervals() {}

  static Term literal(Clause clause, Node node) {
    IntervalText interval = read(clause, node);
    if (interval.months.signum() != 0) {
      throw clause.unsupported(
          node.start(),
          "except to move a date or a time, an interval of months or years",
          "They differ in length. Write it in days, or compare with t + interval '1 month'.");
    }
    return restOf(interval);
  }

  private static Term restOf(IntervalText interval) {
    return Literals.of(IntervalFormat.spell(interval.seconds), Type.INTERVAL);
  }

  static IntervalText read(Clause clause, Node node) {
    IntervalText interval = IntervalText.read(node.text());
    if (interval == null) {
      throw clause.refuse(
          node.start(),
          Messages.quote(node.text())
              + " is not an interval. Write one as interval '1 day 2 hours'. The units are year, quarter, month, week, day, hour, minute, second, millisecond and microsecond, and months must be whole.");
    }
    return interval;
  }

  /** Text in quotes that spells an interval becomes one. Any other node stays as it is. */
  static Node ifSpelledSo(Node node) {
    return node.kind() == Node.Kind.STRING && IntervalText.read(node.text()) != null
        ? node.replacedBy(Node.Kind.INTERVAL, node.text(), List.of())
        : node;
  }

  /** Whether the node is an interval with months, or a multiple of one. */
  static boolean hasMonths(Node node) {
    return factorsOf(node).stream().anyMatch(Intervals::isWrittenWithMonths);
  }

  private static List<Node> factorsOf(Node node) {
    return node.is(Operator.MULTIPLY) ? node.children() : List.of(node);
  }

  private static boolean isWrittenWithMonths(Node node) {
    IntervalText interval =
        node.kind() == Node.Kind.INTERVAL ? IntervalText.read(node.text()) : null;
    return interval != null && interval.months.signum() != 0;
  }

  /** The node must be one that {@link #hasMonths}. */
  static Span span(Clause clause, Node node, Function<Node, Operand> binder) {
    Typing typing = new Typing(clause);
    List<Node> factors = new ArrayList<>(factorsOf(node));
    Node written =
        factors.remove(factors.stream().map(Intervals::isWrittenWithMonths).toList().indexOf(true));
    IntervalText interval = read(clause, written);
    List<Operand> times = factors.stream().map(binder).toList();
    times.forEach(each -> typing.require(each, Type.INTEGER));
    Function<Term, Operand> multiple =
        part ->
            new Operand(
                node,
                times.isEmpty()
                    ? part
                    : typing.apply(
                        Operator.MULTIPLY,
                        Relation.concat(times, List.of(new Operand(written, part)))));
    return new Span(
        multiple.apply(Literals.of(interval.months.toPlainString(), Type.INTEGER)),
        interval.seconds.signum() == 0
            ? new Operand(node, restOf(interval))
            : multiple.apply(restOf(interval)));
  }

  /** The interval of so many seconds, to the microsecond. */
  static Expression rounded(Expression seconds) {
    return Expression.call("#seconds", seconds);
  }

  /** An interval as a decimal of seconds, or the other way round, exactly. */
  static Expression as(Type type, Expression value) {
    return Expression.of(Operator.MULTIPLY, type, List.of(value, Expression.integer(1)));
  }
}
