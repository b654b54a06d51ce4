package howdah.read.column;

import howdah.engine.value.Type;
import howdah.error.Remedy;
import howdah.format.cell.Kind;
import howdah.format.cell.Tally;
import howdah.format.cell.Trait;
import howdah.read.input.Question;
import java.util.List;
import java.util.Optional;

/** Judges a column that is meant as dates or times. */
final class TimeColumn {
  private final ColumnEvidence column;
  private final List<FileConventions> conventions;
  private final Tally times;

  /** The type that holds every readable value of the column without loss. */
  final Type type;

  TimeColumn(ColumnEvidence column, List<FileConventions> conventions) {
    this.column = column;
    this.conventions = conventions;
    times = column.profile.of(Kind.TIME);
    if (times.some(Trait.OFFSET) || times.some(Trait.ZONE_NAME)) {
      type = Type.TIMESTAMPTZ;
    } else if (times.some(Trait.TIMESTAMP)) {
      type = Type.TIMESTAMP;
    } else {
      type = times.all(Trait.CLOCK_ONLY) ? Type.TIME : Type.DATE;
    }
  }

  Verdict judge() {
    return strangers()
        .or(this::clocksAmongDates)
        .or(this::zones)
        .or(this::shortYears)
        .map(question -> Verdict.unclear(question, false))
        .orElseGet(() -> Conventions.settle(column, type, "", conventions));
  }

  private Optional<Question> strangers() {
    Kind[] strangers = ColumnEvidence.allBut(Kind.TIME);
    if (column.profile.count(strangers) == 0) {
      return Optional.empty();
    }
    Question question =
        Question.of(
            "%s is not %s.",
            column.cite(column.profile.of(strangers).first()),
            times.count() == 0 ? "a date or a time in a spelling that Howdah knows" : type.noun());
    // Beside 2023-9, what passed for a code, such as 2023-10, may fit the same pattern.
    Kind[] read = {Kind.TIME, Kind.TIME_LIKE, Kind.CODE};
    if (DatePatterns.remedies(column, read).isEmpty()) {
      read = new Kind[] {Kind.TIME, Kind.TIME_LIKE};
    }
    question =
        DatePatterns.addTo(
            question,
            DatePatterns.remedies(column, read),
            column.lossOfNulling(ColumnEvidence.allBut(read)));
    return Optional.of(column.withAnswersForMisfits(question, type, strangers));
  }

  private Optional<Question> clocksAmongDates() {
    if (type == Type.TIME || !times.some(Trait.CLOCK_ONLY)) {
      return Optional.empty();
    }
    return Optional.of(
        column.orText(
            Question.of(
                    "%s has no date, though other values have.",
                    column.cite(times.first(Trait.CLOCK_ONLY)))
                .orSkipIf(true, column.as(type))));
  }

  private Optional<Question> zones() {
    Question question;
    if (times.some(Trait.ZONE_NAME)) {
      question =
          Question.of(
                  "%s names a time zone, which can mean different offsets.",
                  column.cite(times.first(Trait.ZONE_NAME)))
              .answerIf(
                  !times.some(Trait.UNKNOWN_ZONE),
                  "to take each name in its commonest meaning",
                  column.as(Type.TIMESTAMPTZ));
    } else if (times.some(Trait.OFFSET) && times.some(Trait.NO_ZONE)) {
      question =
          Question.of(
                  "%s has an offset from UTC, and %s has none.",
                  column.cite(times.first(Trait.OFFSET)), column.cite(times.first(Trait.NO_ZONE)))
              .answer("if those without one are in UTC", column.as(Type.TIMESTAMPTZ));
    } else {
      return Optional.empty();
    }
    return Optional.of(
        column.orText(
            question.answer(
                "to keep the times as written", column.as(Type.TIMESTAMP), "drops their zones")));
  }

  /** The answers settle the order of day and month too, if that would be the next question. */
  private Optional<Question> shortYears() {
    if (!times.some(Trait.SHORT_YEAR)) {
      return Optional.empty();
    }
    Question question =
        Question.of(
            "%s has a year of two digits, which would be read as 1969 to 2068.",
            column.cite(times.first(Trait.SHORT_YEAR)));
    boolean orderIsOpen =
        Conventions.settle(column, type, "", conventions).question() != null
            && column.orders.stream().noneMatch(Clues::conflict);
    if (orderIsOpen) {
      for (Convention order : List.of(Convention.MDY, Convention.DMY)) {
        question = question.answer(order.purpose, order.addedTo(column.as(type)));
      }
    } else {
      question = question.answer("to accept that", column.as(type));
    }
    for (Remedy pattern : DatePatterns.remedies(column, Kind.TIME)) {
      question = question.answer("for the year first", pattern);
    }
    return Optional.of(column.orText(question));
  }
}
