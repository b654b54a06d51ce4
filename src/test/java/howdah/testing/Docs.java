package howdah.testing;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The examples in the docs. */
public final class Docs {
  private Docs() {}

  public static String blocks(String page, String language) throws IOException {
    return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```")
        .matcher(Files.readString(Path.of(page)))
        .results()
        .map(block -> block.group(1))
        .collect(joining());
  }

  /** A page's commands, after the helper that the API guide defines. */
  public static String commandsOf(String page) throws IOException {
    return blocks("docs/api.md", "sh").lines().findFirst().orElseThrow()
        + "\n"
        + blocks(page, "sh");
  }
}
