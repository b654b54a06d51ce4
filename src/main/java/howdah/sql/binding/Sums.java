package howdah.sql.binding;

import howdah.engine.expression.Cast;
import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.expression.ScalarFunctions;
import howdah.engine.value.Type;
import howdah.error.HowdahException;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Types a chain of {@code +} and {@code -}. Numbers, or intervals, make one flat sum. A step that
 * involves a date or a time stands by itself.
 */
record Sums(Clause clause, Typing typing, Function<Node, Operand> binder) {
  Term of(Node sum) {
    List<Node> terms = new ArrayList<>(sum.children());
    if (terms.size() > 1 && Intervals.hasMonths(terms.get(0))) {
      terms.add(1, terms.remove(0));
    }
    List<Operand> pending = new ArrayList<>(List.of(binder.apply(terms.get(0))));
    for (Node term : terms.subList(1, terms.size())) {
      boolean subtracted = term.is(Operator.NEGATE);
      Node unsigned = subtracted ? term.children().get(0) : term;
      // After a timestamp, '1 day' is an interval. What is taken from a time of day, as '10:00' is,
      // is another time.
      if (pending.get(0).type().hasDate() || (pending.get(0).type() == Type.TIME && !subtracted)) {
        unsigned = Intervals.ifSpelledSo(unsigned);
      }
      pending.add(
          Intervals.hasMonths(unsigned)
              ? addMonths(sum, drain(sum, pending), unsigned, subtracted)
              : add(sum, pending, term, binder.apply(unsigned)));
    }
    return terms.size() > 1 ? drain(sum, pending).term() : typing.apply(Operator.ADD, pending);
  }

  /**
   * Gives the next of the {@code pending} operands. A step with a time takes the place of all of
   * them.
   */
  private Operand add(Node sum, List<Operand> pending, Node term, Operand unsigned) {
    boolean subtracted = term.is(Operator.NEGATE);
    Operand next = unsigned;
    if (!next.type().isTemporal() && !pending.get(0).type().isTemporal()) {
      next = asTimeIfSpelledSo(next);
      pending.set(0, asTimeIfSpelledSo(pending.get(0)));
    }
    Operand first = pending.get(0);
    // Text in quotes, and a column with only nulls, may be the time that an interval moves.
    boolean movesFirst =
        next.type() == Type.INTERVAL
            && pending.size() == 1
            && (first.isQuotedText() || first.type() == Type.NULL);
    if (first.type() == Type.INTERVAL && next.type() == Type.NULL && !subtracted) {
      pending.clear();
      return next;
    }
    return movesFirst || next.type().isTemporal() || first.type().isTemporal()
        ? withTime(sum, drain(sum, pending), next, subtracted)
        : negatedIf(term, next, subtracted);
  }

  /** JSON has no dates, so the value in {@code :day - 7} comes as text. */
  private Operand asTimeIfSpelledSo(Operand operand) {
    return operand.node().text().matches("\\d{4}-\\d\\d-\\d\\d.*") ? asTime(operand) : operand;
  }

  private Operand asTime(Operand operand) {
    return operand.isQuotedText()
        ? new Operand(
            operand.node(),
            Literals.quoted(clause, operand.node(), Cast.typeOfTime(operand.node().text())))
        : operand;
  }

  /** Empties {@code pending}, and returns the sum of the operands that were in it. */
  private Operand drain(Node sum, List<Operand> pending) {
    Operand total =
        pending.size() == 1
            ? pending.get(0)
            : new Operand(sum, typing.apply(Operator.ADD, pending));
    pending.clear();
    return total;
  }

  private Operand negatedIf(Node node, Operand operand, boolean negated) {
    return negated ? new Operand(node, typing.apply(Operator.NEGATE, List.of(operand))) : operand;
  }

  private Operand addMonths(Node sum, Operand time, Node interval, boolean subtracted) {
    Intervals.Span span = Intervals.span(clause, interval, binder);
    Operand moved =
        call(sum, "date_add", "month", negatedIf(interval, span.months(), subtracted), time);
    return span.rest().term().expression().equals(Expression.literal("PT0S", Type.INTERVAL))
        ? moved
        : move(sum, moved, negatedIf(interval, span.rest(), subtracted));
  }

  /**
   * The rules are PostgreSQL's. A date and a number of days make a date, and two dates differ by
   * days.
   */
  private Operand withTime(Node sum, Operand left, Operand right, boolean subtracted) {
    if (subtracted && isDate(left) && isDate(right)) {
      List<Operand> dates = alike(right, left);
      return call(sum, "date_diff", "day", dates.get(0), dates.get(1));
    } else if (right.type() == Type.INTERVAL) {
      return move(sum, asTime(left), negatedIf(sum, right, subtracted));
    }
    boolean startsWithTime =
        left.type().isTemporal()
            && (left.type() == Type.DATE || right.type() != Type.DATE || subtracted);
    Operand time = startsWithTime ? left : right;
    Operand other = startsWithTime ? right : left;
    typing.refuseIfUnclear(other);
    if (subtracted
        && (other.type().isTemporal() || other.isQuotedText() || other.type() == Type.NULL)) {
      List<Operand> ends = alike(left, right);
      return new Operand(
          sum,
          Term.of(
              Expression.of(
                  Operator.ADD,
                  Type.INTERVAL,
                  List.of(
                      ends.get(0).term().expression(),
                      Expression.of(
                          Operator.NEGATE,
                          Type.INTERVAL,
                          List.of(ends.get(1).term().expression()))))));
    } else if (other.type() == Type.NULL && time.type() != Type.DATE) {
      return other;
    } else if (subtracted && !startsWithTime) {
      throw refusal(sum);
    } else if (other.type() == Type.INTERVAL
        || (other.type() == Type.TIME && time.type() == Type.DATE)) {
      return move(sum, time, new Operand(sum, typing.cast(Operator.CAST, other, Type.INTERVAL)));
    } else if (time.type() != Type.DATE
        || (other.type() != Type.INTEGER && other.type() != Type.NULL)) {
      throw refusal(sum);
    }
    return new Operand(
        sum,
        typing.cast(
            Operator.CAST,
            call(sum, "date_add", "day", negatedIf(sum, other, subtracted), time),
            Type.DATE));
  }

  private List<Operand> alike(Operand first, Operand second) {
    List<Operand> both = new ArrayList<>(List.of(first, second));
    typing.unify(both, List.of(0, 1));
    return both;
  }

  /** A date and an interval make a timestamp. */
  private Operand move(Node sum, Operand time, Operand interval) {
    Operand start =
        time.type() == Type.DATE
            ? new Operand(time.node(), typing.cast(Operator.CAST, time, Type.TIMESTAMP))
            : time;
    return new Operand(sum, typing.call(sum, ScalarFunctions.of("+", 2), List.of(start, interval)));
  }

  /** Quoted text may spell a date, and a column with only nulls may be a column of dates. */
  private static boolean isDate(Operand operand) {
    return operand.type() == Type.DATE || operand.type() == Type.NULL || operand.isQuotedText();
  }

  private Operand call(Node sum, String function, String unit, Operand first, Operand second) {
    Operand unitName =
        new Operand(
            Node.leaf(Node.Kind.STRING, unit, sum.start(), sum.end()),
            Literals.of(unit, Type.STRING));
    return new Operand(
        sum, typing.call(sum, ScalarFunctions.of(function, 3), List.of(unitName, first, second)));
  }

  private HowdahException refusal(Node sum) {
    return clause.refuse(
        sum.start(),
        "these cannot be added or subtracted. To move a time, add an interval, as in + n * interval '1 hour'.");
  }
}
