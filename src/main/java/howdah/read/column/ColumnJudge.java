package howdah.read.column;

import howdah.engine.spelling.BooleanText;
import howdah.engine.value.Type;
import howdah.error.Remedy;
import howdah.format.cell.Kind;
import howdah.format.cell.Profile;
import howdah.format.cell.Trait;
import howdah.read.input.Question;
import java.util.List;
import java.util.stream.Stream;

/** Decides whether a column is meant as numbers, times, booleans or text. */
final class ColumnJudge {
  /** This many distinct numbers among a few words are no accident. One, as the film 1917, is. */
  private static final int FEWEST_DISTINCT = 3;

  private ColumnJudge() {}

  /** With a given type, the cells that break it have been kept out of the evidence. */
  static Verdict judge(ColumnEvidence column, List<FileConventions> conventions) {
    Type given = column.given;
    if (given != null) {
      return given.isNumber()
          ? new NumberColumn(column, conventions).readAs(given)
          : given.isTemporal()
              ? Conventions.settle(column, given, "", conventions)
              : Verdict.of(given);
    }
    if (column.profile.count(Kind.values()) == 0) {
      return Verdict.of(Type.NULL);
    }
    if (column.isOfSheets()) {
      long texts = column.profile.quotedCells;
      if (texts == column.profile.count(Kind.values())) {
        return judgeStrings(column, conventions);
      } else if (texts == 0
          && column.values() > 0
          && column.values() == column.profile.count(Kind.NUMBER)) {
        return Conventions.settle(column, Type.DECIMAL, "", conventions);
      }
    }
    return judgeCells(column, conventions);
  }

  /**
   * Judges a column that JSON or a workbook stores as strings. It stays text, but is unclear if the
   * same cells in CSV would be read as numbers or times, or asked about. Plain digits are mostly
   * codes, so they stay clear.
   */
  static Verdict judgeStrings(ColumnEvidence column, List<FileConventions> conventions) {
    Verdict asCells = judgeCells(column, conventions);
    Profile profile = column.profile;
    boolean times =
        profile.count(Kind.TIME, Kind.TIME_LIKE)
            > profile.count(Kind.NUMBER, Kind.MEASURE, Kind.TAGGED);
    Type meant = times ? new TimeColumn(column, conventions).type : Type.DECIMAL;
    boolean digitsAlone =
        !times && profile.of(Kind.NUMBER).all(Trait.BARE) && profile.count(Kind.MEASURE) == 0;
    Question doubt = asCells.question();
    if (doubt == null && !asCells.type().isNumber() && !asCells.type().isTemporal()) {
      return asCells.type() == Type.BOOLEAN
          ? Verdict.of(Type.STRING).withAlternatives(List.of(column.as(Type.BOOLEAN)))
          : asCells;
    }
    Question question =
        doubt != null
            ? doubt.withRemedies(
                remedy ->
                    remedy.options().containsKey("type")
                            || remedy.options().containsKey("datePattern")
                        ? remedy
                        : remedy.and("type", column.name + ":" + meant.spelling()))
            : column.orText(
                Question.of(
                        "%s is text, but looks like %s.",
                        column.cite(profile.of(times ? Kind.TIME : Kind.NUMBER).first()),
                        times ? meant.noun() : "a number")
                    .answer(
                        "to read the column so", column.as(digitsAlone ? Type.INTEGER : meant)));
    question = times ? question : orWithDecimalComma(question, column, conventions.get(0));
    return digitsAlone
        ? column.textDespite(question)
        : Verdict.unclear(question, asCells.identifier());
  }

  /** No delimiter hints at a decimal mark here, so both are offered if the values allow both. */
  private static Question orWithDecimalComma(
      Question question, ColumnEvidence column, FileConventions conventions) {
    Remedy first = question.remedies().get(0);
    boolean open =
        conventions.given(Convention.POINT).isEmpty()
            && !first.equals(column.as(Type.STRING))
            && !first.options().containsKey(Convention.COMMA.option)
            && column.marks.stream()
                .anyMatch(clues -> clues.ambiguous() != null && clues.shown().isEmpty());
    return question.answerIf(open, Convention.COMMA.purpose, Convention.COMMA.addedTo(first));
  }

  private static Verdict judgeCells(ColumnEvidence column, List<FileConventions> conventions) {
    if (column.values() > 0 && column.values() == column.profile.count(Kind.BOOLEAN)) {
      return Verdict.of(Type.BOOLEAN);
    }
    NumberColumn numbers = new NumberColumn(column, conventions);
    Kind[] numeric = numbers.kinds();
    Kind[] temporal = {Kind.TIME, Kind.TIME_LIKE};
    if (!isMeantAs(
        column, Stream.concat(Stream.of(numeric), Stream.of(temporal)).toArray(Kind[]::new))) {
      return Verdict.of(Type.STRING).withAlternatives(asBoolean(column));
    }
    if (column.profile.count(temporal) > column.profile.count(numeric)) {
      Verdict times = new TimeColumn(column, conventions).judge();
      Question doubt = times.question();
      return (doubt != null && new Codes(column).areNamed()) ? column.textDespite(doubt) : times;
    }
    Verdict verdict = numbers.judge();
    return verdict.type().isNumber()
        ? verdict.withAlternatives(
            Stream.concat(
                    asBoolean(column).stream(), DatePatterns.remedies(column, Kind.NUMBER).stream())
                .toList())
        : verdict;
  }

  /**
   * Whether the column is meant to hold values of these kinds. It is if half its values are such,
   * once the usual placeholders are set aside. It also is if the others are only a few words that
   * recur, which are then taken for placeholders too.
   */
  private static boolean isMeantAs(ColumnEvidence column, Kind[] kinds) {
    Kind[] others =
        Stream.of(ColumnEvidence.allBut(kinds))
            .filter(kind -> !kind.isMissing())
            .toArray(Kind[]::new);
    long count = column.profile.count(kinds);
    if (count == 0 || count >= column.profile.count(others)) {
      return count > 0;
    }
    return !column.hasMoreThanItsExamples(others)
        && (column.examples(kinds).size() >= column.examples(others).size()
            || column.examples(Kind.NUMBER, Kind.TIME).size() >= FEWEST_DISTINCT);
  }

  /** Yes and no, or one and zero, are booleans only when they are asked for as such. */
  private static List<Remedy> asBoolean(ColumnEvidence column) {
    Kind[] kinds = ColumnEvidence.allBut(Kind.PLACEHOLDER);
    List<String> words = column.examples(kinds);
    if (words.isEmpty()
        || column.hasMoreThanItsExamples(kinds)
        || words.stream().anyMatch(word -> BooleanText.read(word) == null)) {
      return List.of();
    }
    List<String> placeholders = column.nullValues(Kind.PLACEHOLDER);
    Remedy remedy = column.as(Type.BOOLEAN);
    return List.of(placeholders.isEmpty() ? remedy : remedy.and("nullValue", placeholders));
  }
}
