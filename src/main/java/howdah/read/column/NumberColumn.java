package howdah.read.column;

import howdah.engine.value.Type;
import howdah.error.Messages;
import howdah.format.cell.Collisions;
import howdah.format.cell.Kind;
import howdah.format.cell.Tally;
import howdah.format.cell.Trait;
import howdah.format.cell.Witness;
import howdah.read.input.Question;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Judges a column that is meant as numbers. It is read as numbers only if that loses nothing. */
final class NumberColumn {
  private static final Pattern MULTIPLIER =
      Pattern.compile("(?i)(.+ )?([kmbgt]|mn|bn|thousand|million|billion|trillion|万|億|亿|千)");
  private static final Pattern AMOUNT_NAME =
      Pattern.compile("amount|price|cost|total|value|balance|fee|salary|revenue|sales");

  private static final Pattern PLACE_NAME =
      Pattern.compile("address|street|flat|apartment|room|seat|class");

  private final ColumnEvidence column;
  private final List<FileConventions> conventions;
  private final Tally plain;

  /** The kinds that are numbers once a unit is dropped. {@link #numbers} is their tally. */
  private final Kind[] readable;

  private final Tally numbers;

  NumberColumn(ColumnEvidence column, List<FileConventions> conventions) {
    this.column = column;
    this.conventions = conventions;
    plain = column.profile.of(Kind.NUMBER);
    readable =
        tagsAreUnits()
            ? new Kind[] {Kind.NUMBER, Kind.MEASURE, Kind.TAGGED}
            : new Kind[] {Kind.NUMBER, Kind.MEASURE};
    numbers = column.profile.of(readable);
  }

  /**
   * Whether the tags, the letters beside the numbers, are units. They are if most numbers have one,
   * and it is always the same or follows amounts, as CR and DR do.
   */
  private boolean tagsAreUnits() {
    Tally tagged = column.profile.of(Kind.TAGGED);
    List<String> tags = tagged.units.list();
    if (tagged.count() == 0 || tagged.count() < plain.count()) {
      return false;
    }
    if (column.given != null) {
      return true;
    }
    if (tagged.some(Trait.LEADING_ZERO) && tagged.all(Trait.BARE)) {
      return false;
    } else if (tagged.units.hasMore()
        || column.isNamed(PLACE_NAME)
        || tags.stream().anyMatch(tag -> tag.contains(" "))) {
      return false; // These are streets or other names.
    } else if (tagged.some(Trait.PREFIX)) {
      return tags.size() == 1 && (!tagged.all(Trait.BARE) || column.isNamed(AMOUNT_NAME));
    }
    return tags.size() == 1
        || tagged.some(Trait.FRACTION)
        || tags.stream().allMatch(MULTIPLIER.asMatchPredicate());
  }

  /** The kinds of this column's values that are meant as numbers. */
  Kind[] kinds() {
    return readable.length == 3
        ? new Kind[] {Kind.NUMBER, Kind.MEASURE, Kind.TAGGED, Kind.NUMBER_LIKE}
        : new Kind[] {Kind.NUMBER, Kind.MEASURE, Kind.NUMBER_LIKE};
  }

  /** Reads the column as {@code type}, dropping the first unit. Another unit makes a bad row. */
  Verdict readAs(Type type) {
    return Conventions.settle(column, type, droppableUnit().orElse(""), conventions);
  }

  /** Beside 950, the K of 1.2K is part of the number and no unit. */
  private Optional<String> droppableUnit() {
    return numbers.units.list().stream()
        .findFirst()
        .filter(unit -> !(numbers.some(Trait.NO_UNIT) && MULTIPLIER.matcher(unit).matches()));
  }

  Verdict judge() {
    Codes codes = new Codes(column);
    Optional<Question> doubt =
        strangers().or(this::units).or(this::codeSpellings).or(this::lists).or(this::collisions);
    if (doubt.isEmpty() && !codes.areLikely()) {
      return readAs(Type.DECIMAL);
    }
    if (doubt.isPresent() && !codes.areCertain()) {
      return Verdict.unclear(doubt.get(), codes.areIdentifiers());
    }
    return doubt
        .map(column::textDespite)
        .orElse(Verdict.of(Type.STRING).withAlternatives(List.of(column.as(Type.DECIMAL))));
  }

  private Optional<Question> strangers() {
    Kind[] strangers = ColumnEvidence.allBut(readable);
    if (column.profile.count(strangers) == 0) {
      return Optional.empty();
    }
    Witness first = column.profile.of(strangers).first();
    Question question =
        Question.of(
            Objects.equals(first, column.profile.of(Kind.NUMBER_LIKE).first())
                ? "%s is not one number of up to 100 digits."
                : "%s is not a number.",
            column.cite(first));
    return Optional.of(column.withAnswersForMisfits(question, Type.DECIMAL, strangers));
  }

  private Optional<Question> units() {
    List<String> units = numbers.units.list();
    if (units.size() > 1 || (units.size() == 1 && droppableUnit().isEmpty())) {
      Witness first = numbers.first();
      String others = units.size() > 1 ? Messages.list(units) : units.get(0) + " and none";
      return Optional.of(
          column.orText(
              Question.of(
                  "The values from %s on are in different units or currencies: %s. An expression can part each number from its unit.",
                  column.cite(first), others)));
    }
    Witness measure = column.profile.of(Kind.MEASURE, readable[readable.length - 1]).first();
    if (measure != null) {
      return asNumbers("%s has a unit.", measure, "to drop " + Messages.quote(units.get(0)));
    }
    return (units.equals(List.of("%")) && plain.some(Trait.NO_UNIT))
        ? asNumbers(
            "%s has no percent sign, though other values have.",
            plain.first(Trait.NO_UNIT), "if all are percentages")
        : Optional.empty();
  }

  private Optional<Question> codeSpellings() {
    boolean quantity = plain.some(Trait.QUANTITY) || plain.some(Trait.FRACTION);
    if (plain.some(Trait.LEADING_ZERO)) {
      return asCodes("%s has a leading zero, which a number would lose.", Trait.LEADING_ZERO);
    } else if (plain.some(Trait.LONG_PLUS) && !quantity) {
      return asCodes("%s starts with a plus, as a telephone number does.", Trait.LONG_PLUS);
    } else if (plain.some(Trait.ODD_EXPONENT) && !quantity) {
      return asCodes("%s could be a code with an E, or have an exponent.", Trait.ODD_EXPONENT);
    } else if (plain.all(Trait.BARE_EXPONENT) && plain.count() > 1) {
      return asCodes("%s and all the others could be codes with an E.", Trait.BARE_EXPONENT);
    } else if (plain.all(Trait.BRACKETED)) {
      return asCodes(
          "%s and all the others are in brackets, which may not mean minus.", Trait.BRACKETED);
    }
    return Optional.empty();
  }

  private Optional<Question> lists() {
    return IntStream.range(0, conventions.size())
        .filter(file -> conventions.get(file).couldBeLists(column.marks.get(file)))
        .mapToObj(file -> column.marks.get(file).forOpposite())
        .findFirst()
        .flatMap(
            witness ->
                asNumbers(
                    "%s could be a list, or have a decimal comma.", witness, "for decimal commas"));
  }

  private Optional<Question> collisions() {
    Collisions collisions = column.profile.collisions();
    if (collisions == null || !Collisions.arePossible(plain)) {
      return Optional.empty();
    }
    List<Witness> pair = collisions.pair();
    if (!pair.isEmpty()) {
      return Optional.of(
          codesOrNumbers(
              Question.of(
                  "%s and %s differ as codes, and are equal as numbers.",
                  column.cite(pair.get(0)), column.cite(pair.get(1)))));
    }
    return collisions.gaveUp()
        ? asNumbers(
            "%s is written in another way than other values, and there are too many to rule out that two which differ as codes are equal as numbers.",
            plain.first(
                plain.some(Trait.PADDED_FRACTION) ? Trait.PADDED_FRACTION : Trait.BARE_EXPONENT),
            "for numbers")
        : Optional.empty();
  }

  private Optional<Question> asNumbers(String problem, @Nullable Witness witness, String purpose) {
    return Optional.of(
        column.orText(
            Question.of(problem, column.cite(witness)).answer(purpose, column.as(Type.DECIMAL))));
  }

  private Optional<Question> asCodes(String problem, Trait trait) {
    return Optional.of(codesOrNumbers(Question.of(problem, column.cite(plain.first(trait)))));
  }

  private Question codesOrNumbers(Question question) {
    boolean whole = !plain.some(Trait.FRACTION);
    return question
        .answer("for codes", column.as(Type.STRING))
        .answer("for numbers", column.as(whole ? Type.INTEGER : Type.DECIMAL));
  }
}
