package howdah.dataset;

import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.hadoop.Grants;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobPattern;

/**
 * A path whose names may have Hadoop's wildcards.
 *
 * @param start its names up to the first that has a wildcard, which say where a search starts
 * @param rest the names from that one on
 */
record Glob(String start, List<String> rest) {
  /** The limit on all of a request's paths together, with their braces expanded. */
  private static final int MOST_CHARACTERS = 2_000_000;

  private static final int MOST_BRACES = 20;
  private static final Pattern WILDCARD = Pattern.compile("(?s)([^\\\\*?\\[{]|\\\\.)*+[*?\\[{].*");
  private static final Pattern PARENT = Pattern.compile("[/{,]\\.\\.($|[/},])");

  /** Each pattern's globs. Braces around slashes, as {@code {2024/12,2025/01}}, give several. */
  static List<List<Glob>> of(List<String> patterns) {
    boolean manyBraces =
        patterns.stream().anyMatch(each -> StringUtils.countMatches(each, '{') > MOST_BRACES);
    if (manyBraces
        || patterns.stream().mapToDouble(each -> each.length() * combinationsIn(each)).sum()
            > MOST_CHARACTERS) {
      throw HowdahException.overLimit(
          "path",
          "its braces are over the limit of %d, or of %d characters when written out."
              .formatted(MOST_BRACES, MOST_CHARACTERS));
    }
    return patterns.stream().map(Glob::expand).toList();
  }

  private static double combinationsIn(String pattern) {
    return Stream.of(pattern.split("\\{", -1))
        .skip(1)
        .mapToDouble(part -> StringUtils.countMatches(part, ',') + 1)
        .reduce(1, (a, b) -> a * b);
  }

  private static List<Glob> expand(String pattern) {
    if (PARENT.matcher(pattern).find()) {
      throw Grants.refusal(pattern, "leads through '..'. Give the path itself.");
    }
    List<String> plain =
        Stream.of(StringUtils.split(pattern, '/'))
            .takeWhile(name -> !hasWildcard(name))
            .map(Glob::unescape)
            .toList();
    String start = "/" + String.join("/", plain);
    try {
      return GlobExpander.expand(pattern).stream()
          .map(
              each ->
                  new Glob(
                      start, Stream.of(StringUtils.split(each, '/')).skip(plain.size()).toList()))
          .toList();
    } catch (IOException e) {
      throw malformed(pattern);
    }
  }

  static boolean hasWildcard(String name) {
    return WILDCARD.matcher(name).matches();
  }

  private static String unescape(String name) {
    return name.replaceAll("(?s)\\\\(.)", "$1");
  }

  static Predicate<String> matcher(String name) {
    try {
      GlobPattern pattern = new GlobPattern(name);
      return pattern::matches;
    } catch (RuntimeException e) {
      throw malformed(name);
    }
  }

  private static HowdahException malformed(String pattern) {
    return HowdahException.invalid(
        "path",
        Messages.quote(pattern)
            + " is not a glob. Put a backslash before a * ? [ or { that is part of a name.");
  }
}
