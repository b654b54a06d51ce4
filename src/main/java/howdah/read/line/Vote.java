package howdah.read.line;

import howdah.format.cell.Cell;
import howdah.format.cell.Kind;
import howdah.format.cell.NullValues;
import howdah.format.csv.Body;
import howdah.format.csv.Look;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What one column says of its first cell: whether that is its name, or one of its values. */
enum Vote {
  /** A word over numbers or times. */
  NAME,
  /** A common name for a column, or a word of another style than those below it. */
  LIKELY_NAME,
  /** A number that is unlike those below it, such as a year over amounts. */
  ODD_NUMBER,
  /** A value like those below it. */
  VALUE,
  /** A word that comes again below, a code like those below, or a value that is missing. */
  LIKELY_VALUE,
  /** A word for "missing" that also names columns, as Nr and Absent do, and is not met below. */
  NAME_OR_MISSING,
  NONE;

  private static final Pattern YEAR = Pattern.compile("(1[89]|2[01])\\d\\d");
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
  private static final List<Pattern> RECOGNISABLE =
      List.of(
          Pattern.compile("[^@\\s]++@[^@\\s]++"),
          Pattern.compile("https?://.*"),
          Pattern.compile("#\\p{XDigit}{3,8}"),
          Pattern.compile("[-\\p{XDigit}]{16,}+"));

  /** {@code below} has the values under {@code cell} in its column, less the empty ones. */
  static Vote on(String cell, int column, List<String> below, Body body) {
    Look own = body.lookOf(cell);
    Look usual = body.column(column);
    if (own == Look.MISSING) {
      return onMissing(cell, column, below, usual);
    } else if (usual == Look.MISSING) {
      return !own.isTyped() ? NONE : isYear(cell) ? ODD_NUMBER : VALUE;
    } else if (usual == Look.WORD) {
      return amongWords(cell, below);
    } else if (!own.resembles(usual)) {
      return below.contains(cell) ? LIKELY_VALUE : NAME;
    }
    if (own == Look.MEASURE
        && below.stream().noneMatch(each -> body.lookOf(each) == Look.MEASURE)) {
      return cell.chars().anyMatch(Character::isLetter) ? ODD_NUMBER : LIKELY_VALUE;
    }
    return (own == Look.NUMBER && isOdd(cell, below)) ? ODD_NUMBER : VALUE;
  }

  /** Whether a number is a year, a percentage or a large whole number, and those below are not. */
  private static boolean isOdd(String number, List<String> below) {
    if (isYear(number)) {
      return 2 * below.stream().filter(Vote::isYear).count() <= below.size();
    } else if (number.endsWith("%")) {
      return below.stream().noneMatch(each -> each.contains("%"));
    }
    return number.matches("[1-9]\\d\\d+")
        && below.size() > 1
        && below.stream().allMatch(each -> isFarSmaller(each, number.length()));
  }

  /** Whether the whole part is 3 or more shorter than {@code digits}, or 2 with a fraction. */
  private static boolean isFarSmaller(String number, int digits) {
    Matcher parts = NUMBER.matcher(number);
    if (!parts.matches()) {
      return false;
    }
    return parts.group(1) == null ? number.length() <= digits - 3 : parts.start(1) <= digits - 2;
  }

  private static Vote onMissing(String cell, int column, List<String> below, Look usual) {
    if (column == 0 && cell.isEmpty()) {
      // R and pandas leave the name out above their row numbers.
      return (!below.isEmpty() && below.get(0).matches("[01]")) ? NAME : NONE;
    } else if (!usual.isTyped()) {
      return NONE;
    }
    if (below.contains(cell)) {
      return LIKELY_VALUE;
    } else if (cell.length() == 1 && !"-?".contains(cell)) {
      // A sign such as # or %, and the letter x, are names more often than they are placeholders.
      return NAME;
    } else if (!canBeAName(cell)) {
      return LIKELY_VALUE;
    }
    return (column == 0 && areRowNumbers(below)) ? NAME : NAME_OR_MISSING;
  }

  /** NA and NULL are what programs write for a missing value, but Na is not. */
  private static boolean canBeAName(String missing) {
    Kind kind = new Cell().read(missing, new NullValues(List.of()));
    return kind == Kind.PLACEHOLDER
        ? missing.matches("[\\p{L}' ]+")
        : kind == Kind.MARKER && missing.matches("\\p{Lu}\\p{Ll}");
  }

  private static boolean areRowNumbers(List<String> cells) {
    return IntStream.range(0, cells.size())
        .allMatch(i -> cells.get(i).equals(String.valueOf(i + 1)));
  }

  private static Vote amongWords(String cell, List<String> below) {
    if (2 * below.stream().filter(each -> areAlike(cell, each)).count()
        >= Math.max(1, below.size())) {
      return VALUE;
    } else if (Collections.frequency(below, cell) > (CommonNames.isSureName(cell) ? 1 : 0)) {
      return LIKELY_VALUE;
    }
    String sameCode = "[A-Z]{" + cell.length() + "}";
    if (cell.matches("[A-Z]{2,4}")
        && !CommonNames.isSureName(cell)
        && below.size() > 1
        && below.stream().allMatch(each -> each.matches(sameCode))) {
      return LIKELY_VALUE;
    }
    boolean otherStyle =
        Character.isLowerCase(cell.charAt(0))
            && below.stream().noneMatch(each -> Character.isLowerCase(each.charAt(0)));
    return (CommonNames.isSureName(cell) || otherStyle) ? LIKELY_NAME : NONE;
  }

  /** Whether both are codes that differ only in numbers, or emails, links, colours or hashes. */
  private static boolean areAlike(String cell, String other) {
    String masked = NUMBER.matcher(cell).replaceAll("0");
    return (NUMBER.matcher(cell).find() && masked.equals(NUMBER.matcher(other).replaceAll("0")))
        || RECOGNISABLE.stream()
            .anyMatch(form -> form.matcher(cell).matches() && form.matcher(other).matches());
  }

  static boolean isYear(String cell) {
    return YEAR.matcher(cell).matches();
  }
}
