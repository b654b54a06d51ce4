package howdah.sql.binding;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.expression.ScalarFunction;
import howdah.engine.expression.ScalarFunctions;
import howdah.engine.value.Type;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.sql.relation.Conditions;
import howdah.sql.relation.Relation;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import howdah.storage.Rounding;
import howdah.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives the nodes of an expression their columns and types. */
final class Binder {
  private static final int STEPS_PER_NODE = 4;

  /** The functions that stand for other syntax, with their usages. */
  private static final Map<String, String> SHORTHANDS =
      new TreeMap<>(Map.of("date", "date(t)", "mod", "mod(x, y)", "if", "if(condition, x, y)"));

  private final Clause clause;
  private final Scope scope;
  private final Typing typing;

  Binder(Clause clause, Scope scope) {
    this.clause = clause;
    this.scope = scope;
    typing = new Typing(clause);
  }

  Operand bind(Node node) {
    scope.symbols().spend(STEPS_PER_NODE);
    if (Aggregates.isAggregate(node) && scope.readsOnlyOuterRows(node)) {
      throw clause.unsupported(
          node.start(),
          "within a subquery, an aggregate of the outer query's columns",
          "Compute it in a with.");
    }
    Grouping grouping = scope.grouping();
    Term term;
    if (grouping == null) {
      term = term(node);
    } else if (Aggregates.isAggregate(node)) {
      term = grouping.aggregate(clause, node);
    } else if (clause.isStatement() && scope.readsResult(node)) {
      term = term(node);
    } else {
      Optional<Term> field = grouping.computedField(clause, node);
      term = field.isPresent() ? field.get() : term(grouping.withFieldsInBrackets(clause, node));
    }
    return new Operand(
        node, term.as(typing.checked(term).expression().at(clause.place(node.start()))));
  }

  Expression condition(Node node) {
    Operand condition = bind(node);
    typing.require(condition, Type.BOOLEAN);
    return condition.term().expression();
  }

  /** The values of a row in brackets, or else the one value. */
  List<Operand> row(Node node) {
    return node.kind() == Node.Kind.ROW ? children(node) : List.of(bind(node));
  }

  private Term term(Node node) {
    return switch (node.kind()) {
      case NAME ->
          Clock.isNamedBy(clause, node, scope)
              ? Clock.read(node, scope.symbols().asOf())
              : scope.resolve(clause, node).term();
      case NUMBER -> number(node);
      case GIVEN_NUMBER -> Literals.number(clause, node);
      case STRING -> Literals.of(node.text(), Type.STRING);
      case BOOLEAN ->
          scope.canName(node.text())
              ? scope.resolve(clause, node).term()
              : Literals.of(Text.lower(node.text()), Type.BOOLEAN);
      case NULL -> Term.of(Expression.NULL);
      case STAR ->
          throw clause.refuse(
              node.start(),
              "a star stands only in count(*), or for a result's columns. Anywhere else it is not supported.");
      case INTERVAL -> Intervals.literal(clause, node);
      case ROW ->
          throw clause.unsupported(node.start(), "except with =, <> and in, a row of values", "");
      case CAST, TRY_CAST -> cast(node);
      case OPERATION -> operation(node);
      case CALL, DISTINCT_CALL ->
          node.suffixes().over() == null ? call(node) : new Windows(clause, scope, node).term();
      case SUBQUERY, EXISTS, ANY -> new Subqueries(clause, scope).term(node);
    };
  }

  /**
   * A cast to {@code decimal(precision, places)} rounds, with no limit on its digits. One to {@code
   * varchar(length)} cuts.
   */
  private Term cast(Node node) {
    Type type = Type.valueOf(node.text());
    Operator operator = node.kind() == Node.Kind.CAST ? Operator.CAST : Operator.TRY_CAST;
    Term cast = typing.cast(operator, bind(node.children().get(0)), type);
    if (node.children().size() == 1) {
      return cast;
    }
    Node size = node.children().get(node.children().size() - 1);
    Term fitted =
        typing.call(
            node,
            ScalarFunctions.of(type == Type.DECIMAL ? "round" : "left", 2),
            List.of(new Operand(node, cast), new Operand(size, Literals.number(clause, size))));
    return type == Type.DECIMAL
        ? new Term(
            fitted.expression(),
            null,
            new Rounding("decimal(%s,%s)".formatted(node.children().get(1).text(), size.text())),
            null)
        : fitted;
  }

  private Term operation(Node node) {
    if (node.is(Operator.ADD)) {
      return new Sums(clause, typing, this::bind).of(node);
    }
    boolean ofRows =
        node.children().get(0).kind() == Node.Kind.ROW
            && (node.is(Operator.EQUAL) || node.is(Operator.NOT_EQUAL) || node.is(Operator.IN));
    if (!ofRows) {
      return typing.apply(Operator.valueOf(node.text()), children(node));
    }
    List<Operand> subject = row(node.children().get(0));
    List<Expression> matches = new ArrayList<>();
    for (Node other : node.children().subList(1, node.children().size())) {
      matches.add(Conditions.connect(Operator.AND, equalities(subject, row(other), other)));
    }
    Expression any =
        matches.isEmpty() ? Expression.truth(false) : Conditions.connect(Operator.OR, matches);
    return Term.of(node.is(Operator.NOT_EQUAL) ? Expression.test(Operator.NOT, any) : any);
  }

  /** Equates two rows value by value. An error about their sizes points at {@code place}. */
  List<Expression> equalities(List<Operand> row, List<Operand> other, Node place) {
    if (row.size() != other.size()) {
      throw clause.refuse(
          place.start(),
          "this compares a row of " + row.size() + " with a row of " + other.size() + ".");
    }
    return IntStream.range(0, row.size())
        .mapToObj(i -> typing.apply(Operator.EQUAL, List.of(row.get(i), other.get(i))).expression())
        .toList();
  }

  private List<Operand> children(Node node) {
    List<Operand> operands = new ArrayList<>();
    for (Node child : node.children()) {
      operands.add(bind(child));
    }
    return operands;
  }

  /** Refuses a number that also names a column: sum(2019) would be wrong, yet look right. */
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
    boolean plain = node.kind() == Node.Kind.CALL && node.detail() == null;
    if (plain && node.text().equals("date") && node.children().size() == 1) {
      return typing.cast(Operator.CAST, children(node).get(0), Type.DATE);
    } else if (plain && node.text().equals("mod") && node.children().size() == 2) {
      return typing.apply(Operator.REMAINDER, children(node));
    } else if (plain && node.text().equals("if") && node.children().size() == 3) {
      return typing.apply(Operator.CASE, children(node));
    } else if (RowFunctions.isCall(node)) {
      return rowFunction(node);
    } else if (Clock.FUNCTIONS.contains(node.text())) {
      if (!plain || !node.children().isEmpty()) {
        throw clause.refuse(
            node.start(), "write it as " + node.text() + "(). To cut the time, use date_trunc.");
      }
      return Clock.read(node, scope.symbols().asOf());
    }
    List<ScalarFunction> named = functionsCalled(node);
    ScalarFunction function =
        named.stream()
            .filter(each -> plain && each.takes(node.children().size()))
            .findFirst()
            .orElseThrow(
                () ->
                    clause.refuse(
                        node.start(),
                        "write it as "
                            + named.stream()
                                .map(ScalarFunction::usage)
                                .collect(Collectors.joining(" or "))
                            + "."));
    List<Operand> arguments = new ArrayList<>();
    for (Node child : node.children()) {
      // Nobody means a column by the 2 of round(x, 2), whatever the columns are called.
      boolean plainNumber =
          child.kind() == Node.Kind.NUMBER
              && function.parameter(arguments.size()) == ScalarFunction.Parameter.POSITION;
      if (function.parameter(arguments.size()) == ScalarFunction.Parameter.REGEX) {
        scope.symbols().countPattern(clause.path(), child.start());
      }
      arguments.add(plainNumber ? new Operand(child, Literals.number(clause, child)) : bind(child));
    }
    if (node.text().equals("array_contains")) {
      arguments.set(1, Lists.asElement(typing, arguments.get(0), arguments.get(1)));
    }
    return node.text().equals("||") && arguments.stream().anyMatch(Lists::isList)
        ? Lists.concatenation(typing, node, arguments)
        : typing.call(node, function, arguments);
  }

  private Term rowFunction(Node call) {
    RowFunctions functions = scope.block() == null ? null : scope.block().rowFunctions();
    if (functions == null) {
      throw clause.refuse(
          call.start(),
          call.text()
              + " gives several rows, and cannot stand here. It belongs after from, or in the select list, of a sql job, and not inside another or an aggregate.");
    }
    return functions.add(call, new Binder(clause, scope.withRowFunctions(null)));
  }

  private List<ScalarFunction> functionsCalled(Node call) {
    if (Aggregates.isAggregate(call)) {
      throw clause.refuse(
          call.start(),
          call.text()
              + " cannot stand here. It belongs in "
              + (clause.isStatement()
                  ? "the select list, having or order by, and not inside another; to filter by it, use having."
                  : "the measures of an aggregate job, and not inside another; to filter by it, use having in a sql job."));
    } else if (Windows.NAMES.contains(call.text())) {
      throw clause.refuse(
          call.start(),
          call.text()
              + " is a window function. Write it"
              + (clause.isStatement() ? "" : " in a sql job,")
              + " with over (…) after it.");
    }
    List<ScalarFunction> functions = ScalarFunctions.named(call.text());
    if (functions.isEmpty()) {
      throw SHORTHANDS.containsKey(call.text())
          ? clause.refuse(call.start(), "write it as " + SHORTHANDS.get(call.text()) + ".")
          : unknownFunction(clause, call);
    }
    return functions;
  }

  /** The names of all functions that can be called in the clause. */
  static List<String> functionsOf(Clause clause) {
    return Stream.of(
            Aggregates.NAMES,
            clause.isStatement()
                ? Relation.concat(Windows.NAMES, RowFunctions.NAMES)
                : List.<String>of(),
            List.of("cast", "try_cast"),
            SHORTHANDS.keySet(),
            Clock.FUNCTIONS,
            ScalarFunctions.names())
        .flatMap(names -> names.stream())
        .filter(name -> Character.isLetter(name.charAt(0)))
        .toList();
  }

  static HowdahException unknownFunction(Clause clause, Node call) {
    return clause.refuse(
        call.start(),
        "there is no function "
            + Messages.quote(call.text())
            + "."
            + Messages.suggest(call.text(), functionsOf(clause)));
  }
}
