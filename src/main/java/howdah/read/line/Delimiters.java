package howdah.read.line;

import howdah.error.ErrorCode;
import howdah.format.csv.Line;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOFunction;

/** Finds the delimiter under which most lines have the same number of cells. */
final class Delimiters {
  static final char CONTROL_A = '\u0001';

  /** In the order that settles a tie. */
  private static final List<Character> TRIED = List.of(CONTROL_A, '\t', ';', ',', '|');

  private static final Pattern EXCEL_HINT =
      Pattern.compile("(?i)\"?sep=([^\\r\\n\"])\"?(\\R.*|\\1+(\\R.*)?)?", Pattern.DOTALL);

  private Delimiters() {}

  /** The delimiter that a first line such as {@code sep=;} names. */
  static Optional<Character> hintIn(String beginning) {
    Matcher hint = EXCEL_HINT.matcher(beginning.substring(0, Math.min(16, beginning.length())));
    return hint.matches() ? Optional.of(hint.group(1).charAt(0)) : Optional.empty();
  }

  /** If {@code beginning} is the {@code whole} file, a delimiter that it lacks is not tried. */
  static Sample likeliest(IOFunction<Character, Sample> sampler, String beginning, boolean whole)
      throws IOException {
    List<Sample> samples = new ArrayList<>();
    for (char delimiter : TRIED) {
      if (delimiter == ',' || !whole || beginning.indexOf(delimiter) >= 0) {
        samples.add(sampler.apply(delimiter));
      }
    }
    long horizon = samples.stream().mapToLong(Sample::horizon).min().orElseThrow();
    Sample best =
        samples.stream().filter(each -> each.dialect().delimiter == ',').findAny().orElseThrow();
    long most = 0;
    for (Sample sample : samples) {
      long agreement = agreement(sample, horizon);
      if (agreement > most) {
        most = agreement;
        best = sample;
      }
    }
    return best;
  }

  /**
   * Scores a delimiter by the lines of the usual width. A space after it suggests a sentence, so a
   * minority of such lines does not count, and a majority counts half if the delimiter is a comma.
   */
  private static long agreement(Sample sample, long horizon) {
    int width = sample.width();
    if (width == 1) {
      return (sample.refusal() != null
              && sample.refusal().failure().code() == ErrorCode.LIMIT_EXCEEDED)
          ? 1
          : 0;
    }
    List<Line> agreeing =
        sample.plainLines().stream()
            .filter(line -> line.number <= horizon && line.size == width)
            .toList();
    if (agreeing.size() > 1 && agreeing.stream().allMatch(line -> line.cells.size() < 2)) {
      return 1; // A spreadsheet with another delimiter has padded each whole line with this one.
    }
    long padded = agreeing.stream().filter(each -> each.padded).count();
    // A quote that opens just after the delimiter speaks for it, even if it is broken later.
    String opening = sample.dialect().delimiter + "\"";
    long broken =
        sample.lines().stream()
            .filter(line -> line.number <= horizon && line.broken && line.cell(0).contains(opening))
            .count();
    long unpadded = agreeing.size() - padded + broken;
    boolean sentences = sample.dialect().delimiter == ',';
    return 2 * unpadded + (padded < unpadded ? 0 : sentences ? padded : 2 * padded);
  }

  /** A delimiter that no sampled cell contains, spelled as the {@code delimiter} option is. */
  static Optional<String> unusedIn(Sample sample) {
    return TRIED.stream()
        .skip(1)
        .filter(other -> other != sample.dialect().delimiter)
        .filter(
            other ->
                sample.lines().stream()
                    .flatMap(line -> line.cells.stream())
                    .noneMatch(cell -> cell.indexOf(other) >= 0))
        .map(other -> other == '\t' ? "tab" : other.toString())
        .findFirst();
  }
}
