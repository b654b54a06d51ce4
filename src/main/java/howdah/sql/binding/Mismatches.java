package howdah.sql.binding;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.value.Type;
import howdah.error.HowdahException;
import howdah.error.Remedy;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import howdah.storage.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * Words the refusal of an operand whose type does not fit. Where the cause is how a column was read
 * from its files, the refusal carries the other ways to read it.
 */
record Mismatches(Clause clause) {
  /** Refuses a column of unclear type, lest its numbers or times be silently sorted as text. */
  void refuseIfUnclear(Operand operand) {
    Term.Origin origin = operand.term().origin();
    if (origin != null && origin.column().unclear() != null) {
      throw clause
          .refuse(
              operand.node().start(),
              "%s is unclear: %s Read the dataset again with %s and that option."
                  .formatted(
                      clause.textOf(operand.node()), origin.column().unclear(), rereading(origin)))
          .with(origin.column().remedies());
    }
  }

  /**
   * An unclear column of dates such as 4/23/20 is text, which '2020-04-23' would never equal, nor
   * '2020-%' match.
   */
  void refuseIfDatesCannotMatch(List<Operand> operands) {
    if (operands.stream().anyMatch(Mismatches::mayBeAnIsoDate)) {
      operands.stream()
          .filter(Mismatches::hasDatesInAnotherSpelling)
          .forEach(this::refuseIfUnclear);
    }
  }

  /** Text made by a subquery or {@code values} cannot be seen here, so it counts as a maybe. */
  private static boolean mayBeAnIsoDate(Operand operand) {
    Expression text = operand.term().expression();
    if (operand.isQuotedText()) {
      return operand.node().text().matches("\\d{4}-(\\d\\d-\\d\\d|[-\\d]*[%_]).*");
    } else if (text.type() != Type.STRING || operand.term().origin() != null) {
      return false;
    }
    return text.operator() == Operator.CAST
        ? text.arguments().get(0).type().hasDate()
        : text.isColumn() || operand.node().kind() == Node.Kind.SUBQUERY;
  }

  private static boolean hasDatesInAnotherSpelling(Operand operand) {
    Term.Origin origin = operand.term().origin();
    return origin != null
        && origin.column().remedies().stream()
            .flatMap(remedy -> remedy.parameters().stream())
            .anyMatch(option -> option.matches("(?s)date(Order|Pattern)=.*|type=.*:date"));
  }

  /** The error for an operand that is not of type {@code wanted}, which {@code noun} describes. */
  HowdahException needs(Operand operand, String noun, Type wanted) {
    refuseIfUnclear(operand);
    return clause
        .refuse(
            operand.node().start(),
            describe(operand)
                + ", and "
                + noun
                + " is needed here."
                + advice(operand, wanted)
                + (operand.type() == Type.STRING || wanted == Type.STRING
                    ? " To convert it, write cast(… as " + wanted.spelling() + ")."
                    : ""))
        .with(remedies(operand, wanted));
  }

  HowdahException doNotMix(Operand first, Operand second) {
    refuseIfUnclear(first);
    refuseIfUnclear(second);
    boolean hasLiteral = first.node().isLiteral() || second.node().isLiteral();
    List<Remedy> remedies = new ArrayList<>(remedies(first, second.type()));
    remedies.addAll(remedies(second, first.type()));
    // Digits alone lose little as integers. Any other code is better matched as text.
    remedies.sort(
        Comparator.comparing(
            remedy ->
                remedy.inWords().endsWith(":integer")
                    ? 0
                    : remedy.inWords().endsWith(":string") ? 1 : 2));
    return clause
        .refuse(
            second.node().start(),
            describe(first)
                + " and "
                + describe(second)
                + "; they do not mix. "
                + (hasLiteral
                    ? "Write text and codes in 'single quotes', and numbers without."
                    : "Give them one type, with cast or with an upload's type option.")
                + advice(first, second.type())
                + advice(second, first.type()))
        .with(remedies);
  }

  private String advice(Operand operand, Type wanted) {
    List<Remedy> remedies = remedies(operand, wanted);
    return remedies.isEmpty()
        ? ""
        : " To read %s in another way, use %s with %s."
            .formatted(
                clause.textOf(operand.node()),
                rereading(Objects.requireNonNull(operand.term().origin())),
                remedies.get(0).inWords());
  }

  /** A dataset's column can always be reread as text, but as another type only if it looks so. */
  private static List<Remedy> remedies(Operand operand, Type wanted) {
    Term.Origin origin = operand.term().origin();
    if (origin == null) {
      return List.of();
    }
    Column column = origin.column();
    return wanted != Type.STRING
        ? column.remedies()
        : origin.dataset() == null ? List.of() : List.of(Remedy.type(column.name(), wanted));
  }

  private static String rereading(Term.Origin origin) {
    return "POST /v1/datasets?from="
        + Objects.requireNonNullElse(origin.dataset(), "ID (or fill its table anew)");
  }

  private String describe(Operand operand) {
    return clause.textOf(operand.node()) + " is " + operand.type().noun();
  }
}
