package howdah.sql.binding;

import static java.util.Objects.requireNonNull;

import howdah.engine.expression.Cast;
import howdah.engine.expression.Operator;
import howdah.engine.expression.ScalarFunctions;
import howdah.engine.value.Type;
import howdah.error.HowdahException;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Types a chain of {@code +} and {@code -}. Numbers make one flat sum. A step that involves a date
 * or a time becomes a call of {@code date_add} or {@code date_diff}.
 */
record Sums(Clause clause, Typing typing, Function<Node, Operand> binder) {
  private static final Pattern INTERVAL = Pattern.compile("\\+?(-?\\d{1,18})\\s*([a-zA-Z]+)");

  Term of(Node sum) {
    List<Node> terms = new ArrayList<>(sum.children());
    if (terms.size() > 1 && terms.get(0).kind() == Node.Kind.INTERVAL) {
      terms.add(1, terms.remove(0));
    }
    List<Operand> pending = new ArrayList<>(List.of(binder.apply(terms.get(0))));
    for (Node term : terms.subList(1, terms.size())) {
      boolean subtracted = term.is(Operator.NEGATE);
      Node unsigned = subtracted ? term.children().get(0) : term;
      Operand next;
      if (unsigned.kind() == Node.Kind.INTERVAL) {
        next = addInterval(sum, drain(sum, pending), unsigned, subtracted);
      } else {
        next = binder.apply(unsigned);
        if (!next.type().isTemporal() && !pending.get(0).type().isTemporal()) {
          next = asTimeIfSpelledSo(next);
          pending.set(0, asTimeIfSpelledSo(pending.get(0)));
        }
        next =
            next.type().isTemporal() || pending.get(0).type().isTemporal()
                ? dateArithmetic(sum, drain(sum, pending), next, subtracted)
                : negatedIf(term, next, subtracted);
      }
      pending.add(next);
    }
    return terms.size() > 1 ? drain(sum, pending).term() : typing.apply(Operator.ADD, pending);
  }

  /** JSON has no dates, so the value in {@code :day - 7} comes as text. */
  private Operand asTimeIfSpelledSo(Operand operand) {
    String text = operand.node().text();
    return operand.isQuotedText() && text.matches("\\d{4}-\\d\\d-\\d\\d.*")
        ? new Operand(
            operand.node(), Literals.quoted(clause, operand.node(), Cast.typeOfTime(text)))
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

  private Operand addInterval(Node sum, Operand time, Node interval, boolean subtracted) {
    Matcher parts = INTERVAL.matcher(interval.text());
    if (!parts.matches()) {
      throw clause.refuse(
          interval.start(),
          "an interval is a whole number and one unit, as in interval '3' month. Add a second unit as a second interval.");
    }
    long count = Long.parseLong(parts.group(1)) * (subtracted ? -1 : 1);
    Operand amount = new Operand(interval, Literals.of(Long.toString(count), Type.INTEGER));
    return call(sum, "date_add", parts.group(2), amount, time);
  }

  /** As in PostgreSQL, a date and a number of days make a date, and two dates differ by days. */
  private Operand dateArithmetic(Node sum, Operand left, Operand right, boolean subtracted) {
    if (subtracted && isDate(left) && isDate(right)) {
      List<Operand> dates = new ArrayList<>(List.of(right, left));
      typing.unify(dates, List.of(0, 1));
      return call(sum, "date_diff", "day", dates.get(0), dates.get(1));
    }
    Operand date = left.type().isTemporal() ? left : right;
    Operand days = left.type().isTemporal() ? right : left;
    typing.refuseIfUnclear(days);
    if (date.type() != Type.DATE
        || (days.type() != Type.INTEGER && days.type() != Type.NULL)
        || (subtracted && date.equals(right))) {
      throw refusal(sum);
    }
    Operand moved = call(sum, "date_add", "day", negatedIf(sum, days, subtracted), date);
    return new Operand(sum, typing.cast(Operator.CAST, moved, Type.DATE));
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
        sum,
        typing.call(
            sum,
            requireNonNull(ScalarFunctions.named(function)),
            List.of(unitName, first, second)));
  }

  private HowdahException refusal(Node sum) {
    return clause.refuse(
        sum.start(),
        "these cannot be added or subtracted. For the time between two times, write date_diff('second', from, to); to move one, add an interval, as in + interval '3' hour.");
  }
}
