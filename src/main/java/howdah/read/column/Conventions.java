package howdah.read.column;

import howdah.engine.value.Type;
import howdah.read.input.Question;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Chooses a column's decimal mark or order of dates in each file, both by the same rules. */
final class Conventions {
  private Conventions() {}

  /** The verdict on a column whose values are all of {@code type}. */
  static Verdict settle(
      ColumnEvidence column, Type type, String unit, List<FileConventions> ofFiles) {
    List<Clues> clues = type.isNumber() ? column.marks : column.orders;
    List<Convention> conventions = new ArrayList<>();
    Optional<Question> open = Optional.empty();
    for (int file = 0; file < ofFiles.size(); file++) {
      Clues own = clues.get(file);
      FileConventions ofFile = ofFiles.get(file);
      conventions.add(own.shown().or(() -> ofFile.assumed(own)).orElse(own.usual()));
      open = open.or(() -> question(column, type, own, ofFile));
    }
    Question question = open.map(column::orText).orElse(null);
    return (question != null && column.given == null)
        ? Verdict.unclear(question, false)
        : new Verdict(type, unit, conventions, question, false, List.of());
  }

  private static Optional<Question> question(
      ColumnEvidence column, Type type, Clues own, FileConventions ofFile) {
    if (own.conflict()) {
      return (column.given != null && own.ambiguous() == null)
          ? Optional.empty()
          : Optional.of(conflict(column, type, own));
    }
    if (own.ambiguous() == null) {
      return Optional.empty();
    }
    Optional<Convention> given = ofFile.given(own.usual());
    Optional<Convention> shown = own.shown();
    if (shown.isPresent()) {
      return given
          .filter(option -> option != shown.get())
          .map(
              option ->
                  Question.of(
                          "%s goes against %s, so %s can be read in two ways.",
                          column.cite(own.forUsual() != null ? own.forUsual() : own.forOpposite()),
                          option.remedy().inWords(),
                          column.cite(own.ambiguous()))
                      .answer(
                          shown.get().purpose,
                          shown.get().remedy(),
                          ofFile.isNeeded(option) ? "goes against another column" : null));
    }
    if (ofFile.assumed(own).isPresent()) {
      return Optional.empty();
    }
    Convention likelier = ofFile.likelier(own);
    return Optional.of(
        Question.of("%s can be read in two ways.", column.cite(own.ambiguous()))
            .answer(likelier.purpose, likelier.remedy())
            .answer(likelier.opposite().purpose, likelier.opposite().remedy()));
  }

  private static Question conflict(ColumnEvidence column, Type type, Clues own) {
    Question question =
        Question.of(
            "%s and %s cannot be read in the same way.",
            column.cite(own.forUsual()), column.cite(own.forOpposite()));
    if (own.ambiguous() == null) {
      return question.answer("to read each value in the one way that it allows", column.as(type));
    }
    for (Convention convention : List.of(own.usual(), own.usual().opposite())) {
      question =
          question.answer(
              convention.purpose,
              convention.addedTo(column.as(type)).and("onBadRow", "skip"),
              "drops the rows that go against it");
    }
    return question;
  }
}
