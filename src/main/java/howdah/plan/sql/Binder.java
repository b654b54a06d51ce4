package howdah.plan.sql;

import howdah.error.Messages;
import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.expression.Operator;
import howdah.mapreduce.expression.ScalarFunction;
import howdah.mapreduce.expression.ScalarFunctions;
import howdah.mapreduce.row.Type;
import howdah.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives the nodes of one clause their columns and types. */
final class Binder {
  private final Clause clause;
  private final Scope scope;
  private final Typing typing;

  Binder(Clause clause, Scope scope) {
    this.clause = clause;
    this.scope = scope;
    typing = new Typing(clause);
  }

  Operand bind(Node node) {
    Optional<Term> grouped = scope.grouping().flatMap(grouping -> grouping.bind(clause, node));
    return new Operand(node, grouped.isPresent() ? grouped.get() : term(node));
  }

  private Term term(Node node) {
    return switch (node.kind()) {
      case NAME -> scope.resolve(clause, node).term();
      case NUMBER -> number(node);
      case STRING -> Literals.of(node.text(), Type.STRING);
      case BOOLEAN -> Literals.of(Text.lower(node.text()), Type.BOOLEAN);
      case NULL -> Term.of(Expression.literal(null, Type.NULL));
      case STAR -> throw clause.refuse(node.start(), "a star stands only in count(*).");
      case INTERVAL ->
          throw clause.refuse(
              node.start(), "an interval can only be added to a date or a time, or subtracted.");
      case CAST, TRY_CAST ->
          typing.cast(
              node.kind() == Node.Kind.CAST ? Operator.CAST : Operator.TRY_CAST,
              bind(node.children().get(0)),
              Type.valueOf(node.text()));
      case OPERATION ->
          node.is(Operator.ADD)
              ? new Sums(clause, typing, this::bind).of(node)
              : typing.apply(Operator.valueOf(node.text()), children(node));
      case CALL, DISTINCT_CALL -> call(node);
    };
  }

  private List<Operand> children(Node node) {
    List<Operand> operands = new ArrayList<>();
    for (Node child : node.children()) {
      operands.add(bind(child));
    }
    return operands;
  }

  /** With a column for each year, sum(2019) would be a wrong number that looks right. */
  private Term number(Node node) {
    if (scope.canName(node.text())) {
      throw clause.refuse(
          node.start(),
          "this is a number, but also a column's name. For the column, write \"%s\" in double quotes; for the number, write 0%<s."
              .formatted(node.text()));
    }
    return Literals.number(clause, node);
  }

  private Term call(Node node) {
    ScalarFunction function = function(node);
    if (node.kind() == Node.Kind.DISTINCT_CALL || !function.takes(node.children().size())) {
      throw clause.refuse(node.start(), "write it as " + function.usage() + ".");
    }
    List<Operand> arguments = new ArrayList<>();
    for (Node child : node.children()) {
      // Nobody means a column by the 2 of round(x, 2), whatever the columns are called.
      boolean plainNumber =
          child.kind() == Node.Kind.NUMBER
              && function.parameter(arguments.size()) == ScalarFunction.Parameter.POSITION;
      arguments.add(plainNumber ? new Operand(child, Literals.number(clause, child)) : bind(child));
    }
    return typing.call(node, function, arguments);
  }

  private ScalarFunction function(Node call) {
    if (Grouping.isAggregate(call)) {
      throw clause.refuse(
          call.start(),
          call.text()
              + " cannot stand here. It belongs in the measures of an aggregate job, and not inside another; to filter by it, run a select on that job.");
    }
    ScalarFunction function = ScalarFunctions.named(call.text());
    if (function == null) {
      List<String> known =
          Stream.of(Grouping.FUNCTIONS, List.of("cast", "try_cast"), ScalarFunctions.names())
              .flatMap(names -> names.stream())
              .filter(name -> Character.isLetter(name.charAt(0)))
              .toList();
      throw clause.refuse(
          call.start(),
          "there is no function "
              + Messages.quote(call.text())
              + "."
              + Messages.suggest(call.text(), known));
    }
    return function;
  }
}
