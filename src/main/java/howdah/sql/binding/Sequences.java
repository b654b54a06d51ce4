package howdah.sql.binding;

import howdah.engine.aggregate.Aggregate;
import howdah.engine.aggregate.Sequence;
import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.expression.ScalarFunction;
import howdah.engine.sort.SortKey;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import howdah.sql.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Binds one call of an aggregate that takes a group's values in an order, and joins them or picks
 * one.
 */
final class Sequences {
  private static final List<String> USAGES =
      List.of(
          "string_agg(x, 'separator' order by y)",
          "listagg(x, 'separator') within group (order by y)",
          "array_agg(x order by y)",
          "mode() within group (order by x)",
          "max_by(x, y)",
          "min_by(x, y)");

  static final List<String> NAMES =
      USAGES.stream().map(usage -> StringUtils.substringBefore(usage, '(')).toList();

  private final Aggregates aggregates;
  private final Clause clause;
  private final Node call;
  private final Typing typing;
  private final boolean distinct;
  private final List<SortKey> order = new ArrayList<>();

  Sequences(Aggregates aggregates, Node call) {
    this.aggregates = aggregates;
    this.call = call;
    clause = aggregates.clause();
    typing = new Typing(clause);
    distinct = call.kind() == Node.Kind.DISTINCT_CALL;
  }

  Term term() {
    List<Node> arguments = call.children();
    List<Query.Ordering> written = call.suffixes().order();
    switch (call.text()) {
      case "mode" -> {
        checkUsage(
            !distinct
                && arguments.size() + written.size() == 1
                && call.suffixes().withinGroup() == arguments.isEmpty());
        Operand value =
            aggregates.rows().bind(arguments.isEmpty() ? written.get(0).key() : arguments.get(0));
        order.add(
            new SortKey(
                value.term().expression(), arguments.isEmpty() && written.get(0).descending()));
        return value.term().as(add(Sequence.Result.COMMONEST, "", value.term(), value.term()));
      }
      case "max_by", "min_by" -> {
        checkUsage(!distinct && arguments.size() == 2 && written.isEmpty());
        Term value = aggregates.rows().bind(arguments.get(0)).term();
        Operand key = aggregates.rows().bind(arguments.get(1));
        order.addAll(
            typing.sortKeys(
                key, new Query.Ordering(key.node(), call.text().equals("max_by"), false), true));
        return value.as(add(Sequence.Result.FIRST, "", value, key.term()));
      }
      case "array_agg" -> {
        checkUsage(arguments.size() == 1);
        Term value = inOrder(arguments.get(0)).term();
        return Term.list(add(Sequence.Result.LIST, "", value, null), value.type());
      }
      default -> {
        checkUsage(arguments.size() == 2);
        Node separator = arguments.get(1);
        if (!separator.isNull()) {
          typing.fit(aggregates.rows().bind(separator), ScalarFunction.Parameter.LITERAL);
        }
        Term text =
            typing.fit(inOrder(arguments.get(0)), ScalarFunction.Parameter.ANY_AS_TEXT).term();
        return Term.of(
            add(Sequence.Result.TEXT, separator.isNull() ? "" : separator.text(), text, text));
      }
    }
  }

  private void checkUsage(boolean isRight) {
    if (!isRight) {
      throw clause.refuse(
          call.start(), "write it as " + USAGES.get(NAMES.indexOf(call.text())) + ".");
    }
  }

  /**
   * Binds the value and the call's order. Distinct values go by themselves where that leaves a tie.
   */
  private Operand inOrder(Node argument) {
    Operand value = aggregates.rows().bind(argument);
    for (Query.Ordering ordering : call.suffixes().order()) {
      Operand key = aggregates.rows().bind(ordering.key());
      Expression own = key.term().expression();
      if (own.isConstant() && ordering.key().isLiteral()) {
        throw clause.refuse(
            ordering.key().start(),
            "this is the same for every row. Within an aggregate, give a column's name, and not its position.");
      } else if (distinct && !Selection.followsFrom(own, Set.of(value.term().expression()))) {
        throw clause.refuse(
            ordering.key().start(), "with distinct, the values can be ordered only by themselves.");
      }
      order.addAll(typing.sortKeys(key, ordering, order.isEmpty()));
    }
    if (distinct) {
      order.add(SortKey.ascending(value.term().expression()));
    }
    return value;
  }

  /**
   * The aggregate passes over the rows that its filter drops, and those in which {@code required}
   * is null.
   */
  private Expression add(
      Sequence.Result result, String separator, Term value, @Nullable Term required) {
    Node written = call.suffixes().filter();
    Expression filter = written == null ? null : aggregates.rows().condition(written);
    // Under grouping sets these are computed for every row, so the filter must guard each.
    UnaryOperator<Expression> guarded =
        each -> filter == null || !each.canFail() ? each : Aggregates.where(filter, each);
    Expression present =
        required == null
            ? Expression.truth(true)
            : Expression.test(
                Operator.NOT, Expression.test(Operator.IS_NULL, required.expression()));
    Sequence sequence =
        new Sequence(
            result,
            separator,
            filter == null ? present : Aggregates.where(filter, present),
            order.stream().map(key -> key.map(guarded)).toList(),
            distinct);
    return aggregates.totals().apply(new Aggregate(sequence, guarded.apply(value.expression())));
  }
}
