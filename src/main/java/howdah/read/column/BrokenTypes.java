package howdah.read.column;

import howdah.engine.spelling.TimeText;
import howdah.engine.value.Type;
import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.format.cell.Cell;
import howdah.format.cell.ColumnPlan;
import howdah.format.cell.Kind;
import howdah.format.cell.NullValues;
import howdah.format.cell.Trait;
import howdah.read.input.Question;
import java.util.List;

/** Describes a cell that breaks its column's given type, and asks what it means. */
public final class BrokenTypes {
  private BrokenTypes() {}

  public static String fault(String column, String value, ColumnPlan plan) {
    String expected =
        plan.datePattern != null
            ? "in the pattern " + Messages.quote(plan.datePattern)
            : plan.type.noun()
                + ((plan.unit == null || plan.unit.isEmpty())
                    ? ""
                    : " in " + Messages.quote(plan.unit));
    return "%s in column %s is not %s."
        .formatted(Messages.quote(value), Messages.quote(column), expected);
  }

  /** Adds the answers that keep the row. */
  public static Question answers(Question asked, String column, String value, ColumnPlan plan) {
    Question question = asked;
    if (plan.datePattern == null) {
      Cell cell = new Cell();
      Kind kind = cell.read(value, new NullValues(List.of()));
      if (plan.type.isNumber() && kind == Kind.NUMBER) {
        question = aboutNumber(question, column, cell, plan);
      } else if (plan.type.isTemporal() && kind == Kind.TIME) {
        question = aboutTime(question, column, cell.time, plan);
      } else if (plan.type.isTemporal()) {
        question =
            DatePatterns.addTo(
                question, DatePatterns.remediesWithType(column, value.strip()), null);
      }
    }
    if (value.length() <= NullValues.MOST_CHARS_IN_A_REMEDY) {
      question =
          question.answer(
              "if it means \"missing\"",
              Remedy.of("nullValue", column + ":" + value.strip()),
              MissingWords.areAll(List.of(value.strip()))
                  ? null
                  : "makes it null though it may be a real value");
    }
    return question.answer("to treat the column as text", Remedy.type(column, Type.STRING));
  }

  private static Question aboutNumber(
      Question question, String column, Cell cell, ColumnPlan plan) {
    Convention other = Convention.ofMark(plan.decimalMark).opposite();
    boolean contrary = cell.has(other == Convention.COMMA ? Trait.COMMA_ONLY : Trait.POINT_ONLY);
    return question
        .answerIf(plan.conventionIsGiven && contrary, other.purpose, other.remedy())
        .answerIf(
            plan.type == Type.INTEGER && !cell.number.digits.isWhole(plan.decimalMark),
            "to keep its fraction",
            Remedy.type(column, Type.DECIMAL));
  }

  private static Question aboutTime(
      Question question, String column, TimeText time, ColumnPlan plan) {
    Convention other = Convention.ofOrder(plan.dateOrder).opposite();
    Type own = time.fits(time.type()) ? time.type() : Type.TIMESTAMP;
    return question
        .answerIf(
            plan.conventionIsGiven && !time.allows(plan.dateOrder), other.purpose, other.remedy())
        .answerIf(!time.fits(plan.type), "to read it as what it is", Remedy.type(column, own));
  }
}
