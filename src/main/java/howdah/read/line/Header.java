package howdah.read.line;

import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.format.csv.Body;
import howdah.format.csv.Line;
import howdah.format.text.Names;
import howdah.read.input.Question;
import howdah.read.input.SourceFile;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells a header from a first row of data, by weighing the {@link Vote}s of all the columns. */
final class Header {
  enum Judgement {
    NAMES,
    /** The line is text over text, and nothing shows whether it is a header. */
    NO_EVIDENCE,
    DATA,
    /** The votes conflict or are too weak, so the user is asked. */
    UNDECIDED
  }

  private static final int MOST_ROWS = 100;

  /** The header that pandas writes for values that have no name. */
  private static final List<String> PANDAS_SERIES = List.of("", "0");

  private final Line first;
  private final List<Line> rows;
  private final Body body;
  private final List<Vote> votes;
  private final boolean namesAreGiven;

  /** {@code body} sums up {@code allRows}, which stand below {@code first}. */
  Header(Line first, List<Line> allRows, Body body, List<String> givenNames) {
    this.first = first;
    this.body = body;
    rows = allRows.stream().filter(row -> !row.cells.equals(first.cells)).limit(MOST_ROWS).toList();
    int filled = first.cells.size();
    // The empty cells at the end have one vote together, since a header may leave many unnamed.
    votes =
        Stream.concat(
                IntStream.range(0, filled).mapToObj(column -> vote(column, givenNames)),
                IntStream.range(filled, first.size)
                    .filter(column -> body.column(column).isTyped())
                    .limit(1)
                    .mapToObj(column -> Vote.LIKELY_VALUE))
            .toList();
    namesAreGiven = !givenNames.isEmpty();
  }

  private Vote vote(int column, List<String> givenNames) {
    String cell = first.cell(column);
    List<String> below =
        rows.stream().map(row -> row.cell(column)).filter(each -> !each.isEmpty()).toList();
    Vote vote = Vote.on(cell, column, below, body);
    boolean given =
        column < givenNames.size() && Names.key(givenNames.get(column)).equals(Names.key(cell));
    return (given && vote == Vote.NONE) ? Vote.LIKELY_NAME : vote;
  }

  private int count(Vote vote) {
    return Collections.frequency(votes, vote);
  }

  Judgement judge() {
    int names = count(Vote.NAME);
    int values = count(Vote.VALUE);
    int odd = count(Vote.ODD_NUMBER);
    if (names > 0) {
      return values > 0 ? weighNamesAgainstValues(names + odd, values) : unlessHintsSayRow(names);
    } else if (odd > 1 && values == 0 && hasYearsInOrder()) {
      return unlessHintsSayRow(odd);
    } else if (values > 0) {
      return (odd > values
              || count(Vote.LIKELY_NAME) > 0
              || countsUp()
              || first.cells.equals(PANDAS_SERIES))
          ? Judgement.UNDECIDED
          : Judgement.DATA;
    } else if (odd > 0) {
      return Judgement.UNDECIDED;
    } else if (count(Vote.LIKELY_VALUE) > count(Vote.LIKELY_NAME)) {
      // Several words and then nothing are as likely a header that leaves its last columns unnamed.
      boolean unnamedAtTheEnd = first.values().size() > 1 && first.cells.size() < first.size;
      return (body.typedColumns() > 0 && !unnamedAtTheEnd) ? Judgement.DATA : Judgement.UNDECIDED;
    }
    if (count(Vote.LIKELY_NAME) > 0) {
      return Judgement.NAMES;
    }
    return count(Vote.NAME_OR_MISSING) > 0 ? Judgement.UNDECIDED : Judgement.NO_EVIDENCE;
  }

  /** A month such as 202401 counts as its year. */
  private boolean hasYearsInOrder() {
    return (stepsIn(first).allMatch(step -> step > 0) || stepsIn(first).allMatch(step -> step < 0))
        && numbersIn(first).length > 1
        && IntStream.of(numbersIn(first))
            .allMatch(
                number ->
                    Vote.isYear(Integer.toString(number).replaceFirst("(?<=^.{4})(..){1,2}$", "")));
  }

  /** Doubts a header whose one word could be a placeholder, as it repeats or names were given. */
  private Judgement unlessHintsSayRow(int names) {
    List<String> words = body.misfitsIn(first);
    boolean oneWord = words.stream().distinct().count() == 1 && count(Vote.ODD_NUMBER) == 0;
    boolean placeholder =
        oneWord
            && (words.size() > 1 || namesAreGiven)
            && count(Vote.LIKELY_NAME) == 0
            && !CommonNames.isSureName(words.get(0));
    return (placeholder || count(Vote.LIKELY_VALUE) >= names + count(Vote.LIKELY_NAME))
        ? Judgement.UNDECIDED
        : Judgement.NAMES;
  }

  /** A header may have numbers as some names, and a row may have a stray word among numbers. */
  private Judgement weighNamesAgainstValues(int names, int values) {
    if (names > 2 * values || countsUp()) {
      return Judgement.NAMES;
    }
    boolean couldBeNames =
        votes.get(0) == Vote.NAME
            || count(Vote.LIKELY_NAME) > 0
            || stepsIn(first).min().orElse(0) > 0;
    return (values >= 2 * names && !couldBeNames) ? Judgement.DATA : Judgement.UNDECIDED;
  }

  /** Whether the evidence for names is more than one cell's, which a stray word could explain. */
  boolean isFirm() {
    return judge() == Judgement.NAMES
        && (count(Vote.NAME) + count(Vote.ODD_NUMBER) + count(Vote.LIKELY_NAME) > 1
            || first.values().stream().anyMatch(CommonNames::isSureName));
  }

  /** Whether the evidence for names is enough to start a new table among rows. */
  boolean hasSeveralSigns() {
    int overValues = count(Vote.NAME) + count(Vote.ODD_NUMBER);
    return judge() == Judgement.NAMES
        && (overValues + count(Vote.LIKELY_NAME) > 1
            || (overValues == 1 && count(Vote.LIKELY_VALUE) + count(Vote.VALUE) == 0));
  }

  /** For text over text: whether there are rows below, and each cell is styled as theirs are. */
  boolean resemblesTheRows() {
    return !rows.isEmpty()
        && IntStream.range(0, first.cells.size())
            .allMatch(
                column ->
                    first.cell(column).isEmpty()
                        || CommonNames.couldBeAValue(
                            first.cell(column),
                            rows.stream()
                                .map(row -> row.cell(column))
                                .filter(cell -> !cell.isEmpty())
                                .toList()));
  }

  /** Whether the line's numbers rise in equal steps, as years do, while the next row's do not. */
  private boolean countsUp() {
    int[] steps = stepsIn(first).toArray();
    if (IntStream.of(steps).distinct().count() != 1 || steps[0] <= 0) {
      return false;
    }
    boolean years = Vote.isYear(Integer.toString(numbersIn(first)[0]));
    int fewestSteps = (years && steps[0] == 1) ? 1 : 2;
    boolean soDoesTheRow =
        !rows.isEmpty()
            && stepsIn(rows.get(0)).filter(step -> step == steps[0]).count() == steps.length;
    return steps.length >= fewestSteps && !soDoesTheRow;
  }

  private static int[] numbersIn(Line line) {
    return line.cells.stream()
        .filter(cell -> cell.matches("\\d{1,9}"))
        .mapToInt(Integer::parseInt)
        .toArray();
  }

  /** The differences between each whole number in the line and the next. */
  private static IntStream stepsIn(Line line) {
    int[] numbers = numbersIn(line);
    return IntStream.range(1, numbers.length).map(i -> numbers[i] - numbers[i - 1]);
  }

  Question question(SourceFile file) {
    Question question =
        file.question(
            first.number, "%s could be the header or a row.", Messages.quote(first.text()));
    boolean likelier =
        judge() != Judgement.NO_EVIDENCE
            && count(Vote.NAME) + count(Vote.ODD_NUMBER)
                >= count(Vote.VALUE) + count(Vote.LIKELY_VALUE);
    for (boolean header : List.of(likelier, !likelier)) {
      question =
          question.answer(
              header ? "if it holds names" : "if it is a row", Remedy.of("header", header));
    }
    return question;
  }
}
