package howdah.catalog.sql;

import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.expression.Operator;
import howdah.mapreduce.expression.Type;
import howdah.web.HowdahException;
import howdah.web.Words;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The type rules: what each operator takes, and what it then gives. */
final class Typing {
  private static final int MOST_DIGITS = 100;
  private static final long MOST_NODES = 100_000;

  private final Clause clause;

  /** A node with its type. */
  record Operand(Node node, Term term) {
    Type type() {
      return term.type();
    }
  }

  Typing(Clause clause) {
    this.clause = clause;
  }

  Term number(Node literal) {
    if (literal.text().matches("[\\d.]{1,200}([eE][-+]?\\d{1,3})?")) {
      BigDecimal value = new BigDecimal(literal.text()).stripTrailingZeros();
      if (Math.max(value.precision() - Math.min(value.scale(), 0), value.scale()) <= MOST_DIGITS) {
        boolean fraction = literal.text().contains(".") || value.scale() > 0;
        return Term.of(
            Expression.literal(value.toPlainString(), fraction ? Type.DECIMAL : Type.INTEGER));
      }
    }
    throw clause.refuse(literal.start(), "a number may have at most " + MOST_DIGITS + " digits.");
  }

  Term date(Node literal) {
    try {
      if (literal.text().matches("(?!0000)\\d{4}-\\d\\d-\\d\\d")) {
        return Term.of(Expression.literal(LocalDate.parse(literal.text()).toString(), Type.DATE));
      }
    } catch (DateTimeException noSuchDay) {
      // Refused below, like any other spelling.
    }
    throw clause.refuse(
        literal.start(),
        Words.quote(literal.text()) + " is not a date. Write one as '2024-01-31'.");
  }

  Term apply(Operator operator, List<Operand> given) {
    List<Operand> operands = new ArrayList<>(given);
    List<Integer> all = IntStream.range(0, operands.size()).boxed().toList();
    List<Integer> results = List.of();
    Type type =
        switch (operator) {
          case ADD, MULTIPLY, DIVIDE, NEGATE, ABS -> {
            operands.forEach(each -> require(each, Type.DECIMAL));
            yield operator == Operator.DIVIDE || unify(operands, all) == Type.DECIMAL
                ? Type.DECIMAL
                : Type.INTEGER;
          }
          case ROUND ->
              signature(
                  operands,
                  operands.get(0).type() == Type.DECIMAL ? Type.DECIMAL : Type.INTEGER,
                  Type.DECIMAL,
                  Type.INTEGER);
          case EQUAL, NOT_EQUAL, IN -> {
            unify(operands, all);
            yield Type.BOOLEAN;
          }
          case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, BETWEEN -> {
            operands.forEach(this::requireOrdered);
            unify(operands, all);
            yield Type.BOOLEAN;
          }
          case AND, OR, NOT -> {
            operands.forEach(each -> require(each, Type.BOOLEAN));
            yield Type.BOOLEAN;
          }
          case IS_NULL -> Type.BOOLEAN;
          case COALESCE, CASE, CASE_OF -> {
            results = operator == Operator.COALESCE ? all : resultsOfCase(operator, operands);
            yield unify(operands, results);
          }
          case LIKE, REGEXP_LIKE -> {
            checkPattern(operator, operands);
            yield signature(operands, Type.BOOLEAN, Type.STRING);
          }
          case LOWER, UPPER -> signature(operands, Type.STRING, Type.STRING);
          case LENGTH -> signature(operands, Type.INTEGER, Type.STRING);
          case SUBSTRING ->
              signature(operands, Type.STRING, Type.STRING, Type.INTEGER, Type.INTEGER);
          case YEAR, MONTH, DAY -> signature(operands, Type.INTEGER, Type.DATE);
          case DAYNAME -> signature(operands, Type.STRING, Type.DATE);
          case COLUMN, LITERAL -> throw new IllegalArgumentException(operator + " has no operands");
        };
    long size = 1 + operands.stream().mapToLong(each -> each.term().size()).sum();
    if (size > MOST_NODES) {
      throw HowdahException.overLimit(
          clause.path(),
          "with the result's names written out, the expression is over the limit of "
              + MOST_NODES
              + " parts.");
    }
    String unclear =
        results.stream()
            .map(i -> operands.get(i).term().unclear())
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    return new Term(
        Expression.of(
            operator, type, operands.stream().map(each -> each.term().expression()).toList()),
        unclear,
        size);
  }

  private Type signature(List<Operand> operands, Type result, Type... parameters) {
    for (int i = 0; i < Math.min(operands.size(), parameters.length); i++) {
      operands.set(i, parameters[i] == Type.DATE ? asDate(operands.get(i)) : operands.get(i));
      require(operands.get(i), parameters[i]);
    }
    return result;
  }

  /** Checks what follows each {@code when}, and returns the positions of the results. */
  private List<Integer> resultsOfCase(Operator operator, List<Operand> operands) {
    int first = operator == Operator.CASE ? 0 : 1;
    int last = operands.size() - 1;
    List<Integer> tests = IntStream.iterate(first, i -> i < last, i -> i + 2).boxed().toList();
    if (operator == Operator.CASE) {
      tests.forEach(i -> require(operands.get(i), Type.BOOLEAN));
    } else {
      unify(operands, Stream.concat(Stream.of(0), tests.stream()).toList());
    }
    return Stream.concat(tests.stream().map(i -> i + 1), Stream.of(last)).toList();
  }

  /** The one type of the operands at these positions. String literals among dates become dates. */
  Type unify(List<Operand> operands, List<Integer> positions) {
    if (positions.stream().anyMatch(i -> operands.get(i).type() == Type.DATE)) {
      positions.forEach(i -> operands.set(i, asDate(operands.get(i))));
    }
    Operand widest = operands.get(positions.get(0));
    for (int i : positions) {
      Operand next = operands.get(i);
      requireValue(next);
      if (widest.type() == Type.NULL
          || (widest.type() == Type.INTEGER && next.type() == Type.DECIMAL)) {
        widest = next;
      } else if (next.type() != Type.NULL
          && next.type() != widest.type()
          && !(next.type().isNumber() && widest.type().isNumber())) {
        requireOrdered(widest);
        requireOrdered(next);
        throw clause.refuse(
            next.node().start(),
            describe(widest)
                + " and "
                + describe(next)
                + "; they do not mix. Write text and codes in 'single quotes', and numbers without.");
      }
    }
    return widest.type();
  }

  private Operand asDate(Operand operand) {
    return operand.node().kind() == Node.Kind.STRING
        ? new Operand(operand.node(), date(operand.node()))
        : operand;
  }

  /** An integer will do for a decimal, and a null for anything. */
  void require(Operand operand, Type expected) {
    Type type = operand.type();
    if (type != expected
        && type != Type.NULL
        && !(expected == Type.DECIMAL && type == Type.INTEGER)) {
      requireOrdered(operand);
      throw clause.refuse(
          operand.node().start(),
          describe(operand)
              + ", and "
              + (expected == Type.DECIMAL ? "a number" : noun(expected))
              + " is needed here.");
    }
  }

  /** Numbers and dates are never sorted as text unasked. */
  void requireOrdered(Operand operand) {
    if (operand.term().unclear() != null) {
      throw clause.refuse(
          operand.node().start(),
          clause.textOf(operand.node())
              + " is unclear: "
              + operand.term().unclear()
              + " Read the dataset again with POST /v1/datasets?from=ID and that option.");
    }
  }

  void requireValue(Operand operand) {
    if (operand.type() == Type.BOOLEAN) {
      throw clause.refuse(
          operand.node().start(),
          describe(operand) + ", and a value is needed here. Write: case when … then 1 else 0 end");
    }
  }

  private void checkPattern(Operator operator, List<Operand> operands) {
    for (Operand operand : operands.subList(1, operands.size())) {
      if (operand.node().kind() != Node.Kind.STRING) {
        throw clause.refuse(operand.node().start(), "a pattern must be text in 'single quotes'.");
      }
    }
    Node last = operands.get(operands.size() - 1).node();
    if (operator == Operator.REGEXP_LIKE) {
      Patterns.check(clause.path(), last.text());
    } else if (operands.size() > 2 && last.text().codePointCount(0, last.text().length()) != 1) {
      throw clause.refuse(last.start(), "the escape must be one character.");
    }
  }

  private String describe(Operand operand) {
    return clause.textOf(operand.node()) + " is " + noun(operand.type());
  }

  private static String noun(Type type) {
    return type == Type.BOOLEAN
        ? "a condition"
        : (type == Type.INTEGER ? "an " : "a ") + Words.lower(type.name());
  }
}
