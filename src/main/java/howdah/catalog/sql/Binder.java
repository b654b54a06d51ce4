package howdah.catalog.sql;

import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.expression.Operator;
import howdah.mapreduce.expression.Type;
import howdah.web.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Gives the nodes of one clause their columns and types. */
final class Binder {
  private record Signature(Operator operator, int fewest, int most, String usage) {}

  private static final Map<String, Signature> FUNCTIONS =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("lower", new Signature(Operator.LOWER, 1, 1, "s")),
              Map.entry("upper", new Signature(Operator.UPPER, 1, 1, "s")),
              Map.entry("length", new Signature(Operator.LENGTH, 1, 1, "s")),
              Map.entry("substring", new Signature(Operator.SUBSTRING, 2, 3, "s, from, count")),
              Map.entry("regexp_like", new Signature(Operator.REGEXP_LIKE, 2, 2, "s, 'pattern'")),
              Map.entry("abs", new Signature(Operator.ABS, 1, 1, "x")),
              Map.entry("round", new Signature(Operator.ROUND, 1, 2, "x, places")),
              Map.entry(
                  "coalesce", new Signature(Operator.COALESCE, 1, Integer.MAX_VALUE, "x, y, …")),
              Map.entry("year", new Signature(Operator.YEAR, 1, 1, "date")),
              Map.entry("month", new Signature(Operator.MONTH, 1, 1, "date")),
              Map.entry("day", new Signature(Operator.DAY, 1, 1, "date")),
              Map.entry("dayname", new Signature(Operator.DAYNAME, 1, 1, "date"))));

  private final Clause clause;
  private final Scope scope;
  private final Typing typing;

  Binder(Clause clause, Scope scope) {
    this.clause = clause;
    this.scope = scope;
    typing = new Typing(clause);
  }

  Typing.Operand bind(Node node) {
    Optional<Term> grouped = scope.grouping().flatMap(grouping -> grouping.bind(clause, node));
    return new Typing.Operand(node, grouped.isPresent() ? grouped.get() : term(node));
  }

  private Term term(Node node) {
    return switch (node.kind()) {
      case NAME -> scope.resolve(clause, node).term();
      case NUMBER -> typing.number(node);
      case DATE -> typing.date(node);
      case STRING -> Term.of(Expression.literal(node.text(), Type.STRING));
      case NULL -> Term.of(Expression.literal(null, Type.NULL));
      case STAR -> throw clause.refuse(node.start(), "a star stands only in count(*).");
      case OPERATION -> typing.apply(Operator.valueOf(node.text()), children(node));
      case CALL, DISTINCT_CALL -> call(node);
    };
  }

  private List<Typing.Operand> children(Node node) {
    List<Typing.Operand> operands = new ArrayList<>();
    for (Node child : node.children()) {
      operands.add(bind(child));
    }
    return operands;
  }

  private Term call(Node node) {
    if (Grouping.isAggregate(node)) {
      throw clause.refuse(
          node.start(),
          node.text()
              + " cannot stand here. It belongs in the measures of an aggregate job, and not inside another; to filter by it, run a select on that job.");
    }
    Signature function = FUNCTIONS.get(node.text());
    if (function == null) {
      List<String> known =
          Stream.concat(FUNCTIONS.keySet().stream(), Grouping.FUNCTIONS.stream()).toList();
      throw clause.refuse(
          node.start(),
          "there is no function "
              + Words.quote(node.text())
              + "."
              + Words.suggest(node.text(), known));
    }
    int count = node.children().size();
    if (node.kind() == Node.Kind.DISTINCT_CALL
        || count < function.fewest()
        || count > function.most()) {
      throw clause.refuse(
          node.start(), "write it as " + node.text() + "(" + function.usage() + ").");
    }
    List<Typing.Operand> arguments = children(node);
    if (function.operator() == Operator.ROUND && count == 1) {
      arguments.add(new Typing.Operand(node, Term.of(Expression.literal("0", Type.INTEGER))));
    }
    return typing.apply(function.operator(), arguments);
  }
}
