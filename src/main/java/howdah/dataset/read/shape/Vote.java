package howdah.dataset.read.shape;

import howdah.web.Words;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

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
  /** A word that comes again below, or a value that is missing. */
  LIKELY_VALUE,
  NONE;

  private static final Pattern YEAR = Pattern.compile("(1[89]|2[01])\\d\\d");
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
  private static final List<Pattern> RECOGNISABLE =
      List.of(
          Pattern.compile("[^@\\s]++@[^@\\s]++"),
          Pattern.compile("https?://.*"),
          Pattern.compile("[-\\p{XDigit}]{16,}+"));
  private static final Set<String> COMMON_NAMES =
      Set.of(
          ("id name first last title description type category status code key value label text word"
                  + " date time timestamp year month city country state region address email phone url"
                  + " user customer product item amount price quantity count score note notes comment")
              .split(" ", -1));

  /** The values below are those of the cell's column that are not empty. */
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
    boolean loneYear =
        isYear(cell) && 2 * below.stream().filter(Vote::isYear).count() <= below.size();
    boolean loneUnit =
        own == Look.MEASURE
            && cell.chars().anyMatch(Character::isLetter)
            && below.stream().noneMatch(each -> body.lookOf(each) == Look.MEASURE);
    boolean lonePercent =
        cell.endsWith("%") && below.stream().noneMatch(each -> each.contains("%"));
    return (loneYear || loneUnit || lonePercent) ? ODD_NUMBER : VALUE;
  }

  private static Vote onMissing(String cell, int column, List<String> below, Look usual) {
    if (column == 0 && cell.isEmpty()) {
      // R and pandas leave the name out above their row numbers.
      return (!below.isEmpty() && below.get(0).matches("[01]")) ? NAME : NONE;
    } else if (!usual.isTyped()) {
      return NONE;
    }
    // A sign such as # or %, and the letter x, are names more often than they are placeholders.
    boolean sign = cell.length() == 1 && !"-?".contains(cell) && !below.contains(cell);
    return sign ? NAME : LIKELY_VALUE;
  }

  private static Vote amongWords(String cell, List<String> below) {
    if (2 * below.stream().filter(each -> areAlike(cell, each)).count()
        >= Math.max(1, below.size())) {
      return VALUE;
    } else if (Collections.frequency(below, cell) > (isCommonName(cell) ? 1 : 0)) {
      return LIKELY_VALUE;
    }
    boolean otherStyle =
        Character.isLowerCase(cell.charAt(0))
            && below.stream().noneMatch(each -> Character.isLowerCase(each.charAt(0)));
    return (isCommonName(cell) || otherStyle) ? LIKELY_NAME : NONE;
  }

  /**
   * Whether they are codes that differ only in their numbers, or two addresses, links or hashes.
   */
  private static boolean areAlike(String cell, String other) {
    String masked = NUMBER.matcher(cell).replaceAll("0");
    return (NUMBER.matcher(cell).find() && masked.equals(NUMBER.matcher(other).replaceAll("0")))
        || RECOGNISABLE.stream()
            .anyMatch(form -> form.matcher(cell).matches() && form.matcher(other).matches());
  }

  static boolean isYear(String cell) {
    return YEAR.matcher(cell).matches();
  }

  static boolean isCommonName(String cell) {
    String[] words = Words.lower(cell).split("[ _.-]", -1);
    return words.length <= 3 && COMMON_NAMES.contains(words[words.length - 1]);
  }
}
