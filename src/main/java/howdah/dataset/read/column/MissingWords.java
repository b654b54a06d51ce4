package howdah.dataset.read.column;

import howdah.mapreduce.cell.Cell;
import howdah.mapreduce.cell.NullValues;
import java.util.List;
import java.util.regex.Pattern;

/** Tells the words that people write for a missing value from values of another kind. */
final class MissingWords {
  static final String LOSS = "makes null what may be real values";

  /** Beyond the usual placeholders: a denial, a word for secrecy or absence, a mark in brackets. */
  private static final Pattern MISSING =
      Pattern.compile(
          "(?i)(no|not|n)[ /._-].*|un(available|defined|determined|disclosed|recorded|reported|specified|rated|ranked)"
              + "|sealed|masked|hidden|void|blank|empty|nan|nat|nodata|k\\.? ?a\\.?|s\\.? ?o\\.?|err(or)?:\\d+|[\\[(<]\\D{1,12}[\\])>]");

  private MissingWords() {}

  /** A lone letter is a footnote's mark, but several are as likely grades or seats. */
  static boolean areAll(List<String> values) {
    Cell cell = new Cell();
    NullValues none = new NullValues(List.of());
    List<String> others =
        values.stream()
            .filter(
                value -> !cell.read(value, none).isMissing() && !MISSING.matcher(value).matches())
            .toList();
    return others.isEmpty() || (others.size() == 1 && others.get(0).matches("\\p{L}"));
  }
}
