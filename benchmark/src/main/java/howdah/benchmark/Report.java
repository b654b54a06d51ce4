package howdah.benchmark;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Prints the results as Markdown, a line at a time. */
final class Report {
  private Report() {}

  static void check(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalStateException("Stopping, because " + otherwise);
    }
  }

  /** Peers order their rows as they like, and some pad their decimals. */
  static void checkEqual(String peer, List<String> theirs, List<String> ours) {
    UnaryOperator<List<String>> plain =
        rows ->
            rows.stream()
                .map(row -> row.replaceAll("(\\.\\d*[1-9])0+\\b|\\.0+\\b", "$1"))
                .sorted()
                .toList();
    Object[] own = plain.apply(ours).toArray();
    Object[] other = plain.apply(theirs).toArray();
    int at = Arrays.mismatch(own, other);
    check(
        own.length > 0 && at < 0,
        "Howdah's answer differs from that of "
            + peer
            + (at >= 0 && at < Math.min(own.length, other.length)
                ? ":\n" + own[at] + "\n" + other[at]
                : ""));
  }

  static void table(String title, String... headings) {
    System.out.println("\n" + title + "\n");
    row((Object[]) headings);
    System.out.println("|---".repeat(headings.length) + "|");
  }

  static void row(Object... cells) {
    System.out.println(Stream.of(cells).map(String::valueOf).collect(joining(" | ", "| ", " |")));
  }

  static String seconds(double seconds) {
    return String.format(Locale.ROOT, seconds < 10 ? "%.2f s" : "%.1f s", seconds);
  }

  static String times(double ratio) {
    return String.format(Locale.ROOT, ratio < 1 ? "%.2f×" : "%.1f×", ratio);
  }

  static String memory(Run run) {
    return run.peakMib() + " MiB";
  }
}
