package howdah.read.column;

import howdah.format.cell.Cell;
import howdah.format.cell.NullValues;
import java.util.List;
import java.util.regex.Pattern;

/** Tells the words that people write for a missing value from values of another kind. */
final class MissingWords {
  static final String LOSS = "makes null what may be real values";

  /** Beyond the usual placeholders: a denial, a word for secrecy or absence, a mark in brackets. */
  private static final Pattern MISSING =
      Pattern.compile(
          "(?i)(no|not|n)[ /._-].*|un(available|defined|determined|disclosed|recorded|reported|specified|rated|ranked)"
              + "|sealed|offline|masked|hidden|void|blank|empty|nan|nat|nodata|k\\.? ?a\\.?|s\\.? ?o\\.?|err(or)?:\\d+|[\\[(<]\\D{1,12}[\\])>]");

  private static final Pattern AMOUNT =
      Pattern.compile(
          "(?i)zero|one|two|three|four|five|six|seven|eight|nine|ten|half|dozen|few|many|more|all|free|unlimited|total");

  private MissingWords() {}

  /**
   * Whether all the values mean "missing". One unknown word is allowed, as it may be a footnote's
   * letter or a state such as {@code broken} or {@code OFF}. Several are as likely grades or seats,
   * and a capitalised one is as likely a name.
   */
  static boolean areAll(List<String> values) {
    Cell cell = new Cell();
    NullValues none = new NullValues(List.of());
    List<String> others =
        values.stream()
            .filter(
                value -> !cell.read(value, none).isMissing() && !MISSING.matcher(value).matches())
            .toList();
    return others.isEmpty()
        || (others.size() == 1
            && others.get(0).matches("\\p{Ll}+|\\p{Lu}+")
            && !AMOUNT.matcher(others.get(0)).matches());
  }
}
