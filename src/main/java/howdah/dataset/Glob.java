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
  private static final int MOST_EXPANSIONS = 10_000;
  private static final Pattern WILDCARD = Pattern.compile("(?s)([^\\\\*?\\[{]|\\\\.)*+[*?\\[{].*");
  private static final Pattern PARENT = Pattern.compile("[/{,]\\.\\.($|[/},])");

  /** Braces with slashes in them, as in {@code {2024/12,2025/01}}, give several. */
  static List<Glob> of(String pattern) {
    if (PARENT.matcher(pattern).find()) {
      throw Grants.refusal(pattern, "leads through '..'. Give the path itself.");
    }
    double expansions =
        Stream.of(pattern.split("\\{", -1))
            .skip(1)
            .mapToDouble(part -> StringUtils.countMatches(part, ',') + 1)
            .reduce(1, (a, b) -> a * b);
    if (expansions > MOST_EXPANSIONS || StringUtils.countMatches(pattern, '{') > 20) {
      throw HowdahException.overLimit(
          "path",
          "its braces are over the limit of 20, or of " + MOST_EXPANSIONS + " combinations.");
    }
    try {
      return GlobExpander.expand(pattern).stream().map(Glob::split).toList();
    } catch (IOException e) {
      throw malformed(pattern);
    }
  }

  private static Glob split(String pattern) {
    List<String> names = List.of(StringUtils.split(pattern, '/'));
    List<String> plain =
        names.stream().takeWhile(name -> !hasWildcard(name)).map(Glob::unescape).toList();
    return new Glob("/" + String.join("/", plain), names.subList(plain.size(), names.size()));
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
