package howdah.sql.binding;

import howdah.engine.expression.Cast;
import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.expression.ScalarFunction;
import howdah.engine.expression.ScalarFunction.Parameter;
import howdah.engine.sort.SortKey;
import howdah.engine.value.Type;
import howdah.error.HowdahException;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import howdah.sql.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The type rules: what each operator and each kind of parameter takes, and what it then gives. */
final class Typing {
  private static final long MOST_NODES = 100_000;

  /** Within each list, a value converts to any later type with nothing lost. */
  private static final List<List<Type>> WIDENINGS =
      List.of(
          List.of(Type.INTEGER, Type.DECIMAL),
          List.of(Type.DATE, Type.TIMESTAMP, Type.TIMESTAMPTZ));

  /** The functions that test whether their arguments match. */
  private static final Set<String> MATCHERS = Set.of("nullif", "like", "ilike");

  private static final Set<Operator> ARITHMETIC =
      Set.of(Operator.ADD, Operator.NEGATE, Operator.MULTIPLY, Operator.DIVIDE);

  private final Clause clause;
  private final Mismatches mismatches;

  Typing(Clause clause) {
    this.clause = clause;
    mismatches = new Mismatches(clause);
  }

  Term apply(Operator operator, List<Operand> given) {
    List<Operand> operands = new ArrayList<>(given);
    if (ARITHMETIC.contains(operator)
        && operands.stream().anyMatch(each -> each.type() == Type.INTERVAL)) {
      return ofIntervals(operator, operands);
    }
    List<Integer> all = IntStream.range(0, operands.size()).boxed().toList();
    List<Integer> results = List.of();
    Type type =
        switch (operator) {
          case ADD, MULTIPLY, DIVIDE, REMAINDER, NEGATE -> {
            operands.forEach(each -> require(each, Type.DECIMAL));
            yield operator == Operator.DIVIDE || unify(operands, all) == Type.DECIMAL
                ? Type.DECIMAL
                : Type.INTEGER;
          }
          case EQUAL, NOT_EQUAL, NOT_DISTINCT, IN -> {
            mismatches.refuseIfDatesCannotMatch(operands);
            unify(operands, all);
            yield Type.BOOLEAN;
          }
          case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, BETWEEN -> {
            operands.forEach(this::refuseIfUnordered);
            unify(operands, all);
            yield Type.BOOLEAN;
          }
          case AND, OR, NOT, IS_TRUE -> {
            operands.forEach(each -> require(each, Type.BOOLEAN));
            yield Type.BOOLEAN;
          }
          case IS_NULL -> Type.BOOLEAN;
          case CASE, CASE_OF -> {
            results = resultsOfCase(operator, operands);
            yield unify(operands, results);
          }
          case COLUMN, LITERAL, CALL, CAST, TRY_CAST, ONLY ->
              throw new IllegalArgumentException(operator + " is not applied to operands alone");
        };
    return term(Expression.of(operator, type, expressions(operands)), operands, results);
  }

  /** Intervals are added to each other, and one is multiplied or divided by numbers. */
  private Term ofIntervals(Operator operator, List<Operand> operands) {
    if (operator == Operator.ADD || operator == Operator.NEGATE) {
      unify(operands, IntStream.range(0, operands.size()).boxed().toList());
      return Term.of(Expression.of(operator, Type.INTERVAL, expressions(operands)));
    }
    int interval =
        operator == Operator.DIVIDE
            ? 0
            : operands.stream().map(Operand::type).toList().indexOf(Type.INTERVAL);
    for (int i = 0; i < operands.size(); i++) {
      require(
          operands.get(i),
          i == interval && operands.get(i).type() == Type.INTERVAL ? Type.INTERVAL : Type.DECIMAL);
    }
    return Term.of(Intervals.rounded(Expression.of(operator, Type.DECIMAL, expressions(operands))));
  }

  /** Types a call. The caller must have checked the number of arguments. */
  Term call(Node call, ScalarFunction function, List<Operand> given) {
    if (MATCHERS.contains(function.name())) {
      mismatches.refuseIfDatesCannotMatch(given);
    }
    List<Operand> arguments = new ArrayList<>();
    List<Integer> alike = new ArrayList<>();
    for (Operand argument : given) {
      Parameter parameter = function.parameter(arguments.size());
      if (parameter == Parameter.ALIKE || parameter == Parameter.ORDERED) {
        alike.add(arguments.size());
      }
      arguments.add(fit(argument, parameter));
    }
    if (!alike.isEmpty()) {
      unify(arguments, alike);
    }
    try {
      return Lists.withElementType(
          term(function.call(expressions(arguments)), arguments, alike), arguments);
    } catch (IllegalArgumentException e) {
      throw clause.refuse(call.start(), String.valueOf(e.getMessage()));
    }
  }

  Operand fit(Operand argument, Parameter parameter) {
    Type type = argument.type();
    switch (parameter) {
      case TEXT, ANY_AS_TEXT -> {
        if (parameter == Parameter.TEXT && type.isNumber()) {
          throw mismatches.needs(argument, "a string", Type.STRING);
        }
        return convert(argument, Type.STRING);
      }
      case DATE, TEMPORAL, MOMENT, TIME_OR_INTERVAL -> {
        if (parameter == Parameter.TIME_OR_INTERVAL && type == Type.INTERVAL) {
          return argument;
        } else if (isCall(argument.term().expression(), "from_unixtime")) {
          // It gives text, which Hive and Spark take for a time wherever one is needed.
          return convert(argument, Type.TIMESTAMP);
        } else if (argument.isQuotedText()) {
          Type written = Cast.typeOfTime(argument.node().text());
          if (parameter == Parameter.MOMENT && written != Type.TIMESTAMPTZ) {
            throw clause.refuse(
                argument.node().start(),
                "this could be the time in that zone, or in UTC. Write timestamp in front of it for the one, or timestamptz for the other.");
          }
          return convert(argument, written);
        }
        if (type != Type.NULL
            && !(parameter == Parameter.DATE ? type.hasDate() : type.isTemporal())) {
          throw parameter == Parameter.DATE
              ? mismatches.needs(argument, "a date", Type.DATE)
              : mismatches.needs(argument, "a date or a time", Type.TIMESTAMP);
        }
      }
      case LITERAL, REGEX -> {
        if (!argument.isQuotedText()) {
          throw clause.refuse(
              argument.node().start(),
              "this must be text in 'single quotes'. One that differs from row to row is not supported.");
        }
        if (parameter == Parameter.REGEX) {
          Patterns.check(clause.path(), argument.node().text());
        }
      }
      case NUMBER -> require(argument, Type.DECIMAL);
      case INTEGER, POSITION -> require(argument, Type.INTEGER);
      case INTERVAL -> require(argument, Type.INTERVAL);
      case ORDERED -> refuseIfUnordered(argument);
      case ALIKE, ANY -> {}
    }
    return argument;
  }

  /** A cast is the user's word on what a column holds, so its result is never unclear. */
  Term cast(Operator operator, Operand value, Type type) {
    if (!Cast.exists(value.type(), type)) {
      throw clause.refuse(
          value.node().start(),
          "%s is %s, which cannot be cast to %s."
              .formatted(clause.textOf(value.node()), value.type().noun(), type.spelling()));
    }
    if (operator == Operator.CAST && value.isQuotedText() && Literals.isWrittenInQuotes(type)) {
      Type own = Cast.typeOfTime(value.node().text());
      boolean cutsTimestamp =
          own.hasDate() && own != Type.DATE && (type == Type.DATE || type == Type.TIME);
      // As in PostgreSQL, the text's date or time is taken as written, whatever its offset.
      return cutsTimestamp
          ? cast(operator, convert(value, Type.TIMESTAMP), type)
          : convert(value, type).term();
    }
    List<Operand> operands = List.of(value);
    return term(Expression.of(operator, type, expressions(operands)), operands, List.of());
  }

  /** Integers need no converting to be decimals, and nulls none to be anything. */
  private Operand convert(Operand operand, Type type) {
    if (operand.type() == type || operand.type() == Type.NULL || type.isNumber()) {
      return operand;
    }
    return new Operand(
        operand.node(),
        operand.isQuotedText()
            ? Literals.quoted(clause, operand.node(), type)
            : cast(Operator.CAST, operand, type));
  }

  /** {@code results} has the positions of the operands whose values the expression may return. */
  private Term term(Expression expression, List<Operand> operands, List<Integer> results) {
    boolean fromQuotient =
        operands.stream().anyMatch(each -> each.term().isQuotient())
            && !isCall(expression, "round")
            && !isCall(expression, "trunc");
    boolean divides =
        expression.operator() == Operator.DIVIDE
            || (expression.operator() == Operator.CALL && expression.function().rounds());
    return checked(
        expression.type() == Type.DECIMAL && (divides || fromQuotient)
            ? Term.quotient(expression)
            : Term.anyOf(expression, results.stream().map(operands::get).toList()));
  }

  private static boolean isCall(Expression expression, String function) {
    return expression.operator() == Operator.CALL && function.equals(expression.text());
  }

  /** Limits size and depth. An expression that repeats a part can be far larger than its text. */
  Term checked(Term term) {
    if (term.expression().size() > MOST_NODES
        || term.expression().depth() > Expression.MOST_DEPTH) {
      throw HowdahException.overLimit(
          clause.path(),
          "with the result's names written out, the expression is over the limit of %d parts, or of %d steps that each use the one before."
              .formatted(MOST_NODES, Expression.MOST_DEPTH));
    }
    return term;
  }

  private static List<Expression> expressions(List<Operand> operands) {
    return operands.stream().map(each -> each.term().expression()).toList();
  }

  /** Checks what follows each {@code when}, and returns the positions of the results. */
  private List<Integer> resultsOfCase(Operator operator, List<Operand> operands) {
    int first = operator == Operator.CASE ? 0 : 1;
    int last = operands.size() - 1;
    List<Integer> tests = IntStream.iterate(first, i -> i < last, i -> i + 2).boxed().toList();
    if (operator == Operator.CASE) {
      tests.forEach(i -> require(operands.get(i), Type.BOOLEAN));
    } else {
      List<Integer> compared = Stream.concat(Stream.of(0), tests.stream()).toList();
      mismatches.refuseIfDatesCannotMatch(compared.stream().map(operands::get).toList());
      unify(operands, compared);
    }
    return Stream.concat(tests.stream().map(i -> i + 1), Stream.of(last)).toList();
  }

  /** Converts the operands at {@code positions}, in place, to a common type, and returns it. */
  Type unify(List<Operand> operands, List<Integer> positions) {
    boolean textAdapts =
        positions.stream().anyMatch(i -> Literals.isWrittenInQuotes(operands.get(i).type()));
    List<Operand> typed =
        positions.stream()
            .map(operands::get)
            .filter(each -> each.type() != Type.NULL && !(textAdapts && each.isQuotedText()))
            .toList();
    Type type = typed.stream().reduce(this::wider).map(Operand::type).orElse(Type.NULL);
    positions.forEach(i -> operands.set(i, convert(operands.get(i), type)));
    return type;
  }

  private Operand wider(Operand first, Operand second) {
    if (widens(second.type(), first.type())) {
      return first;
    } else if (widens(first.type(), second.type())) {
      return second;
    }
    throw mismatches.doNotMix(first, second);
  }

  private static boolean widens(Type from, Type to) {
    return from == to
        || from == Type.NULL
        || WIDENINGS.stream()
            .anyMatch(types -> types.contains(from) && types.indexOf(from) < types.indexOf(to));
  }

  /** An integer will do for a decimal, and a null for anything. */
  void require(Operand operand, Type expected) {
    if (!widens(operand.type(), expected)) {
      String noun =
          switch (expected) {
            case DECIMAL -> "a number";
            case BOOLEAN -> "a condition";
            default -> expected.noun();
          };
      throw mismatches.needs(operand, noun, expected);
    }
  }

  /**
   * The keys for one item of an order. An unclear column may only break ties, and only if it is an
   * identifier, whose order means nothing.
   */
  List<SortKey> sortKeys(Operand key, Query.Ordering ordering, boolean first) {
    if (first) {
      refuseIfUnordered(key);
    } else if (!key.term().isIdentifier()) {
      refuseIfUnclear(key);
    }
    SortKey own = new SortKey(key.term().expression(), ordering.descending());
    return ordering.nullsFirst()
        ? List.of(new SortKey(Expression.test(Operator.IS_NULL, own.expression()), true), own)
        : List.of(own);
  }

  /** Refuses text that would be put in order as text, though it stands for something else. */
  void refuseIfUnordered(Operand operand) {
    refuseIfUnclear(operand);
    if (operand.term().element() != null) {
      throw clause.unsupported(
          operand.node().start(),
          "the order of lists",
          "A list is JSON text. To order it as that, cast it to a string.");
    }
  }

  void refuseIfUnclear(Operand operand) {
    mismatches.refuseIfUnclear(operand);
  }
}
