package howdah.dataset.read.column;

import howdah.dataset.read.input.Question;
import howdah.mapreduce.cell.Cell;
import howdah.mapreduce.cell.ColumnPlan;
import howdah.mapreduce.cell.Kind;
import howdah.mapreduce.cell.NullValues;
import howdah.mapreduce.row.Type;
import howdah.web.Remedy;
import howdah.web.Words;
import java.util.List;

/** Describes a cell that breaks its column's given type, and asks what it means. */
public final class BrokenTypes {
  private static final int LONGEST_NULL_VALUE = 500;

  private BrokenTypes() {}

  public static String fault(String column, String value, ColumnPlan plan) {
    String expected =
        plan.datePattern != null
            ? "in the pattern " + Words.quote(plan.datePattern)
            : plan.type.noun()
                + ((plan.unit == null || plan.unit.isEmpty())
                    ? ""
                    : " in " + Words.quote(plan.unit));
    return "%s in column %s is not %s."
        .formatted(Words.quote(value), Words.quote(column), expected);
  }

  /** Adds the answers that keep the row. */
  public static Question answers(Question asked, String column, String value, ColumnPlan plan) {
    Cell cell = new Cell();
    Kind kind = cell.read(value, new NullValues(List.of()));
    Question question = asked;
    if (plan.type.isTemporal()) {
      for (Remedy pattern : DatePatterns.remedies(column, List.of(value.strip()))) {
        question = question.answerIf(plan.datePattern == null, "to read it by a pattern", pattern);
      }
    }
    Type own = kind == Kind.TIME ? cell.time.type() : Type.DECIMAL;
    boolean wider =
        plan.datePattern == null
            && ((plan.type == Type.INTEGER
                    && kind == Kind.NUMBER
                    && !cell.number.digits.isWhole(plan.decimalMark))
                || (plan.type.isTemporal() && kind == Kind.TIME && !cell.time.fits(plan.type)));
    if (own == Type.TIMESTAMPTZ && !cell.time.fits(own)) {
      own = Type.TIMESTAMP;
    }
    Convention other =
        Convention.valueOf(
                plan.type.isNumber()
                    ? (plan.decimalMark == '.' ? "POINT" : "COMMA")
                    : plan.dateOrder.name())
            .opposite();
    boolean contrary =
        plan.conventionIsGiven
            && (plan.type.isNumber()
                ? kind.hasNumber()
                    && !cell.number.digits.isAmbiguous
                    && cell.number.digits.decimalMark == (other == Convention.POINT ? '.' : ',')
                : kind == Kind.TIME && !cell.time.allows(plan.dateOrder));
    return question
        .answerIf(contrary, other.purpose, other.remedy())
        .answerIf(wider, "to keep all that it says", Remedy.type(column, own))
        .answerIf(
            value.length() <= LONGEST_NULL_VALUE,
            "if it means \"missing\"",
            Remedy.of("nullValue", column + ":" + value.strip()))
        .answer("to treat the column as text", Remedy.type(column, Type.STRING));
  }
}
